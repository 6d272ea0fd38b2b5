// A window is `size` significant lines in a row. Two runs are equal where their windows are.
import { shortHash } from "../../../lib/text.ts";
import type { Line } from "./lines.ts";

export interface Window {
  key: string;
  path: string;
  /** Of its first line, among the file's significant ones. */
  index: number;
  from: number;
  to: number;
}

/** With `among`, only the windows made of those lines: most of a repository is then never hashed. */
export function* windowsOf(
  path: string,
  lines: readonly Line[],
  size: number,
  among?: { has(text: string): boolean },
): Generator<Window> {
  for (let last = 0, streak = 0; last < lines.length; last++) {
    streak = !among || among.has(lines[last]!.text) ? streak + 1 : 0;
    if (streak < size) continue;
    const index = last - size + 1;
    const text = lines.slice(index, last + 1).map(({ text, gap }, at) => at === 0 ? text : `${gap}\n${text}`).join(
      "\n",
    );
    yield { key: shortHash(text), path, index, from: lines[index]!.number, to: lines[last]!.number };
  }
}
