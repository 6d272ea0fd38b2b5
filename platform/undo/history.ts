// The trees that must stay: undo points, and those that a running turn may still compare with.
import { type RecentTree, type Seen, withPoint, withRecent } from "../../core/undo/retention.ts";
import type { Mark, Point } from "../../core/undo/snapshots.ts";
import { headOf } from "../os/git.ts";
import { Store } from "../os/store.ts";
import type { SnapshotStore } from "./snapshot-store.ts";

/** Newest first. Their paths start at `root`. */
export function pointsIn(directory: string): Store<{ root: string; points: Point[] }> {
  return new Store(`${directory}/points.json`, () => ({ root: "", points: [] as Point[] }));
}

export function recentIn(directory: string): Store<{ trees: RecentTree[] }> {
  return new Store(`${directory}/recent.json`, () => ({ trees: [] as RecentTree[] }));
}

export function addPoint(directory: string, root: string, tree: string, { reason, label }: Mark): void {
  const point = { tree, reason, label, at: Date.now(), head: headOf(root) };
  pointsIn(directory).update((stored) => {
    // A point of another work tree would be restored to the wrong place.
    stored.points = withPoint(stored.root === root ? stored.points : [], point);
    stored.root = root;
  });
}

function latestIn(directory: string): Store<{ tree: string; seen: Seen; isBack: boolean }> {
  return new Store(`${directory}/seen.json`, () => ({ tree: "", seen: { at: 0 } as Seen, isBack: false as boolean }));
}

/** A tree that comes back, as with `git stash`, keeps its earlier time: ignored files may have been built in between. */
export function noteSeen({ directory, root }: SnapshotStore, tree: string, at: number): void {
  latestIn(directory).update((stored) => {
    if (stored.tree !== tree) {
      const earlier = recentIn(directory).read().trees.find((kept) => kept.tree === tree)?.seen;
      Object.assign(stored, { tree, seen: earlier, isBack: earlier !== undefined });
    }
    if (!stored.isBack) stored.seen = { at, head: headOf(root) };
  });
}

/** An ignored file that is newer than this may have been made from other code than the snapshot's. */
export function lastSeen({ directory }: SnapshotStore, tree: string): Seen | undefined {
  const latest = latestIn(directory).read();
  return (latest.tree === tree ? latest : recentIn(directory).read().trees.find((kept) => kept.tree === tree))?.seen;
}

export function keepRecent(store: SnapshotStore, tree: string, seen = lastSeen(store, tree)): void {
  recentIn(store.directory).update((stored) => stored.trees = withRecent(stored.trees, { tree, at: Date.now(), seen }));
}
