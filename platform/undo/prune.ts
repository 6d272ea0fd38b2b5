// Bounds the disk that snapshots use. The slow part is left to a `git gc` that nobody waits for.
import { dirname } from "../../core/lib/paths.ts";
import { isAbandoned, keptPoints, keptRecent } from "../../core/undo/retention.ts";
import { listNames, lstat, remove, writeAtomic } from "../os/files.ts";
import { startDetached } from "../os/programs.ts";
import { pointsIn, recentIn } from "./history.ts";
import { storedTrees } from "./objects.ts";
import { snapshotDirectory, type SnapshotStore } from "./snapshot-store.ts";

function objectFiles(store: SnapshotStore): string[] {
  const folders = listNames(store.path("objects")).map((name) => store.path(`objects/${name}`));
  return folders.flatMap((folder) => listNames(folder).map((name) => `${folder}/${name}`));
}

export function storeBytes(store: SnapshotStore): number {
  return objectFiles(store).reduce((sum, file) => sum + (lstat(file)?.size ?? 0), 0);
}

/** A power cut leaves these, and git never writes an object again while its file exists. */
export function removeEmptyObjects(store: SnapshotStore): void {
  for (const file of objectFiles(store)) if (lstat(file)?.size === 0) remove(file);
}

/** A project that is never opened again cannot prune itself. One at a time keeps this quick. */
function removeAbandoned({ directory }: SnapshotStore, now: number): void {
  const projects = dirname(dirname(directory));
  const stores = listNames(projects).map((name) => snapshotDirectory(`${projects}/${name}`));
  const abandoned = [`${directory}.damaged`, ...stores.flatMap((store) => [store, `${store}.damaged`])]
    .find((store) => isAbandoned(lstat(`${store}/state.json`)?.mtime?.getTime() ?? now, now));
  if (abandoned !== undefined && abandoned !== directory) remove(abandoned, { recursive: true });
}

export function isCollecting(store: SnapshotStore): boolean {
  return lstat(store.path("gc.pid")) !== undefined;
}

/** The caller holds the lock. */
export async function prune(store: SnapshotStore, present: string): Promise<void> {
  const [now, bytes] = [Date.now(), storeBytes(store)];
  const points = pointsIn(store.directory).update((stored) => stored.points = keptPoints(stored.points, now, bytes));
  const recent = recentIn(store.directory).update((stored) => stored.trees = keptRecent(stored.trees, now, bytes));
  // One ref to a lost tree would fail every collection.
  const kept = await storedTrees(store, [
    present,
    ...points.flatMap(({ tree, held }) => [tree, held?.tree ?? "", held?.written ?? ""]),
    ...recent.map(({ tree }) => tree),
  ]);
  writeAtomic(store.path("packed-refs"), kept.sort().map((tree) => `${tree} refs/kept/${tree}\n`).join(""));
  removeAbandoned(store, now);

  // The grace period covers what captures write while it runs.
  const args = ["gc", "--quiet", "--prune=1.hour.ago"];
  startDetached("git", { args, cwd: store.directory, clearEnv: true, env: store.env });
}
