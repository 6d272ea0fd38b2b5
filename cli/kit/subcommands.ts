// For a command whose actions each have their own argument and flags.
import { type Command, type Invocation, UsageError } from "./command.ts";
import { columns } from "./table.ts";

export interface Subcommand {
  help: string;
  /** `<required>`, `[optional]`, `<words…>` for all the rest as one, or `<each>…` for several. */
  argument?: string;
  /** Beside `--json`. */
  flags?: string[];
  /** Its `args` start after the action. */
  run: Command["run"];
}

/** The first in the table is the default. */
export function subcommands(
  parent: string,
  table: Record<string, Subcommand>,
): Required<Pick<Command, "usage" | "details" | "actions" | "maxArgs" | "run">> {
  const actions = Object.keys(table);
  const rows = Object.entries(table).map(([name, { argument = "", help }]) => [`${name} ${argument}`, help]);

  function run(invocation: Invocation): ReturnType<Command["run"]> {
    const { args: [name = actions[0]!, ...words], flags, lists } = invocation;
    const { argument = "", flags: own = [], run } = table[name]!;
    const given = [...Object.keys(flags).filter((flag) => flags[flag] !== false), ...Object.keys(lists)];
    const stray = given.find((flag) => flag !== "json" && !own.includes(flag));
    if (stray) throw new UsageError(`${name} takes no --${stray}. See \`tlc ${parent} --help\`.`);

    const args = argument.endsWith("…>") ? [words.join(" ")] : words;
    const extra = argument.endsWith(">…") ? undefined : args[argument ? 1 : 0];
    if (extra !== undefined) throw new UsageError(`unexpected "${extra}". See \`tlc ${parent} --help\`.`);
    if (argument.startsWith("<") && !args[0]?.trim()) {
      throw new UsageError(`give the ${argument.replace(/\W/g, "")}: tlc ${parent} ${name} ${argument}`);
    }
    return run({ ...invocation, args });
  }

  return { usage: "[action]", details: columns(rows).join("\n"), actions, maxArgs: Infinity, run };
}
