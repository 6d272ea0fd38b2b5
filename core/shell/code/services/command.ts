// A command line as these tables see it: a tool, the words that name a resource and a verb, and flags.
import type { Call } from "../../call.ts";
import type { Hazard } from "../../effects.ts";

export interface Command {
  call: Call;
  /** The words without the flags and prose. Any flag may take a value, so there are several readings, best first. */
  readings: string[];
  /** Every argument, with a space before and after each. */
  line: string;
}

export interface Act {
  hazard: Hazard;
  /** Follows the command's name in a sentence. */
  what: string;
  matches(command: Command): boolean;
}

/** By the tool's name. A key may hold several, separated by spaces. */
export type Table<Entry> = Record<string, Entry>;

export interface Conditions {
  /** Tested on the whole line. */
  when?: RegExp;
  unless?: RegExp;
  only?(command: Command): boolean;
}

const VALUED =
  /^(-[aCFnRrsw]|--(app|profile|region|project|config|context|namespace|repo|repository|server|host|vhost|url|filter|workspace|prefix|cwd|dir|directory|registry|scope|token|env|org|account|password-file|tag|name|title|desc))$/;
const DRY_RUN =
  / (-h|--?dry-?_?run(=(?!false|none)\S*)?|--dry|--what-?if|--simulate|--noop|--preview|--generate-cli-skeleton) |^ help | help $/i;
const MAX_LINE_CHARS = 20_000;

export function commandOf(call: Call): Command {
  const { args } = call;
  const without = (valued?: RegExp): string =>
    args.filter((arg, at) => !/^[-+]|\s/.test(arg) && !valued?.test(args[at - 1] ?? "")).join(" ").slice(0, 1000);
  const readings = [...new Set([without(VALUED), without(), without(/^-[^=]+$/)])];
  return { call, readings, line: ` ${args.join(" ").slice(0, MAX_LINE_CHARS)} ` };
}

export function isDryRun({ line }: Command): boolean {
  return DRY_RUN.test(line);
}

/** Makes entries of one kind. `phrases` is a pattern for the command's first words; `.*` lets any come before. */
export function acts(hazard: Hazard, what: string): (phrases: string, conditions?: Conditions) => Act {
  return (phrases, { when, unless, only } = {}) => ({
    hazard,
    what,
    matches: (command) =>
      (phrases === "" || command.readings.some((words) => new RegExp(`^(?:${phrases})(?: |$)`).test(words))) &&
      (when?.test(command.line) ?? true) && !unless?.test(command.line) && (only?.(command) ?? true),
  });
}

export function entriesFor<Entry>(table: Table<Entry>, name: string): Entry[] {
  return Object.keys(table).filter((names) => names.split(/\s+/).includes(name)).map((names) => table[names]!);
}
