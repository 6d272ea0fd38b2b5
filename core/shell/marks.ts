// Text that cannot be known before a command runs is held as a mark inside an ordinary string, so that
// `"$dir/build"` keeps its known part. The marks are Unicode non-characters, reserved for such internal use.

/** Anything at all, the empty string too. */
export const UNKNOWN = "\uFDD0";
/** A fresh, non-empty name with no slash: a process id, a date, the random part of `mktemp`. */
export const FRESH = "\uFDD1";
/** Text that came from the network or out of a decoder. */
export const FETCHED = "\uFDD2";
/** An old version of a file, from git. */
export const HISTORY = "\uFDD3";

const ANY_MARK = /[\uFDD0-\uFDD6]/;
const OPEN_MARKS = /[\uFDD4\uFDD5]\d*\uFDD6|[\uFDD0\uFDD2-\uFDD6]/g;
const SECRET_MARKS = /\uFDD4(\d+)\uFDD6/g;

/** Stands for text that may be a secret. It counts only if it reaches the call's output. */
export function secretMark(index: number): string {
  return `\uFDD4${index}\uFDD6`;
}

/** The secrets' marks in these texts, each once. */
export function secretMarksIn(...texts: (string | undefined)[]): string {
  return [...new Set(texts.flatMap((text) => text?.match(SECRET_MARKS) ?? []))].join("");
}

export function replaceSecrets(text: string, replacement: (index: number) => string = () => UNKNOWN): string {
  return text.replace(SECRET_MARKS, (_, index: string) => replacement(Number(index)));
}

/** Stands for the paths that a command such as `find` prints. */
export function selectionMark(index: number): string {
  return `\uFDD5${index}\uFDD6`;
}

export function leadingSelection(text: string): { index: number; rest: string } | undefined {
  const match = /^(?:\.\/)?\uFDD5(\d+)\uFDD6/.exec(text);
  return match ? { index: Number(match[1]), rest: text.slice(match[0].length) } : undefined;
}

export function isKnown(text: string): boolean {
  return !ANY_MARK.test(text);
}

/** Where the first mark that could hide a slash is, or -1. */
export function firstOpenMark(text: string): number {
  return text.search(OPEN_MARKS);
}

export function replaceMarks(text: string, replacement: string): string {
  return text.replace(OPEN_MARKS, replacement).replaceAll(FRESH, replacement);
}

/** For people: each unknown part shows as an ellipsis. */
export function shown(text: string): string {
  return replaceMarks(text, "…");
}

/** The result of some processing of these texts: unknown, but with the same origin. */
export function derivedFrom(...texts: (string | undefined)[]): string {
  return [FETCHED, HISTORY].find((mark) => texts.some((text) => text?.includes(mark))) ?? UNKNOWN;
}

/** The same, for processing that leaves a secret readable. */
export function reworked(...texts: (string | undefined)[]): string {
  return derivedFrom(...texts) + secretMarksIn(...texts);
}

/** Whether the text is nothing but fetched content, as opposed to known code that quotes some. */
export function isFetchedCode(code: string): boolean {
  return code.trimStart().startsWith(FETCHED);
}
