// Following JSON-lines files that another program appends to.
import type { Bookmark } from "../../core/records/cost/meter.ts";
import { listNames, unlessMissing } from "./files.ts";
import { fromFile, linesFrom, startsLine } from "./lines.ts";

/** A longer line is a picture or a tool's output, and is passed over. */
const MAX_LINE_BYTES = 16 * 1024 * 1024;

export function jsonLinesUnder(folder: string, depth = 3): string[] {
  return listNames(folder).sort().flatMap((name) => {
    if (name.endsWith(".jsonl")) return [`${folder}/${name}`];
    return depth > 1 && !name.endsWith(".json") ? jsonLinesUnder(`${folder}/${name}`, depth - 1) : [];
  });
}

function stampOf({ size, mtime, ino }: Deno.FileInfo): string {
  return `${ino} ${size} ${mtime?.getTime()}`;
}

export function hasChanged(path: string, bookmark: Bookmark | undefined): boolean {
  const info = unlessMissing(() => Deno.statSync(path));
  return info?.isFile === true && stampOf(info) !== bookmark?.stamp;
}

/**
 * The lines past `bookmark`, which is moved along. A last line with no newline is given too, and again the next time.
 * A file that was replaced or cut is read from its start.
 */
export function linesAfter(path: string, bookmark: Bookmark): Generator<string> {
  return fromFile(path, function* (file) {
    const info = file.statSync();
    if (info.ino !== bookmark.inode || !startsLine(file, bookmark.offset)) bookmark.offset = 0;
    Object.assign(bookmark, { inode: info.ino, stamp: stampOf(info) });
    for (const line of linesFrom(file, bookmark.offset, { toEnd: true, maxLineBytes: MAX_LINE_BYTES })) {
      if (line.text) yield line.text;
      if (!line.unfinished) bookmark.offset = line.end;
    }
  });
}
