// Reading a file of lines that grows, and finding one's place in it again after its start has been cut off.
import { shortHash } from "../../core/lib/text.ts";
import { unlessMissing } from "./files.ts";

const CHUNK_BYTES = 64 * 1024;
const NEWLINE = 10;

export interface Line {
  text: string;
  /** Byte offsets. `end` is past the newline. */
  start: number;
  end: number;
  /** It is the last, and lacks its newline, so it may still be being written. */
  unfinished?: true;
}

interface Reading {
  /** Gives an unfinished line too. */
  toEnd?: boolean;
  /** A longer line is given with no text. */
  maxLineBytes?: number;
  chunkBytes?: number;
}

/** Undefined when the file is not there. */
function openLines(path: string): Deno.FsFile | undefined {
  return unlessMissing(() => {
    // A pipe or a device would block for ever.
    if (!Deno.statSync(path).isFile) throw new Error(`${path} is not a regular file`);
    return Deno.openSync(path);
  });
}

/** What `read` gives from the open file. Nothing when the file is not there. */
export function* fromFile<Item>(path: string, read: (file: Deno.FsFile) => Iterable<Item>): Generator<Item> {
  const file = openLines(path);
  if (!file) return;
  try {
    yield* read(file);
  } finally {
    file.close();
  }
}

/** The part of `buffer` that was filled, which is all of it unless the file ends first. */
export function readAt(file: Deno.FsFile, start: number, buffer: Uint8Array): Uint8Array {
  file.seekSync(start, Deno.SeekMode.Start);
  let filled = 0;
  while (filled < buffer.length) {
    const count = file.readSync(buffer.subarray(filled));
    if (!count) break;
    filled += count;
  }
  return buffer.subarray(0, filled);
}

export function startsLine(file: Deno.FsFile, offset: number): boolean {
  return offset === 0 || readAt(file, offset - 1, new Uint8Array(1))[0] === NEWLINE;
}

export function* linesFrom(file: Deno.FsFile, start: number, reading: Reading = {}): Generator<Line> {
  const { toEnd = false, maxLineBytes = Infinity, chunkBytes = CHUNK_BYTES } = reading;
  const decoder = new TextDecoder();
  let buffer = new Uint8Array(chunkBytes);
  // `position` runs ahead of `start` while a line that is too long is passed over.
  for (let position = start;;) {
    const chunk = readAt(file, position, buffer);
    const last = chunk.lastIndexOf(NEWLINE);
    if (last >= 0) {
      const whole = decoder.decode(chunk.subarray(0, last));
      const oneBytePerChar = whole.length === last;
      let at = 0;
      for (const text of whole.split("\n")) {
        at = (oneBytePerChar ? at + text.length : chunk.indexOf(NEWLINE, at)) + 1;
        yield { text: start < position ? "" : text, start, end: position + at };
        start = position + at;
      }
      position = start;
    } else if (chunk.length < buffer.length) {
      const end = position + chunk.length;
      if (toEnd && end > start) {
        yield { text: start < position ? "" : decoder.decode(chunk), start, end, unfinished: true };
      }
      return;
    } else if (buffer.length < maxLineBytes) buffer = new Uint8Array(buffer.length * 2);
    else position += chunk.length;
  }
}

/** Lines from the end, so that the cost does not grow with the file. */
export function linesBackwards(path: string): Generator<string> {
  return fromFile(path, function* (file) {
    const decoder = new TextDecoder();
    for (let end = file.statSync().size, size = CHUNK_BYTES; end > 0;) {
      const start = Math.max(0, end - size);
      const chunk = readAt(file, start, new Uint8Array(end - start));
      // From the middle of the file, the first line is only part of one.
      const cut = start === 0 ? 0 : chunk.indexOf(NEWLINE);
      // Doubling keeps one very long line linear.
      size = cut < 0 ? size * 2 : CHUNK_BYTES;
      if (cut < 0) continue;
      yield* decoder.decode(chunk.subarray(cut)).split("\n").filter(Boolean).reverse();
      end = start + cut;
    }
  });
}

export function lineAt(file: Deno.FsFile, start: number): Line | undefined {
  return linesFrom(file, start, { chunkBytes: 1024 }).next().value;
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

export function linesOfFile(path: string, after = ""): Generator<Line> {
  return fromFile(path, (file) => linesFrom(file, findMarked(file, after)?.end ?? 0));
}

/** The last `count` whole lines. */
export function lastLines(path: string, count: number): Generator<Line> {
  return fromFile(path, (file) => {
    for (let size = CHUNK_BYTES;; size *= 4) {
      const start = Math.max(0, file.statSync().size - size);
      const lines = [...linesFrom(file, start)].slice(start > 0 ? 1 : 0);
      if (start === 0 || lines.length >= count) return lines.slice(-count);
    }
  });
}
