// The end of a file of lines, and then whatever is added to it.
import { type Line, linesFrom, linesOfFile, markOf, openLines } from "./lines.ts";

const FIRST_LOOK_BYTES = 64 * 1024;

export class LineTail {
  private mark = "";

  constructor(private readonly path: string) {}

  last(count: number): string[] {
    const file = openLines(this.path);
    if (!file) return [];
    try {
      for (let look = FIRST_LOOK_BYTES;; look *= 4) {
        const start = Math.max(0, file.statSync().size - look);
        // From the middle of the file, the first line is only part of one.
        const lines = [...linesFrom(file, start)].slice(start > 0 ? 1 : 0);
        if (start === 0 || lines.length >= count) return this.take(lines.slice(-count));
      }
    } finally {
      file.close();
    }
  }

  next(): string[] {
    return this.take([...linesOfFile(this.path, this.mark)]);
  }

  private take(lines: Line[]): string[] {
    if (lines.length > 0) this.mark = markOf(lines.at(-1)!);
    return lines.map(({ text }) => text);
  }
}
