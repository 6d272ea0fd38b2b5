// Reading a file of lines forwards, and finding one's place in it again after its start has been cut off.
import { shortHash } from "../../core/lib/text.ts";
import { isMissing } from "./files.ts";

const CHUNK_BYTES = 64 * 1024;
const NEWLINE = 10;

export interface Line {
  text: string;
  /** Byte offsets. `end` is past the newline. */
  start: number;
  end: number;
}

/** Undefined when the file is not there. */
export function openLines(path: string): Deno.FsFile | undefined {
  try {
    // A pipe or a device would block for ever.
    if (!Deno.statSync(path).isFile) throw new Error(`${path} is not a regular file`);
    return Deno.openSync(path);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

/** Whole lines only: one that lacks its newline may still be being written. */
export function* linesFrom(file: Deno.FsFile, start: number, chunkBytes = CHUNK_BYTES): Generator<Line> {
  const decoder = new TextDecoder();
  for (let buffer = new Uint8Array(chunkBytes);;) {
    file.seekSync(start, Deno.SeekMode.Start);
    let filled = 0;
    for (let count; filled < buffer.length && (count = file.readSync(buffer.subarray(filled)));) filled += count;
    const last = buffer.subarray(0, filled).lastIndexOf(NEWLINE);
    if (last < 0) {
      if (filled < buffer.length) return;
      buffer = new Uint8Array(buffer.length * 2);
      continue;
    }
    const whole = decoder.decode(buffer.subarray(0, last));
    const oneBytePerChar = whole.length === last;
    let at = 0;
    for (const text of whole.split("\n")) {
      const next = (oneBytePerChar ? at + text.length : buffer.indexOf(NEWLINE, at)) + 1;
      yield { text, start: start + at, end: start + next };
      at = next;
    }
    start += at;
  }
}

export function lineAt(file: Deno.FsFile, start: number): Line | undefined {
  return linesFrom(file, start, 1024).next().value;
}

/** Names a line by where it was and what it held. */
export function markOf({ start, text }: Line): string {
  return `${start}:${shortHash(text)}`;
}

/** The marked line, if it is still where it was. */
export function lineStillAt(file: Deno.FsFile, mark: string): Line | undefined {
  const start = Number(/^(\d{1,15}):/.exec(mark)?.[1] ?? NaN);
  const line = start < file.statSync().size ? lineAt(file, start) : undefined;
  return line && markOf(line) === mark ? line : undefined;
}

/** The marked line, wherever pruning has moved it. If it is gone, all that is left came after it. */
export function findMarked(file: Deno.FsFile, mark: string): Line | undefined {
  const unmoved = lineStillAt(file, mark);
  const hash = mark.split(":")[1];
  if (unmoved || !hash) return unmoved;
  for (const line of linesFrom(file, 0)) if (shortHash(line.text) === hash) return line;
}

export function* linesOfFile(path: string, after = ""): Generator<Line> {
  const file = openLines(path);
  if (!file) return;
  try {
    yield* linesFrom(file, findMarked(file, after)?.end ?? 0);
  } finally {
    file.close();
  }
}
