import { indentOf } from "../../lib/text.ts";

export interface Section {
  /** The match on the line that opened it. */
  head: RegExpExecArray;
  /** That line's index. */
  at: number;
  body: string[];
}

/** Stands where the middle of a long output was dropped. What follows it belongs to some other failure. */
const CUT = /^\W{1,12}[\w ,.]{0,40}\b(?:omitted|truncated|cut|left out|dropped)\b[\w ,.]{0,40}\W{1,12}$/;

export function isCut(line: string): boolean {
  return CUT.test(line) && /\d ?(?:bytes|characters|chars|[KM]i?B)\b|\boutput\b/.test(line);
}

/** Each line that matches `start`, with the lines up to the next start or end. Sections never overlap. */
export function sections(
  lines: readonly string[],
  start: RegExp,
  ends: (line: string, head: RegExpExecArray) => boolean,
): Section[] {
  const found: Section[] = [];
  let open: Section | undefined;
  lines.forEach((line, at) => {
    const head = start.exec(line);
    if (head) found.push(open = { head, at, body: [] });
    else if (open && (ends(line, open.head) || isCut(line))) open = undefined;
    else open?.body.push(line);
  });
  return found;
}

export function matches(lines: readonly string[], pattern: RegExp): RegExpExecArray[] {
  return lines.map((line) => pattern.exec(line)).filter((match) => match !== null);
}

/** The lines ahead of the first that matches. */
export function before(lines: readonly string[], pattern: RegExp): string[] {
  const end = lines.findIndex((line) => pattern.test(line));
  return lines.slice(0, end < 0 ? undefined : end);
}

/** Ends a section at the first line that is indented no further than its head. */
export function outdents(line: string, head: RegExpExecArray): boolean {
  return line !== "" && indentOf(line) <= indentOf(head.input);
}
