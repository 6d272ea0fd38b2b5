// Following JSON-lines files that another program appends to.
import type { Bookmark } from "../../core/records/cost/meter.ts";
import { isMissing, listNames } from "./files.ts";

const CHUNK_BYTES = 256 * 1024;
/** A longer line is a picture or a tool's output, and is passed over. */
const MAX_LINE_BYTES = 16 * 1024 * 1024;
const NEWLINE = 10;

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
  try {
    const info = Deno.statSync(path);
    return info.isFile && stampOf(info) !== bookmark?.stamp;
  } catch (error) {
    if (isMissing(error)) return false;
    throw error;
  }
}

function followsNewline(file: Deno.FsFile, offset: number): boolean {
  const byte = new Uint8Array(1);
  file.seekSync(Math.max(0, offset - 1), Deno.SeekMode.Start);
  return file.readSync(byte) === 1 && byte[0] === NEWLINE;
}

/**
 * The lines past `bookmark`, which is moved along. A last line with no newline is given too, and again the next time.
 * A file that was replaced or cut is read from its start.
 */
export function* linesAfter(path: string, bookmark: Bookmark): Generator<string> {
  const file = Deno.openSync(path);
  try {
    const info = file.statSync();
    if (info.ino !== bookmark.inode || !followsNewline(file, bookmark.offset)) bookmark.offset = 0;
    Object.assign(bookmark, { inode: info.ino, stamp: stampOf(info) });
    const decoder = new TextDecoder();
    const buffer = new Uint8Array(CHUNK_BYTES);
    let partial = "";
    let position = file.seekSync(bookmark.offset, Deno.SeekMode.Start);
    for (let count; (count = file.readSync(buffer)); position += count) {
      const chunk = buffer.subarray(0, count);
      for (let start = 0; start < count;) {
        const end = chunk.indexOf(NEWLINE, start);
        const tooLong = position + start - bookmark.offset > MAX_LINE_BYTES;
        const piece = decoder.decode(chunk.subarray(start, end < 0 ? count : end), { stream: end < 0 });
        partial = tooLong ? "" : partial + piece;
        if (end < 0) break;
        if (partial) yield partial;
        partial = "";
        start = end + 1;
        bookmark.offset = position + start;
      }
    }
    if (partial) yield partial;
  } finally {
    file.close();
  }
}
