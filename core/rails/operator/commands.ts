// Which commands the words in a rule stand for.
import { matchesCommand } from "../../floor/patterns.ts";
import { hasWildcard } from "../../lib/glob.ts";
import { Options, words } from "../../shell/options.ts";
import { programName, subcommandOf } from "../../shell/subcommand.ts";
import type { Trigger } from "../operator-rule.ts";
import type { Tag } from "../tags.ts";

type Argv = readonly string[];

const INTERPRETERS = "sh bash zsh node python ruby";
const MAKE_OR_FETCH_COMMITS = "commit merge rebase cherry-pick revert pull am";

/** `npm run test` is `npm test`, and `/usr/bin/python3` is `python`. */
function plainly([path = "", ...args]: Argv): string[] {
  const program = programName(path);
  return [program, ...args.slice(/^(npm|pnpm|yarn)$/.test(program) && args[0] === "run" && args[1] ? 1 : 0)];
}

/** `./review.sh` may as well be started as `bash review.sh`. */
function namesScript(pattern: string): boolean {
  return /[./]/.test(words(pattern)[0] ?? "");
}

/** A rehearsal does not count, unless the rule itself names that flag. */
export function isCommand(pattern: string, argv: Argv): boolean {
  const wanted = plainly(words(pattern));
  const rehearses = (arg: string, index: number): boolean =>
    arg === "--help" || arg === "--dry-run" || (arg === "--version" && index === argv.length - 1);
  if (argv.some((arg, index) => rehearses(arg, index) && !wanted.includes(arg))) return false;
  const interpreted = namesScript(pattern) && words(INTERPRETERS).includes(argv[0] ?? "");
  const spellings = interpreted ? [argv, argv.slice(1)] : [argv];
  return spellings.some((spelling) => matchesCommand(wanted.join(" "), plainly(spelling)));
}

/** Every call that `isCommand` would accept has one of these. */
export function commandTags(pattern: string): Tag[] {
  const [program = "", first = "-"] = plainly(words(pattern));
  if (hasWildcard(program)) return ["effect:run"];
  const own: Tag = first.startsWith("-") || hasWildcard(first) ? `run:${program}` : `run:${program} ${first}`;
  return [own, ...namesScript(pattern) ? words(INTERPRETERS).map((name): Tag => `run:${name}`) : []];
}

/** The subcommand of a run of `program`, and its options. */
function invocationOf(program: string, argv: Argv, valued = ""): { name: string; options: Options } {
  const [name = "", ...args] = argv[0] === program ? subcommandOf(argv) : [];
  const options = new Options(args, { valued });
  return { name: options.has("h help dry-run") ? "" : name, options };
}

function gitCall(argv: Argv): { name: string; options: Options } {
  return invocationOf("git", argv, "m F o b B c C message file push-option create force-create orphan");
}

export function fires(trigger: Trigger, argv: Argv): boolean {
  if (trigger.kind === "command") return isCommand(trigger.value, argv);
  if (trigger.kind === "pr-open") {
    const { name, options } = invocationOf("gh", argv, "R t b B H F repo title body base head body-file");
    return name === "pr" && /^(create|new|ready)$/.test(options.operands[0] ?? "") && !options.has("undo");
  }
  const { name, options } = gitCall(argv);
  return trigger.kind === "commit"
    ? name === "commit"
    : trigger.kind === "push" && name === "push" && !options.has("n");
}

export function triggerTags(trigger: Trigger): Tag[] {
  if (trigger.kind === "tool") return [`tool:${trigger.value}`];
  if (trigger.kind === "command") return commandTags(trigger.value);
  if (trigger.kind === "pr-open") return ["run:gh create", "run:gh new", "run:gh ready"];
  return trigger.kind === "stop" ? [] : [`run:git ${trigger.kind}`];
}

/** Whether another commit may be checked out afterwards. A new branch at the same commit is no move. */
export function movesHead(argv: Argv): boolean {
  if (isCommand("gh pr checkout", argv)) return true;
  const { name, options: { operands, beforeDashes } } = gitCall(argv);
  if (!/^(checkout|switch|reset)$/.test(name)) return words(MAKE_OR_FETCH_COMMITS).includes(name);
  const namesPaths = operands.length > (beforeDashes ?? 1);
  return !namesPaths && operands.some((operand) => operand !== "HEAD" && operand !== ".");
}
