// Removes lines from a file of records while hooks go on appending to it.
import { kindOf, remove, stagedName, withFile, writeAll } from "../os/files.ts";
import { findMarked, type Line, lineAt, linesFrom } from "../os/lines.ts";
import { withRecordFile } from "./records.ts";

const BATCH_CHARS = 64 * 1024;
/** A file over its cap is cut well below it, so that it is not rewritten at every look. */
const AFTER_CUT = 0.75;

type Keep = (line: Line) => boolean;

/** `plan` sees the locked file, and says which lines stay, or that all do. Returns how many went. */
export function rewriteLines(path: string, plan: (file: Deno.FsFile) => Keep | undefined): number {
  if (kindOf(path) !== "file") return 0;
  return withRecordFile(path, (file) => {
    const keep = plan(file);
    if (!keep) return 0;
    const staged = stagedName(path);
    let dropped = 0;
    try {
      withFile(staged, { createNew: true, write: true, mode: 0o600 }, (copy) => {
        let batch = "";
        for (const line of linesFrom(file, 0)) {
          if (keep(line)) batch += `${line.text}\n`;
          else dropped++;
          if (batch.length < BATCH_CHARS) continue;
          writeAll(copy, batch);
          batch = "";
        }
        writeAll(copy, batch);
      });
      if (dropped > 0) Deno.renameSync(staged, path);
    } finally {
      remove(staged);
    }
    return dropped;
  });
}

export interface TrimLimits {
  /** Lines dated before this go. */
  before: string;
  maxBytes: number;
  /** How far each reader has come. What one has not read stays, up to `maxBytes`. */
  marks?: string[];
  /** Looks at every line, even if the first is young enough. */
  thorough: boolean;
}

function timeOf({ text }: Line): string {
  return /"ts": ?"([^"]{1,40})"/.exec(text)?.[1] ?? "";
}

/** `unread` counts the lines that the cap took before a reader had them. */
export function trimRecords(path: string, limits: TrimLimits): { dropped: number; unread: number } {
  const { before, maxBytes, marks = [], thorough } = limits;
  let unread = 0;
  const dropped = rewriteLines(path, (file) => {
    const { size } = file.statSync();
    const excess = size > maxBytes ? size - maxBytes * AFTER_CUT : 0;
    const first = lineAt(file, 0);
    if (!first || !thorough && excess === 0 && timeOf(first) >= before) return undefined;
    const read = marks.map((mark) => findMarked(file, mark));
    const readTo = Math.min(size, ...read.map((line) => line?.end ?? 0));
    if (readTo === 0 && excess === 0) return undefined;
    let keptAny = false;
    return (line) => {
      if (line.start < excess) {
        if (line.end > readTo) unread++;
        return false;
      }
      // A reader finds its place by the last line that it read, so that line goes only when it is all there is.
      const isMark = read.some((marked) => marked?.start === line.start) && (keptAny || line.end < size);
      const stays = isMark || line.end > readTo || timeOf(line) >= before;
      keptAny ||= stays;
      return stays;
    };
  });
  return { dropped, unread };
}
