import { absolute, ancestors, basename, dirname, isWithin, relative, resolve } from "../../core/lib/paths.ts";
import { counted, printable, quoteWord } from "../../core/lib/text.ts";
import { localTime } from "../../core/lib/time.ts";
import { REASONS } from "../../core/undo/plan.ts";
import type { Point } from "../../core/undo/snapshots.ts";
import { kindOf, realPath } from "../../platform/os/files.ts";
import { headOf } from "../../platform/os/git.ts";
import { currentDirectory, type Machine } from "../../platform/os/system.ts";
import { print, printJson } from "../../platform/os/terminal.ts";
import { type Project, projectAt } from "../../platform/session/project.ts";
import { NotStored } from "../../platform/undo/objects.ts";
import { goBack, type History, historyOf, type UndoResult } from "../../platform/undo/undo.ts";
import { type Command, CommandError, currentProject, type Invocation, JSON_FLAG, UsageError } from "../kit/command.ts";
import { shortPath } from "../kit/format.ts";
import { columns } from "../kit/table.ts";

const ID = /^[0-9a-f]{4,40}$/;
const MAX_LINES = 200;
const OCCASIONS: Record<Point["reason"], string> = {
  "prompt": "at a prompt",
  "work-loss": "before a command",
  "undo": "before an undo",
};

function short(id: string): string {
  return id.slice(0, 8);
}

function describe({ tree, at, reason, label }: Point): string[] {
  const occasion = [OCCASIONS[reason], label].filter(Boolean).join(": ");
  return [short(tree), localTime(at), printable(occasion)];
}

function pointJson({ tree, at, reason, label, head }: Point): object {
  return { id: tree, time: new Date(at).toISOString(), reason, label: label ?? null, head: head ?? null };
}

function whyNoPoints(project: Project, { damaged }: History, machine: Machine): string {
  const start = `there are no undo points for ${shortPath(project.root, machine)}.`;
  if (damaged) return `${start} Its store was damaged, and was set aside as ${shortPath(damaged, machine)}.`;
  const outer = [...ancestors(project.root)].find((root) => historyOf(projectAt(root, machine)).points.length > 0);
  if (outer) return `${start} There are some for ${shortPath(outer, machine)}: run this there.`;
  return `${start} One is saved at each prompt to an agent in a git repository, unless undo.enabled is false.`;
}

/** Relative to the work tree. A symlink in the last place is itself the file meant. */
function treePath(word: string, root: string): string {
  const typed = absolute(currentDirectory(), word);
  const path = resolve(realPath(dirname(typed)), `./${basename(typed)}`);
  if (word === "" || !isWithin(root, path)) throw new UsageError(`"${word}" is not a path in the work tree, ${root}.`);
  return relative(root, path);
}

/** The first argument is an id if it starts a point's id, or if it looks like one and names no file. */
function choose(args: readonly string[], { points }: History): { point?: Point; words: readonly string[] } {
  const [first = "", ...rest] = args;
  if (!ID.test(first)) return { words: args };
  const matches = points.filter(({ tree }) => tree.startsWith(first));
  if (matches.length === 1) return { point: matches[0], words: rest };
  if (matches.length > 1) throw new UsageError(`"${first}" starts ${matches.length} ids. Give more of it.`);
  if (kindOf(resolve(currentDirectory(), first))) return { words: args };
  throw new CommandError(`no undo point has the id ${first}. See \`tlc undo --list\`, or write ./${first} for a path.`);
}

function quoted(word: string): string {
  return printable(quoteWord(word.startsWith("-") ? `./${word}` : word));
}

function capped(lines: readonly string[]): string[] {
  const rest = lines.length - MAX_LINES;
  return rest > 0 ? [...lines.slice(0, MAX_LINES), `  and ${rest} more; --json lists them all`] : [...lines];
}

