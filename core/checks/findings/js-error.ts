// A JavaScript error as runtimes and test runners print it: the message, an excerpt of source, then the stack.
import { before, matches } from "./sections.ts";
import { ownSite, siteOf } from "./sites.ts";
import type { Failure, Place, Site } from "./types.ts";

const FRAME = /^\s*(?:at|❯) (?:async )?(\S.*)$/;
const FRAME_END = /(?::\d{1,9}|\))(?: \{)?$/;
const NUMBERED_SOURCE = /^\s*(?:> {1,6})?\d{1,9} {0,2}\|(.*)$/;
const POINTER = /^[\s|]*[\^~]+$|^\s*\|$/;

export const THROWN = /^(?:Uncaught )?[\w.$]{0,80}(?:Error|Exception)(?: \[\w{1,60}\])?(?::|$)/;

function isFrame(line: string): boolean {
  return FRAME.test(line) && FRAME_END.test(line);
}

function frameOf(line: string): Site | undefined {
  const text = FRAME.exec(line)![1]!.replace(/ \{$/, "");
  if (text.endsWith(")")) return siteOf(text.slice(text.indexOf(" (") + 2, -1));
  // Vitest puts the function's name ahead of the path, with no brackets.
  return siteOf(line.includes("❯") ? text.replace(/^[\w$.<>]{1,200} /, "") : text);
}

/** The source line that a row of carets points at. */
export function pointedSource(lines: readonly string[]): string[] {
  const at = lines.findIndex((line) => POINTER.test(line) && !line.endsWith("|"));
  const line = lines[at - 1];
  return line ? [(NUMBERED_SOURCE.exec(line)?.[1] ?? line).trim()] : [];
}

/** `origins` say where the test is, for when no frame is the user's. */
export function jsError(lines: readonly string[], place: Place, ...origins: (Site | undefined)[]): Failure {
  const stack = lines.findIndex(isFrame);
  const text = lines.slice(0, stack < 0 ? undefined : stack).filter((line, at) => {
    const isSource = at > 0 && POINTER.test(lines[at + 1] ?? "") && !lines[at + 1]!.endsWith("|");
    return !isSource && !POINTER.test(line) && !NUMBERED_SOURCE.test(line);
  });
  const site = ownSite([...lines.filter(isFrame).map(frameOf), ...origins], place);
  return { site, testFile: ownSite(origins, place)?.file, text, notes: pointedSource(lines) };
}

/** The last uncaught error that Node printed. It names a syntax error's place above the message, not in the stack. */
export function nodeCrash(lines: readonly string[], place: Place, origin?: Site): Failure | undefined {
  const at = lines.findLastIndex((line) => THROWN.test(line));
  if (at < 0) return undefined;
  const above = lines.slice(Math.max(0, at - 4), at);
  const source = pointedSource(above);
  const pointed = source.length ? above.map(siteOf).find(Boolean) : undefined;
  const importer = matches([lines[at]!], / imported from (\S.*)$/s).map(([, file]) => ({ file: file! }));
  const error = jsError(before(lines.slice(at), /^Node\.js v/), place, ...importer, origin);
  const own = ownSite([pointed], place);
  return own ? { ...error, site: own, notes: source } : error;
}
