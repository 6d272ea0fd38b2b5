import { currentDirectory, type Machine } from "../../platform/os/system.ts";
import { askYesNo, hasTerminal } from "../../platform/os/terminal.ts";
import { type Project, projectFor } from "../../platform/session/project.ts";

export interface Flag {
  help: string;
  /** Set for a flag that takes a value: its name in the help text. */
  value?: string;
  /** It may be given more than once, and its values are in `lists`. */
  repeats?: boolean;
  /** With `repeats`: every word up to the next flag is one more value. */
  takesSeveral?: boolean;
}

export interface Invocation {
  args: string[];
  flags: Record<string, string | boolean | undefined>;
  /** The values of each repeatable flag that was given. */
  lists: Record<string, string[] | undefined>;
  machine: Machine;
  /** Every command by name, for those that describe the others. */
  commands(): Promise<Record<string, Command>>;
}

export interface Command {
  summary: string;
  /** What follows the command's name, without its flags. */
  usage?: string;
  details?: string;
  flags?: Record<string, Flag>;
  /** What its first argument may be, if it is one of a set. Any other is refused with a suggestion. */
  actions?: readonly string[];
  /** Other spellings of its actions. */
  synonyms?: Record<string, string>;
  /** Further words for the shell to complete. */
  operands?: readonly string[];
  /** How many arguments it takes at most; none if unset. */
  maxArgs?: number;
  /** After one of these words comes another program's command line, whose flags are not ours. */
  commandFollows?: string[];
  /** Returns the exit code, or nothing for 0. */
  run(invocation: Invocation): number | void | Promise<number | void>;
}

/** A fault that the user can mend. The message names the cause and the fix. */
export class CommandError extends Error {
  constructor(message: string, readonly exitCode = 1) {
    super(message);
  }
}

export class UsageError extends CommandError {
  constructor(message: string) {
    super(message, 2);
  }
}

export const JSON_FLAG: Record<string, Flag> = { json: { help: "Print JSON." } };
export const YES_FLAG: Record<string, Flag> = { yes: { help: "Go ahead without a terminal or a question." } };

export function currentProject({ machine }: Invocation): Project {
  return projectFor(currentDirectory(), machine);
}

/** By what some hosts set for the commands that their agents run. */
export function isInAgentShell(machine: Machine): boolean {
  return ["CLAUDECODE", "CLAUDE_CODE_SESSION_ID", "CURSOR_AGENT"].some((name) => machine.env(name));
}

/** A change of policy must come from a person, so it needs a terminal or `--yes`. */
export function requireOperator({ flags }: Invocation, question?: string): void {
  if (flags.yes) return;
  if (!hasTerminal()) throw new CommandError("this changes policy, so run it in your own terminal, or add --yes.");
  if (question && !askYesNo(question)) throw new CommandError("nothing was changed.");
}

export function countArgument(text: string | undefined, fallback: number): number {
  if (text === undefined) return fallback;
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new UsageError(`"${text}" is not a whole number above zero.`);
  return Number(text);
}
