import { attempt } from "../../core/lib/attempt.ts";
import { absolute, ancestors, basename, dirname, isWithin, resolve } from "../../core/lib/paths.ts";
import { clip, counted, listed, printable, quoteWord } from "../../core/lib/text.ts";
import { DAY_MS, HOUR_MS, localTime } from "../../core/lib/time.ts";
import { REASONS } from "../../core/undo/plan.ts";
import { idOf, type Point } from "../../core/undo/snapshots.ts";
import { kindOf, realPath } from "../../platform/os/files.ts";
import { headOf, runGit } from "../../platform/os/git.ts";
import { currentDirectory, type Machine } from "../../platform/os/system.ts";
import { print, printJson } from "../../platform/os/terminal.ts";
import { type Project, projectAt } from "../../platform/session/project.ts";
import { NotStored } from "../../platform/undo/objects.ts";
import {
  changedSince,
  goBack,
  type History,
  historyOf,
  type ShownStep,
  type UndoResult,
} from "../../platform/undo/undo.ts";
import { type Command, CommandError, currentProject, type Invocation, JSON_FLAG, UsageError } from "../kit/command.ts";
import { shortPath } from "../kit/format.ts";
import { columns } from "../kit/table.ts";

const STAGED_NAMES = ["diff", "--cached", "--name-only", "--no-renames", "-z"];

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

function occasionOf({ reason, label }: Point): string {
  return printable([OCCASIONS[reason], label].filter(Boolean).join(": "));
}

function ageOf({ at }: Point): string {
  const age = Date.now() - at;
  if (age < 60_000) return "just now";
  const [unit, size] = age < HOUR_MS ? ["minute", 60_000] : age < DAY_MS ? ["hour", HOUR_MS] : ["day", DAY_MS];
  return `${counted(Math.floor(age / size), unit)} ago`;
}

function describeChanged(files: readonly string[] | undefined): string {
  if (!files) return "cannot be compared";
  const names = listed(files.map((path) => printable(clip(path, 30))), 2);
  return files.length === 0 ? "same as now" : `${counted(files.length, "file")} changed since (${names})`;
}

function pointJson(point: Point): object {
  const { at, reason, label = null, head = null, host = null } = point;
  return { id: idOf(point), time: new Date(at).toISOString(), reason, label, head, host };
}

function whyNoPoints(project: Project, { damaged }: History, machine: Machine): string {
  const start = `there are no undo points for ${shortPath(project.root, machine)}.`;
  if (damaged) return `${start} Its store was damaged, and was set aside as ${shortPath(damaged, machine)}.`;
  const outer = [...ancestors(project.root)].find((root) => historyOf(projectAt(root, machine)).points.length > 0);
  if (outer) return `${start} There are some for ${shortPath(outer, machine)}: run this there.`;
  return `${start} One is saved at each prompt to an agent in a git repository, unless undo.enabled is false.`;
}

/** A symlink in the last place is itself the file meant. Outside the work tree, only a held file can be. */
function pathOf(word: string, { root, points }: History): string {
  const typed = absolute(currentDirectory(), word);
  const path = resolve(realPath(dirname(typed)), `./${basename(typed)}`);
  const isHeld = points.some(({ named }) =>
    named?.some((one) => !isWithin(root, one) && (isWithin(one, path) || isWithin(path, one)))
  );
  if (word !== "" && (isWithin(root, path) || isHeld && !isWithin(path, root))) return path;
  throw new UsageError(`"${word}" is not a path in the work tree, ${root}.`);
}

