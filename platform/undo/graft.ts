// A snapshot made from two others. It never was the work tree.
import { joinFields } from "../../core/undo/names.ts";
import { keepRecent, lastSeen } from "./history.ts";
import { listEntries } from "./objects.ts";
import type { SnapshotStore } from "./snapshot-store.ts";

/** `tree`, with these files as they are in `source`. */
export function graft(store: SnapshotStore, tree: string, paths: readonly string[], source: string): Promise<string> {
  return store.locked(() =>
    store.withScratch(async (index) => {
      const wanted = new Set(paths);
      const [base, other] = [await listEntries(store, tree), await listEntries(store, source)];
      // A later entry displaces an earlier one that is in its way, as a file is where a folder must go.
      const entries = [
        ...base.filter(({ path }) => !wanted.has(path)),
        ...other.filter(({ path }) => wanted.has(path)),
      ];
      const input = joinFields(entries.map(({ mode, id, path }) => `${mode} ${id}\t${path}`));
      await store.git(["update-index", "-z", "--index-info"], { index, input });
      const grafted = await store.line(["write-tree"], { index });
      keepRecent(store, grafted, lastSeen(store, grafted) ?? lastSeen(store, tree));
      return grafted;
    })
  );
}
