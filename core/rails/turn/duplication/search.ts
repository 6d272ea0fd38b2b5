// Streams the repository past the added windows, and joins the matches into runs.
import { join } from "../../../lib/paths.ts";
import type { TurnFacts } from "../../stop-rail.ts";
import { batches } from "../revisions.ts";
import type { AddedWindow } from "./added.ts";
import { significantLines } from "./lines.ts";
import { type Window, windowsOf } from "./windows.ts";

export interface Repeat {
  copy: Window;
  original: Window;
  /** In significant lines. */
  length: number;
}

function overlap(a: Window, b: Window, size: number): boolean {
  return a.path === b.path && Math.abs(a.index - b.index) < size;
}

function runsOf(added: readonly Window[], originals: ReadonlyMap<string, Window>, size: number): Repeat[] {
  const runs: Repeat[] = [];
  for (const copy of added) {
    const original = originals.get(copy.key)!;
    if (overlap(copy, original, size)) continue;
    const last = runs.at(-1);
    if (last?.copy.path !== copy.path || copy.index >= last.copy.index + last.length) {
      runs.push({ copy: { ...copy }, original: { ...original }, length: size });
      continue;
    }
    const next = last.length - size + 1;
    const continues = original.path === last.original.path && original.index === last.original.index + next;
    if (!continues || copy.index !== last.copy.index + next) continue;
    [last.copy.to, last.original.to] = [copy.to, original.to];
    last.length++;
  }
  return runs;
}

export async function findRepeats(
  facts: TurnFacts,
  added: readonly AddedWindow[],
  paths: readonly string[],
  size: number,
): Promise<{ repeats: Repeat[]; unread: string[] }> {
  const placeOf = ({ path, index }: Window): string => `${index}:${path}`;
  const places = new Set(added.map(placeOf));
  const texts = new Set<string>();
  // The first added window stands as the original, until one that was there before turns up.
  const originals = new Map<string, Window>();
  for (const window of added) {
    for (const text of window.texts) texts.add(text);
    if (!originals.has(window.key)) originals.set(window.key, window);
  }
  const wanted = new Set(originals.keys());
  const unread: string[] = [];
  for (const batch of batches(paths)) {
    const sources = await facts.after(batch);
    for (const path of batch) {
      const source = sources.get(path);
      // Git still lists a deleted file until that is staged.
      if (source === undefined && facts.modifiedAt(join(facts.root, path)) !== undefined) unread.push(path);
      for (const window of windowsOf(path, significantLines(path, source ?? ""), size, texts)) {
        if (!places.has(placeOf(window)) && wanted.delete(window.key)) originals.set(window.key, window);
      }
    }
  }
  return { repeats: runsOf(added, originals, size), unread };
}