/** The first argument is an id if it starts a point's id, or if it looks like one and names no file. */
function choose(args: readonly string[], { points }: History): { point?: Point; words: readonly string[] } {
  const [first = "", ...rest] = args;
  if (!ID.test(first)) return { words: args };
  const matches = points.filter((point) => idOf(point).startsWith(first));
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

function describeStep({ action, path, byAgent }: ShownStep): string {
  return `  ${action.padEnd(7)}  ${printable(path)}${
    byAgent === false ? "  (this agent was not seen to write it)" : ""
  }`;
}

function report(result: UndoResult, root: string, words: readonly string[], machine: Machine): string[] {
  const { point, steps, skipped, saved, failures } = result;
  const target = `${short(idOf(point))} (${localTime(point.at)}, ${occasionOf(point)})`;
  const files = `${counted(steps.length, "file")} in ${shortPath(root, machine)}`;
  const section = (title: string, lines: string[]): string[] => lines.length > 0 ? [title, ...capped(lines)] : [];
  const done = failures.length > 0 ? `Went only part of the way back to ${target}. The plan was for` : undefined;
  const heading = saved ? done ?? `Went back to ${target}, changing` : `Going back to ${target} would change`;
  const lines = [
    steps.length > 0 ? `${heading} ${files}:` : `Going back to ${target} can change nothing.`,
    ...capped(steps.map(describeStep)),
    ...section("Left alone:", skipped.map(({ path, reason }) => `  ${printable(path)}: ${REASONS[reason]}`)),
    ...section("Failed:", failures.map((failure) => `  ${printable(failure)}`)),
  ];
  const head = headOf(root);
  if (point.head && head && point.head !== head) {
    lines.push(`HEAD has moved since then, from ${short(point.head)} to ${short(head)}. Undo changes files only.`);
  }
  const inIndex = new Set(saved ? attempt(() => runGit(root, STAGED_NAMES).split("\0")) : []);
  const staged = steps.map(({ path }) => path).filter((path) => inIndex.has(path));
  if (staged.length > 0) {
    const names = printable(listed(staged));
    lines.push(
      `Git still has a change staged for ${names}, which a commit would take. \`git restore --staged\` drops it.`,
    );
  }
  const again = (tree: string): string => ["tlc undo", short(tree), ...words.map(quoted), "--yes"].join(" ");
  if (saved) return [...lines, `To undo this: ${again(saved)}`];
  if (steps.length === 0) return [...lines, "`tlc undo --list` shows the other points."];
  return [...lines, `Nothing has been changed. To do it: ${again(idOf(point))}`];
}

function reportJson(result: UndoResult | undefined, root: string): object {
  return {
    root,
    point: result ? pointJson(result.point) : null,
    applied: result?.saved !== undefined,
    saved: result?.saved ?? null,
    head: headOf(root) ?? null,
    changes: result?.steps.map(({ path, action, byAgent = null }) => ({ path, action, byAgent })) ?? [],
    diff: result?.patch ?? null,
    skipped: result?.skipped ?? [],
    failures: result?.failures ?? [],
  };
}

async function list({ args, flags, machine }: Invocation, project: Project, history: History): Promise<void> {
  if (args.length > 0 || flags.yes || flags.diff) throw new UsageError("--list takes no id, path, --diff or --yes.");
  const { root, points } = history;
  const changed = points.length > 0 ? await changedSince(history) : [];
  if (flags.json) {
    const described = points.map((point, at) => ({ ...pointJson(point), changed: changed[at] ?? null }));
    return printJson({ root: root || project.root, points: described });
  }
  if (points.length === 0) return print(whyNoPoints(project, history, machine).replace(/^t/, "T"));
  const rows = points.map((point, at) => [
    short(idOf(point)),
    ageOf(point),
    point.host ?? "-",
    describeChanged(changed[at]),
    occasionOf(point),
  ]);
  print(`Undo points for ${shortPath(root, machine)}, newest first:`, ...columns(rows));
}

export const command: Command = {
  summary: "Put the work tree back as it was at an earlier point.",
  usage: "[id] [path...]",
  details:
    "A point is saved at each prompt, and before a command that would discard work. Without an id, this takes\n" +
    "the newest point that differs from the present. It only shows what would change, until you add --yes.\n" +
    "The present is saved first, so an undo can be undone. Commits, the index and the stash are not touched.",
  flags: {
    list: { help: "List the points, newest first." },
    diff: { help: "Also show the lines that would change." },
    yes: { help: "Change the files." },
    ...JSON_FLAG,
  },
  maxArgs: Infinity,
  async run(invocation) {
    const { args, flags, machine } = invocation;
    const project = currentProject(invocation);
    const history = historyOf(project);
    if (flags.list) return list(invocation, project, history);
    if (history.points.length === 0) throw new CommandError(whyNoPoints(project, history, machine));

    const { point, words } = choose(args, history);
    const paths = words.map((word) => pathOf(word, history));
    const points = point ? [point] : history.points;
    const result = await goBack(history, { points, paths, apply: flags.yes === true, diff: flags.diff === true }).catch(
      (error) => {
        if (!(error instanceof NotStored)) throw error;
        throw new CommandError(`${error.message}, so nothing was changed. Choose another from \`tlc undo --list\`.`);
      },
    );
    const absent = words.find((word) => kindOf(resolve(currentDirectory(), word)) === undefined);
    if (!result && absent !== undefined) {
      const where = point ? short(idOf(point)) : "any undo point";
      throw new CommandError(
        `"${absent}" is not in the work tree or in ${where}. An ignored file is saved only when tlc asks about its loss.`,
      );
    }

    if (flags.json) printJson(reportJson(result, history.root));
    else if (result) {
      print([...result.patch ? [result.patch] : [], ...report(result, history.root, words, machine)].join("\n"));
    } else print(`Nothing to undo: the files are as they were at ${point ? short(idOf(point)) : "every point"}.`);
    const fellShort = result?.failures.length ||
      result?.skipped.some(({ reason }) => reason !== "was-ignored" && reason !== "moved");
    return flags.yes && fellShort ? 1 : 0;
  },
};