function report(result: UndoResult, root: string, words: readonly string[], machine: Machine): string[] {
  const { point, steps, skipped, saved, failures } = result;
  const [id, when, occasion] = describe(point);
  const target = `${id} (${when}, ${occasion})`;
  const files = `${counted(steps.length, "file")} in ${shortPath(root, machine)}`;
  const section = (title: string, lines: string[]): string[] => lines.length > 0 ? [title, ...capped(lines)] : [];
  const done = failures.length > 0 ? `Went only part of the way back to ${target}. The plan was for` : undefined;
  const heading = saved ? done ?? `Went back to ${target}, changing` : `Going back to ${target} would change`;
  const lines = [
    steps.length > 0 ? `${heading} ${files}:` : `Going back to ${target} can change nothing.`,
    ...capped(steps.map(({ action, path }) => `  ${action.padEnd(7)}  ${printable(path)}`)),
    ...section("Left alone:", skipped.map(({ path, reason }) => `  ${printable(path)}: ${REASONS[reason]}`)),
    ...section("Failed:", failures.map((failure) => `  ${printable(failure)}`)),
  ];
  const head = headOf(root);
  if (point.head && head && point.head !== head) {
    lines.push(`HEAD has moved since then, from ${short(point.head)} to ${short(head)}. Undo changes files only.`);
  }
  const again = (tree: string): string => ["tlc undo", short(tree), ...words.map(quoted), "--yes"].join(" ");
  if (saved) return [...lines, `To undo this: ${again(saved)}`];
  if (steps.length === 0) return [...lines, "`tlc undo --list` shows the other points."];
  return [...lines, `Nothing has been changed. To do it: ${again(point.tree)}`];
}

function reportJson(result: UndoResult | undefined, root: string): object {
  return {
    root,
    point: result ? pointJson(result.point) : null,
    applied: result?.saved !== undefined,
    saved: result?.saved ?? null,
    head: headOf(root) ?? null,
    changes: result?.steps.map(({ path, action }) => ({ path, action })) ?? [],
    skipped: result?.skipped ?? [],
    failures: result?.failures ?? [],
  };
}

function list({ args, flags, machine }: Invocation, project: Project, history: History): void {
  if (args.length > 0 || flags.yes) throw new UsageError("--list takes no id, path or --yes.");
  const { root, points } = history;
  if (flags.json) return printJson({ root: root || project.root, points: points.map(pointJson) });
  if (points.length === 0) return print(whyNoPoints(project, history, machine).replace(/^t/, "T"));
  print(`Undo points for ${shortPath(root, machine)}, newest first:`, ...columns(points.map(describe)));
}

export const command: Command = {
  summary: "Put the work tree back as it was at an earlier point.",
  usage: "[id] [path...]",
  details:
    "A point is saved at each prompt, and before a command that would discard work. Without an id, this takes\n" +
    "the newest point that differs from the present. It only shows what would change, until you add --yes.\n" +
    "The present is saved first, so an undo can be undone. Commits, the index and the stash are not touched.",
  flags: { list: { help: "List the points, newest first." }, yes: { help: "Change the files." }, ...JSON_FLAG },
  maxArgs: Infinity,
  async run(invocation) {
    const { args, flags, machine } = invocation;
    const project = currentProject(invocation);
    const history = historyOf(project);
    if (flags.list) return list(invocation, project, history);
    if (history.points.length === 0) throw new CommandError(whyNoPoints(project, history, machine));

    const { point, words } = choose(args, history);
    const paths = words.map((word) => treePath(word, history.root));
    const points = point ? [point] : history.points;
    const result = await goBack(history, { points, paths, apply: flags.yes === true }).catch((error) => {
      if (!(error instanceof NotStored)) throw error;
      throw new CommandError(`${error.message}, so nothing was changed. Choose another from \`tlc undo --list\`.`);
    });
    const absent = words.find((word) => kindOf(resolve(currentDirectory(), word)) === undefined);
    if (!result && absent !== undefined) {
      const where = point ? short(point.tree) : "any undo point";
      throw new CommandError(`"${absent}" is not in the work tree or in ${where}. Ignored files are never saved.`);
    }

    if (flags.json) printJson(reportJson(result, history.root));
    else if (result) print(...report(result, history.root, words, machine));
    else print(`Nothing to undo: the files are as they were at ${point ? short(point.tree) : "every point"}.`);
    const fellShort = result?.failures.length || result?.skipped.some(({ reason }) => reason !== "was-ignored");
    return flags.yes && fellShort ? 1 : 0;
  },
};
