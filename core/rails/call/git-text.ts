// The commit messages, branch names, and titles and bodies of pull requests in a call.
import { absolute, resolve } from "../../lib/paths.ts";
import type { Effect } from "../../shell/effects.ts";
import { isKnown } from "../../shell/marks.ts";
import { Options } from "../../shell/options.ts";
import { subcommandOf } from "../../shell/subcommand.ts";
import type { CallFacts } from "../tool-rail.ts";

export interface GitText {
  kind: "commit message" | "tag message" | "trailer" | "branch name" | "title" | "body";
  text: string;
}

export interface GitCommand {
  subcommand: string;
  args: string[];
  /** Where it acts, after any `-C`. */
  directory?: string;
}

type Facts = Pick<CallFacts, "analysis" | "world">;
type ReadFile = (name: string) => string;

export function gitCommandOf(effect: Effect): GitCommand | undefined {
  if (effect.kind !== "run" || effect.argv[0] !== "git") return undefined;
  const options = new Options(effect.argv.slice(1), { valued: "C c git-dir work-tree namespace", stopAtOperand: true });
  const [subcommand = "", ...args] = options.operands;
  const moves = options.values("C");
  const directory = effect.cwd !== undefined && moves.every(isKnown)
    ? moves.reduce((from, to) => resolve(from, to), effect.cwd)
    : undefined;
  return { subcommand, args, directory };
}

/** What a program would read from a file, or from `-`, once the earlier steps of the call have run. */
export function textAt(name: string, run: Effect, directory: string | undefined, { analysis, world }: Facts): string {
  const { effects } = analysis;
  const at = effects.indexOf(run);
  if (name === "-" || name === "/dev/stdin") {
    const input = run.kind === "run" ? run.stdin : undefined;
    // `< file` is a read just before the run.
    const source = effects[at - 1];
    const redirected = source?.kind === "read" && input?.length === 1 && source.target.path;
    return (redirected ? world.files.head(redirected) : input) ?? "";
  }
  if (directory === undefined) return "";
  const path = world.files.real(absolute(directory, name));
  let text = world.files.head(path) ?? "";
  for (const effect of effects.slice(0, at)) {
    if (effect.kind !== "write" || effect.target.path !== path || effect.mode === "permissions") continue;
    text = (effect.mode === "append" ? text : "") + (effect.content ?? "");
  }
  return text;
}

function tagged(kind: GitText["kind"], texts: readonly (string | undefined)[]): GitText[] {
  return texts.flatMap((text) => text ? [{ kind, text }] : []);
}

function messagesOf({ subcommand, args }: GitCommand, read: ReadFile): GitText[] {
  const valued = `m F message file trailer author date ${subcommand === "commit" ? "C c t" : "u X"}`;
  const options = new Options(args, { valued, attached: "Su" });
  if (options.has("dry-run")) return [];
  const message = [...options.values("m message"), ...options.values("F file").map(read)].join("\n\n");
  return [
    ...tagged(subcommand === "tag" ? "tag message" : "commit message", [message]),
    ...tagged("trailer", options.values("trailer")),
  ];
}

function newBranchOf({ subcommand, args }: GitCommand): string | undefined {
  const creates = { checkout: "b B orphan", switch: "c C create force-create orphan", worktree: "b B" }[subcommand];
  const options = new Options(args, { valued: creates });
  let name = options.value(creates ?? "");
  if (subcommand === "branch") {
    const onlyCreates = args.every((arg) => /^(?!-)|^(-[fqt]|--(force|quiet|track|no-track))$/.test(arg));
    name = options.has("m M c C move copy") ? options.operands.at(-1) : onlyCreates ? options.operands[0] : undefined;
  }
  // A local copy of somebody else's branch has to take their name.
  return options.operands.some((start) => start.endsWith(`/${name}`)) ? undefined : name;
}

function forgeTexts(argv: readonly string[], read: ReadFile): GitText[] {
  const [topic = "", verb = "", ...args] = subcommandOf(argv);
  if (!/^(pr|mr|issue|release)$/.test(topic)) return [];
  if (!/^(create|new|edit|update|comment|note|review|merge|close|reopen)$/.test(verb)) return [];
  const comment = /^(close|reopen)$/.test(verb) ? "c comment" : "";
  const [titles, files] = ["t title subject", "F body-file notes-file"];
  const bodies = argv[0] === "gh" ? `b body n notes ${comment}` : "d description m message N notes";
  const options = new Options(args, { valued: `${titles} ${bodies} ${files}` });
  return [
    ...tagged(topic === "pr" || topic === "mr" ? "title" : "body", options.values(titles)),
    ...tagged("body", [...options.values(bodies), ...options.values(files).map(read)]),
  ];
}

/** Only a pull request's title is a `title`. An issue's or a release's counts as a `body`. */
export function gitTexts(facts: Facts): GitText[] {
  return facts.analysis.effects.flatMap((effect) => {
    if (effect.kind !== "run") return [];
    const git = gitCommandOf(effect);
    const read: ReadFile = (name) => textAt(name, effect, git ? git.directory : effect.cwd, facts);
    if (!git) return /^(gh|glab)$/.test(effect.argv[0]!) ? forgeTexts(effect.argv, read) : [];
    if (/^(commit|merge|tag)$/.test(git.subcommand)) return messagesOf(git, read);
    return /^(checkout|switch|worktree|branch)$/.test(git.subcommand) ? tagged("branch name", [newBranchOf(git)]) : [];
  });
}
