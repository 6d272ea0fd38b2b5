// Bounds the disk that a repository's snapshots use. The slow part is left to a `git gc` that nobody waits for.
import { HOUR_MS } from "../../core/lib/time.ts";
import { keptPoints, keptRecent } from "../../core/undo/retention.ts";
import { listNames, lstat, modifiedAt, remove, writeAtomic } from "../os/files.ts";
import { startDetached } from "../os/programs.ts";
import { pinnedIn, pointsIn, recentIn } from "./history.ts";
import { storedTrees } from "./objects.ts";
import { loanIn, type SnapshotStore } from "./snapshot-store.ts";
import { stateIn } from "./state.ts";
import { isOrphan, isSpent, membersOf, objectFiles, removeUnwanted, storeBytes } from "./stores.ts";

/** A power cut leaves these, and git never writes an object again while its file exists. */
export function removeEmptyObjects({ home }: SnapshotStore): void {
  // One that is being written, for another worktree, has a temporary name.
  for (const file of objectFiles(home)) if (!/\/tmp_[^/]*$/.test(file) && lstat(file)?.size === 0) remove(file);
}

export function isCollecting({ home }: SnapshotStore): boolean {
  return lstat(`${home}/gc.pid`) !== undefined;
}

/** Shortens one worktree's history, and returns the trees that it still needs. */
function shorten(directory: string, now: number, bytes: number): string[] {
  const points = pointsIn(directory).update((stored) => stored.points = keptPoints(stored.points, now, bytes));
  const recent = recentIn(directory).update((stored) => stored.trees = keptRecent(stored.trees, now, bytes));
  const state = stateIn(directory).read();
  const tables = [state.modes, ...points.flatMap(({ modes, held }) => [modes, held?.modes])];
  for (const name of listNames(`${directory}/modes`)) {
    const file = `${directory}/modes/${name}`;
    if (!tables.includes(name.replace(".json", "")) && now - (modifiedAt(file) ?? now) > HOUR_MS) remove(file);
  }
  const beside = points.flatMap(({ held }) => [held?.tree ?? "", held?.written ?? ""]);
  const dated = [...points, ...recent].map(({ tree }) => tree);
  return [state.tree, loanIn(directory).read().tree, ...dated, ...beside, ...pinnedIn(directory).read().trees];
}

/** The caller holds the lock, and has saved the state. */
export async function prune(store: SnapshotStore): Promise<void> {
  const [now, bytes, { home }] = [Date.now(), storeBytes(store), store];
  for (const directory of membersOf(home).filter((one) => one !== home && isOrphan(one))) {
    remove(isSpent(directory, now) ? directory : `${directory}/index`, { recursive: true });
  }
  // One ref to a lost tree would fail every collection.
  const kept = await storedTrees(store, membersOf(home).flatMap((directory) => shorten(directory, now, bytes)));
  writeAtomic(`${home}/packed-refs`, kept.sort().map((tree) => `${tree} refs/kept/${tree}\n`).join(""));
  removeUnwanted(store);

  // The grace period covers what captures write while it runs. With a lender in sight, it would drop our copies.
  const args = ["gc", "--quiet", "--prune=1.hour.ago"];
  startDetached("git", { args, cwd: home, clearEnv: true, env: { ...store.env({ own: true }), GIT_DIR: home } });
}
