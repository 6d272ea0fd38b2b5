// Reads both sides of a turn's changes, a batch at a time.
import { listed } from "../../lib/text.ts";
import type { Change } from "../../undo/snapshots.ts";
import type { TurnFacts } from "../stop-rail.ts";

const BATCH = 250;

export function* batches<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let at = 0; at < items.length; at += BATCH) yield items.slice(at, at + BATCH);
}

/** A side on which the file does not exist is empty. A file that cannot be read is left out, and the user is told. */
export async function* revisionsOf(
  facts: TurnFacts,
  changes: readonly Change[],
  rail: string,
): AsyncGenerator<{ path: string; before: string; after: string }> {
  const unread: string[] = [];
  for (const batch of batches(changes)) {
    const except = (skipped: Change["status"]): string[] =>
      batch.filter(({ status }) => status !== skipped).map(({ path }) => path);
    const [old, current] = [await facts.before(except("added")), await facts.after(except("deleted"))];
    for (const { path, status } of batch) {
      const before = status === "added" ? "" : old.get(path);
      const after = status === "deleted" ? "" : current.get(path);
      if (before !== undefined && after !== undefined) yield { path, before, after };
      else if (status !== "deleted") unread.push(path);
    }
  }
  if (unread.length > 0) facts.warn(`the ${rail} rail did not check ${listed(unread)}: over 1 MB, or not text.`);
}
