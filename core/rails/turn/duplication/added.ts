// The windows that a turn added: those that the changed files, taken together, hold more often than they did.
import type { Change } from "../../../undo/snapshots.ts";
import type { TurnFacts } from "../../stop-rail.ts";
import { revisionsOf } from "../revisions.ts";
import { type Line, significantLines } from "./lines.ts";
import { type Window, windowsOf } from "./windows.ts";

export interface AddedWindow extends Window {
  texts: string[];
}

const MAX_WINDOWS = 100_000;

function bump(counts: Map<string, number>, key: string, by: number): void {
  counts.set(key, (counts.get(key) ?? 0) + by);
}

function gainedBy(path: string, before: Line[], after: Line[], size: number): AddedWindow[] {
  const shared = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shared && before[head]!.text === after[head]!.text) head++;
  while (head + tail < shared && before.at(-1 - tail)!.text === after.at(-1 - tail)!.text) tail++;

  const growth = new Map<string, number>();
  const windows = [...windowsOf(path, after, size)];
  for (const { key } of windows) bump(growth, key, 1);
  for (const { key } of windowsOf(path, before, size)) bump(growth, key, -1);
  return windows
    .filter(({ key, index }) => growth.get(key)! > 0 && index + size > head && index < after.length - tail)
    .map((window) => ({ ...window, texts: after.slice(window.index, window.index + size).map(({ text }) => text) }))
    // One line said many times is a list, and there is nothing in it to share.
    .filter(({ texts }) => new Set(texts).size * 2 > size);
}

/** `unchecked` names the files past the cap on what is held in memory. */
export async function addedWindows(
  facts: TurnFacts,
  changes: readonly Change[],
  size: number,
): Promise<{ added: AddedWindow[]; unchecked: string[] }> {
  const gained: AddedWindow[] = [];
  const unchecked: string[] = [];
  for await (const { path, before, after } of revisionsOf(facts, changes, "duplication")) {
    if (after === "") continue;
    if (gained.length >= MAX_WINDOWS) unchecked.push(path);
    else {
      const windows = gainedBy(path, significantLines(path, before), significantLines(path, after), size);
      for (const window of windows) gained.push(window);
    }
  }
  if (gained.length === 0) return { added: [], unchecked };

  // What one file gained, another may have lost. Lines are counted too, so that one edit which makes two old
  // blocks equal is not taken for a copy.
  const lineGrowth = new Map<string, number>();
  for (const { texts } of gained) for (const text of texts) lineGrowth.set(text, 0);
  const windowGrowth = new Map(gained.map(({ key }) => [key, 0]));
  for await (const { path, before, after } of revisionsOf(facts, changes, "duplication")) {
    for (const [source, by] of [[before, -1], [after, 1]] as const) {
      const lines = significantLines(path, source);
      for (const { text } of lines) if (lineGrowth.has(text)) bump(lineGrowth, text, by);
      for (const { key } of windowsOf(path, lines, size, lineGrowth)) bump(windowGrowth, key, by);
    }
  }
  const added = gained.filter(({ key, texts }) =>
    windowGrowth.get(key)! > 0 && texts.every((text) => lineGrowth.get(text)! > 0)
  );
  return { added, unchecked };
}
