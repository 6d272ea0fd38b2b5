import { parseArgs } from "@std/cli/parse-args";
import { nearest } from "../../core/lib/suggest.ts";
import { messageOf, printable } from "../../core/lib/text.ts";
import { thisMachine } from "../../platform/os/system.ts";
import { print, printError } from "../../platform/os/terminal.ts";
import { type Command, CommandError, type Invocation, UsageError } from "./command.ts";

export type CommandTable = Record<string, { aliases?: string[]; load(): Promise<{ command: Command }> }>;

/** Our own words, and those of another program's command line. A last `--yes` is ours, unless `--` came first. */
function split({ commandFollows = [] }: Command, words: readonly string[]): [ours: string[], theirs: string[]] {
  const marker = words.findIndex((word) => commandFollows.includes(word));
  const start = marker < 0
    ? -1
    : words.findIndex((word, index) => index > marker && (word === "--" || word[0] !== "-"));
  if (start < 0) return [[...words], []];
  if (words[start] === "--") return [words.slice(0, start), words.slice(start + 1)];
  return words.at(-1) === "--yes"
    ? [[...words.slice(0, start), "--yes"], words.slice(start, -1)]
    : [words.slice(0, start), words.slice(start)];
}

/** A switch that is given is on. The floor lets an agent run `--dry-run`, so `--dry-run=false` must not exist. */
function takeSwitches(words: readonly string[], names: readonly string[]): [on: string[], rest: string[]] {
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  const on: string[] = [];
  const rest = words.filter((word, index) => {
    const [name = "", value] = (word === "-h" ? "--help" : word === "-y" ? "--yes" : word).split("=");
    if (index >= end || !name.startsWith("--") || !names.includes(name.slice(2))) return true;
    if (value !== undefined) throw new UsageError(`${name} takes no value.`);
    on.push(name.slice(2));
    return false;
  });
  return [on, rest];
}

/** `parseArgs` gives empty text for a missing value, which would read as a value that was given. */
function requireValues(words: readonly string[], names: readonly string[]): void {
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  const bare = words.slice(0, end).find((word, index) =>
    names.some((name) => word === `--${name}`) && (words[index + 1] ?? "-").startsWith("-")
  );
  if (bare) throw new UsageError(`${bare} needs a value. Write ${bare}=<value> for one that starts with a dash.`);
}

/** Turns `--paths a b` into `--paths a --paths b`. */
function spread(words: readonly string[], names: readonly string[]): string[] {
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  let flag: string | undefined;
  return words.flatMap((word, index) => {
    if (index < end && !word.startsWith("-")) return flag && words[index - 1] !== flag ? [flag, word] : word;
    flag = index < end && names.includes(word.slice(2)) ? word : undefined;
    return word;
  });
}

function withAction({ actions, synonyms = {} }: Command, args: string[]): string[] {
  const [typed, ...rest] = args;
  if (!actions || typed === undefined || actions.includes(typed)) return args;
  if (Object.hasOwn(synonyms, typed)) return [synonyms[typed]!, ...rest];
  throw new UsageError(`"${typed}" is not one of ${actions.join(", ")}. Did you mean "${nearest(typed, actions)}"?`);
}

function parse(name: string, command: Command, given: readonly string[]): Pick<Invocation, "args" | "flags" | "lists"> {
  const [words, theirs] = split(command, given);
  const declared = Object.entries(command.flags ?? {});
  const switches = ["help", ...declared.filter(([, flag]) => !flag.value).map(([flag]) => flag)];
  const several = declared.filter(([, flag]) => flag.takesSeveral).map(([flag]) => flag);
  const [on, rest] = takeSwitches(spread(words, several), switches);
  const valued = declared.filter(([, flag]) => flag.value).map(([flag]) => flag);
  requireValues(rest, valued);
  const collect = declared.filter(([, flag]) => flag.repeats).map(([flag]) => flag);
  const { _: args, ...values } = parseArgs(rest, {
    string: ["_", ...valued],
    collect,
    unknown(word, flag) {
      if (flag === undefined) return true;
      const closest = nearest(flag, ["help", ...declared.map(([known]) => known)]);
      throw new UsageError(`unknown flag ${word}. Did you mean --${closest}? Quote an argument that holds flags.`);
    },
  });
  const lists: Invocation["lists"] = {};
  for (const flag of collect) {
    const given = values[flag] as string[] | undefined;
    if (given?.length) lists[flag] = given;
    delete values[flag];
  }
  const flags = { ...values, ...Object.fromEntries(switches.map((flag) => [flag, on.includes(flag)])) };
  const extra = args[command.maxArgs ?? 0];
  if (extra !== undefined && !flags.help) throw new UsageError(`unexpected "${extra}". See \`tlc ${name} --help\`.`);
  return { args: [...args.map(String), ...theirs], flags: flags as Invocation["flags"], lists };
}

export async function dispatch(table: CommandTable, argv: readonly string[]): Promise<number> {
  const words = argv[0] === "harness" ? argv.slice(1) : [...argv];
  const typed = words[0] === undefined || words[0] === "--json" ? "status" : words.shift()!;
  const name = Object.keys(table).find((key) => key === typed || table[key]!.aliases?.includes(typed));
  try {
    if (name === undefined) {
      const known = typed.startsWith("-") ? ["--help", "--json", "--version"] : Object.keys(table);
      throw new UsageError(`unknown command "${typed}". Did you mean "${nearest(typed, known)}"? See \`tlc help\`.`);
    }
    const { command } = await table[name]!.load();
    const { args, flags, lists } = parse(name, command, words);
    if (flags.help) {
      print((await import("./table.ts")).helpFor(name, command));
      return 0;
    }
    const commands = async (): Promise<Record<string, Command>> =>
      Object.fromEntries(
        await Promise.all(Object.entries(table).map(async ([key, { load }]) => [key, (await load()).command])),
      );
    return await command.run({ args: withAction(command, args), flags, lists, machine: thisMachine(), commands }) ?? 0;
  } catch (error) {
    printError(`tlc${name ? ` ${name}` : ""}: ${messageOf(error).split("\n").map(printable).join("\n")}`);
    return error instanceof CommandError ? error.exitCode : 1;
  }
}
