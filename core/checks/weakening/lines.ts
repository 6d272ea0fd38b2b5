// Source as lines, read just far enough to tell code from comments and strings.
import { inertIn } from "./inert.ts";

/** A string that spans lines stays on the line that began it. */
export interface Line {
  /** With comments blanked and strings filled with `"`. */
  code: string;
  /** With comments blanked. */
  text: string;
  raw: string;
  number: number;
  /** -1 for a line without code. */
  indent: number;
}

export function isComment(inert: string): boolean {
  return inert[0] === "/" || inert[0] === "#";
}

export function linesOf(path: string, source: string): Line[] {
  const blank = (comment: string): string => comment.replace(/[^\n]/g, " ");
  const text = source.replace(inertIn(path), (found) => isComment(found) ? blank(found) : found);
  const masked = source.replace(inertIn(path), (found) => isComment(found) ? blank(found) : '"'.repeat(found.length));
  let [start, number] = [0, 1];
  return masked.split("\n").map((code) => {
    const end = start + code.length;
    const line = {
      code,
      text: text.slice(start, end),
      raw: source.slice(start, end),
      number,
      indent: code.search(/\S/),
    };
    start = end + 1;
    number += line.raw.split("\n").length;
    return line;
  });
}

/** Where the statement that starts at a line ends, by indentation. The end is exclusive. */
export function endOfStatement(lines: readonly Line[], start: number): number {
  const { indent } = lines[start]!;
  let end = start + 1;
  for (let at = end; at < lines.length; at++) {
    const line = lines[at]!;
    if (line.indent < 0) continue;
    if (line.indent < indent || (line.indent === indent && !/^([)\]}{]|end\b)/.test(line.code.trimStart()))) break;
    end = at + 1;
  }
  return end;
}

export function namesIn(text: string): string[] {
  return text.match(/[\w$]+/g) ?? [];
}

export function textOf(lines: readonly Line[], form: "code" | "text" | "raw"): string {
  return lines.map((line) => line[form]).join("\n");
}

/** The items of `all` that are left when each of `others` has cancelled one equal to it. */
export function without(all: readonly string[], others: readonly string[]): string[] {
  const left = new Map<string, number>();
  for (const item of others) left.set(item, (left.get(item) ?? 0) + 1);
  return all.filter((item) => {
    const count = left.get(item) ?? 0;
    left.set(item, count - 1);
    return count <= 0;
  });
}

export interface Difference {
  before: string[];
  after: string[];
}

/** The lines that only one side has, whatever their order and indentation. */
export function difference(before: string, after: string): Difference {
  const [old, now] = [before, after].map((text) => text.split("\n").map((line) => line.trim()).filter(Boolean));
  return { before: without(old!, now!), after: without(now!, old!) };
}
