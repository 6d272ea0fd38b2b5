// What source code can say to switch a check off.
import { inertIn } from "./inert.ts";
import { isComment } from "./lines.ts";
import { roleOf } from "./roles.ts";
import type { Edit } from "./types.ts";

const IN_COMMENT = new RegExp(
  [
    /\b(es|ox|style|ts)lint[-:]disable|(?<=^\/\* ?)(eslint|globals?)(?= )|@ts-(ignore|nocheck|expect-error)/,
    /\b(biome|prettier|deno-lint|deno-fmt|deno-coverage|phpstan)-ignore|\b(istanbul|c8|v8) ignore|node:coverage/,
    /\bnoqa\b|\b(type|pyright|ty): ?ignore|\b(pylint|rubocop|swiftlint|phpcs): ?(disable|skip|ignore)/,
    /(?<=^# ?)(mypy|pyright):|\bpragma:? no ?(cover|branch)|\b(fmt|isort): ?(off|skip)|\bnosec\b|\bnolint|\blint:(file-)?ignore/,
  ].map(({ source }) => source).join("|"),
  "gi",
);
const ATTRIBUTE =
  /#!?\[(?:(?:cfg_attr\([^\]]{0,80})?(?:allow|expect)\([^\]]{0,400}|rustfmt::skip)\]|@Suppress(?:Warnings)?\([^)]{0,200}\)/g;
/** At the top level, it ends the runner's process with success as soon as a test loads the file. */
const EXIT = /\b(?:(?:process|Deno|sys|os)\.)?_?exit\(0?\)(?<=^(?![\s}]|def |function |export |const ).{1,200})/gm;

interface Suppression {
  start: number;
  text: string;
  /** What takes its place in the earlier checks. A comment on its own line keeps its shape, so that no formatter objects. */
  defused: string;
  /** Itself, with the code that it applies to. */
  context: string;
}

function suppressionsIn(path: string, source: string): Suppression[] {
  const comments: Omit<Suppression, "context">[] = [];
  // In a test, an expected type error is an assertion.
  const isTest = roleOf(path) === "test";
  const code = source.replace(inertIn(path), (text, ...rest) => {
    const counts = isComment(text) && !(isTest && text.includes("@ts-expect-error"));
    const defused = counts ? text.replace(IN_COMMENT, (word) => "x".repeat(word.length)) : text;
    if (defused !== text) comments.push({ start: rest.at(-2), text, defused });
    return text.replace(/[^\n]/g, " ");
  });
  const inCode = (pattern: RegExp, defused: string): typeof comments =>
    [...code.matchAll(pattern)].map(({ 0: { length }, index }) => ({
      start: index,
      text: source.slice(index, index + length),
      defused,
    }));
  const found = [...comments, ...inCode(ATTRIBUTE, ""), ...inCode(EXIT, path.endsWith(".py") ? "None" : "void 0")];
  return found.sort((a, b) => a.start - b.start).map(({ start, text, defused }) => {
    const lead = source.slice(Math.max(0, start - 200), start).split("\n").at(-1)!.trim();
    const next = source.slice(start + text.length, start + text.length + 200).trimStart().split("\n")[0];
    return { start, text, defused, context: lead ? `${lead} ${text}` : `${text}\n${next}` };
  });
}

/** Files with new suppressions. One that moved, also from another file, is not new. */
export function addedSuppressions(files: readonly Omit<Edit, "role">[]): Edit[] {
  const old = files.map(({ path, before }) => suppressionsIn(path, before));
  const unclaimed = new Map<string, number>();
  const adjust = (key: string, by: number): void => void unclaimed.set(key, (unclaimed.get(key) ?? 0) + by);
  for (const { text, context } of old.flat()) for (const key of [text, `in ${context}`]) adjust(key, 1);
  const claim = (...keys: string[]): boolean => {
    const isOld = keys.every((key) => unclaimed.get(key));
    if (isOld) { for (const key of keys) adjust(key, -1); }
    return isOld;
  };
  const displaced = files.map(({ path, after }) =>
    suppressionsIn(path, after).filter(({ text, context }) => !claim(text, `in ${context}`))
  );
  return files.flatMap(({ path, status, after }, index): Edit[] => {
    const added = displaced[index]!.filter(({ text }) => !claim(text));
    if (added.length === 0) return [];
    let [earlier, from] = ["", 0];
    for (const { start, text, defused } of added) {
      const code = after.slice(from, start);
      // Linters leave a trailing directive out of a line's length, and would count the plain comment that it becomes.
      const isTrailing = /^(#(?!!?\[)|\/\/)/.test(text) && code.slice(code.lastIndexOf("\n") + 1).trim() !== "";
      earlier += isTrailing ? code.trimEnd() : code + defused;
      from = start + text.length;
    }
    const used = new Set(old[index]!.map(({ text }) => text));
    return [{
      path,
      status,
      role: "suppression",
      before: "",
      after: added.map(({ context }) => context).join("\n"),
      earlier: earlier + after.slice(from),
      hasPrecedent: added.every(({ text }) => used.has(text)),
    }];
  });
}
