// A snapshot made from two others. It never was the work tree.
import { keepRecent, lastSeen } from "./history.ts";
import { listEntries, writeTree } from "./objects.ts";
import type { SnapshotStore } from "./snapshot-store.ts";

/** `tree`, with these files as they are in `source`. */
export function graft(store: SnapshotStore, tree: string, paths: readonly string[], source: string): Promise<string> {
  return store.locked(async () => {
    const wanted = new Set(paths);
    const [base, other] = [await listEntries(store, tree), await listEntries(store, source)];
    const grafted = await writeTree(store, [
      ...base.filter(({ path }) => !wanted.has(path)),
      ...other.filter(({ path }) => wanted.has(path)),
    ]);
    keepRecent(store, grafted, lastSeen(store, grafted) ?? lastSeen(store, tree));
    return grafted;
  });
}
