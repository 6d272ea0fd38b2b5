// Takes tables out of `hooks.state` in Codex's config.toml. Every other line stays as it is.
import { parse } from "@std/toml/parse";
import { attempt } from "../../core/lib/attempt.ts";
import { asObject } from "../../core/lib/json.ts";

const BEFORE_HEADER = /^(?=[ \t]*\[)/m;
const COMMENT = /^[ \t]*#/;

/** The entries of `hooks.state`, and everything else. */
function meaningOf(text: string): { state: [string, unknown][]; others: unknown } {
  const { hooks, ...top } = parse(text);
  const { state, ...events } = asObject(hooks);
  return { state: Object.entries(asObject(state)), others: [top, events] };
}

/** Undefined where that cannot be done a table at a time, as in an inline table. */
export function withoutHookState(text: string, keys: readonly string[]): string | undefined {
  const { state, others } = meaningOf(text);
  const staying = state.filter(([key]) => !keys.includes(key));
  const isLeaving = (table: string): boolean => {
    const named = attempt(() => asObject(parse(table.split("\n")[0]!.trim()).hooks).state);
    const [key] = Object.keys(asObject(named));
    return named !== undefined && (key === undefined ? staying.length === 0 : keys.includes(key));
  };
  // A comment below a table is about the next one.
  const commentsIn = (table: string): string => table.split(/(?<=\n)/).filter((line) => COMMENT.test(line)).join("");
  const tables = text.split(BEFORE_HEADER);
  let rest = tables.map((table) => isLeaving(table) ? commentsIn(table) : table).join("");
  // Codex put an empty line before the first of them.
  if (isLeaving(tables.at(-1)!)) rest = rest.replace(/(?<=\n)\r?\n$/, "");
  const isSame = JSON.stringify(attempt(() => meaningOf(rest))) === JSON.stringify({ state: staying, others });
  return isSame ? rest : undefined;
}
