// Which lines of their input grep, sed, awk, head and tail let through. Each answer may only overstate it.
import type { LineFilter } from "./effects.ts";
import type { Options } from "./options.ts";
import { contentMatcher, plainMatcher, type RegexSyntax } from "./regex.ts";

/** For a program that keeps lines whole, and may keep any. */
export const ANY_LINES: LineFilter = { keeps: () => true };

interface PatternStyle {
  syntax: RegexSyntax;
  ignoresCase?: boolean;
  inverts?: boolean;
  /** Lines shown around each match. */
  context?: number;
}

export function byPattern(patterns: readonly string[], style: PatternStyle): LineFilter {
  const { syntax, ignoresCase = false, inverts, context = 0 } = style;
  if (patterns.length === 0 || !(context <= 100)) return ANY_LINES;
  let tests: ((line: string) => boolean | undefined)[] | undefined;
  const testFor = (pattern: string): (line: string) => boolean | undefined => {
    const plain = plainMatcher(pattern, syntax, { whole: false, ignoresCase });
    const may = contentMatcher([syntax === "fixed" ? pattern.replace(/[^\w\s]/g, "\\$&") : pattern], ignoresCase);
    return (line) => plain?.(line) ?? (may(line) ? undefined : false);
  };
  const selects = (line: string): boolean => {
    tests ??= patterns.flatMap((pattern) => pattern.split("\n")).map(testFor);
    return inverts ? !tests.some((test) => test(line)) : tests.some((test) => test(line) !== false);
  };
  return {
    keeps: (lines, at) => lines.slice(Math.max(0, at - context), at + context + 1).some(selects),
    patterns: inverts || context > 0 ? undefined : patterns,
    around: inverts ? undefined : patterns,
  };
}

/** A line of any other form comes through whole. */
export const BEFORE_EQUALS: LineFilter = {
  keeps: (lines, at) => !/^[^=:]{1,200}=|^\/\/\S{1,200}=/.test(lines[at]!),
  namesOnly: true,
};

function byNumber(first: number, last: number): LineFilter {
  return { keeps: (_, at) => at + 1 >= first && at + 1 <= last, byPosition: true };
}

function anyOfFilters(filters: readonly LineFilter[]): LineFilter {
  return {
    keeps: (lines, at) => filters.some(({ keeps }) => keeps(lines, at)),
    patterns: filters.every(({ patterns }) => patterns) ? filters.flatMap(({ patterns }) => patterns!) : undefined,
    byPosition: filters.some(({ byPosition }) => byPosition),
  };
}

export function headOrTail(name: string, args: readonly string[], options: Options): LineFilter {
  const given = options.value("n lines") ?? args.find((arg) => /^-\d+$/.test(arg))?.slice(1) ?? "10";
  const count = Number(given);
  if (options.has("c bytes z f F r") || !(count >= 0)) return ANY_LINES;
  if (name === "head") return byNumber(1, count);
  if (given[0] === "+") return byNumber(count, Infinity);
  return { keeps: (lines, at) => at >= lines.length - count, byPosition: true };
}

/** Undefined for a script that may join lines or change what a later pattern sees. */
export function sedLines(script: string, options: Options): LineFilter | undefined {
  if (options.has("z f file") || script.length > 500) return undefined;
  const syntax = options.has("E r regexp-extended") ? "extended" : "basic";
  if (!options.has("n quiet silent")) {
    const [, pattern, negated] = /^\/([^/]+)\/(!?)d$/.exec(script) ?? [];
    if (pattern) return byPattern([pattern], { syntax, inverts: !negated });
    return /^\d+q$/.test(script) ? byNumber(1, parseInt(script)) : undefined;
  }
  const filters = script.split(/[;\n]/).map((command) => command.trim()).filter(Boolean).map((command) => {
    const [, first, last = first] = /^(\d+)(?:,(\d+|\$))? ?p$/.exec(command) ?? [];
    if (first) return byNumber(Number(first), last === "$" ? Infinity : Math.max(Number(first), Number(last)));
    const pattern = /^\/([^/]+)\/ ?(?:p|s\/[^/]*\/[^/]*\/g?p)$/.exec(command)?.[1] ??
      /^s([/|#])((?:(?!\1).)+)\1(?:(?!\1).)*\1g?p$/.exec(command)?.[2];
    return pattern === undefined ? undefined : byPattern([pattern], { syntax });
  });
  return filters.every((filter) => filter !== undefined) ? anyOfFilters(filters) : undefined;
}

/** For one condition, with or without an action. */
export function awkLines(script: string, options: Options): LineFilter | undefined {
  if (script.length > 500 || /getline|\bRS\b|IGNORECASE/.test([script, ...options.values("v assign")].join())) return;
  const condition = /^([^{}]+)(\{[^{}]*\})?$/.exec(script.trim())?.[1]?.trim() ?? "";
  const [, negated, pattern] = /^(?:(!)|\$0 ?~ ?)?\/([^/]+)\/$/.exec(condition) ?? [];
  if (pattern) return byPattern([pattern], { syntax: "extended", inverts: negated !== undefined });
  const key = /^\$1 ?== ?"(\w+)"$/.exec(condition)?.[1] ?? /^\$1 ?~ ?\/([^/]+)\/$/.exec(condition)?.[1];
  if (key) return byPattern([key.replace(/(?<!\[)\^|\$/g, "")], { syntax: "extended" });
  const [, operator, number] = /^NR ?(==|<=?) ?(\d+)$/.exec(condition) ?? [];
  if (operator) return byNumber(operator === "==" ? Number(number) : 1, Number(number) - Number(operator === "<"));
}
