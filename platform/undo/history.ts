// The trees that must stay: undo points, and those that a running turn may still compare with.
import { type RecentTree, type Seen, withPoint, withRecent } from "../../core/undo/retention.ts";
import type { Point } from "../../core/undo/snapshots.ts";
import { modifiedAt, stamp } from "../os/files.ts";
import { headOf } from "../os/git.ts";
import { Store } from "../os/store.ts";
import type { SnapshotStore } from "./snapshot-store.ts";
import { stateIn } from "./state.ts";

/** Newest first. Their paths start at `root`. */
export function pointsIn(directory: string): Store<{ root: string; points: Point[] }> {
  return new Store(`${directory}/points.json`, () => ({ root: "", points: [] as Point[] }));
}

export function recentIn(directory: string): Store<{ trees: RecentTree[] }> {
  return new Store(`${directory}/recent.json`, () => ({ trees: [] as RecentTree[] }));
}

export function pinnedIn(directory: string): Store<{ trees: string[] }> {
  return new Store(`${directory}/pinned.json`, () => ({ trees: [] as string[] }));
}

/** For the latest capture's tree. */
export function addPoint(directory: string, root: string, made: Omit<Point, "at" | "head" | "modes">): void {
  const point = { ...made, at: Date.now(), head: headOf(root), modes: stateIn(directory).read().modes };
  pointsIn(directory).update((stored) => {
    // A point of another work tree would be restored to the wrong place.
    stored.points = withPoint(stored.root === root ? stored.points : [], point);
    stored.root = root;
  });
}

/** The tree of the latest capture. `earlier` is set for one that has come back. */
function latestIn(directory: string): Store<{ tree: string; head?: string; earlier?: Seen }> {
  return new Store(`${directory}/latest.json`, () => ({ tree: "" }));
}

function seenBefore(directory: string, tree: string): Seen | undefined {
  return recentIn(directory).read().trees.find((kept) => kept.tree === tree)?.seen;
}

/** A tree that comes back, as with `git stash`, keeps its earlier time: ignored files may have been built in between. */
export function noteSeen({ directory, root }: SnapshotStore, tree: string, at: number): void {
  const [latest, head] = [latestIn(directory).read(), headOf(root)];
  if (latest.tree !== tree || latest.head !== head) {
    const earlier = latest.tree === tree ? latest.earlier : seenBefore(directory, tree);
    latestIn(directory).update((stored) => Object.assign(stored, { tree, head, earlier }));
  }
  // As a file's date, so that an idle capture leaves the store as it is.
  stamp(`${directory}.seen`, at);
}

/** An ignored file that is newer than this may have been made from other code than the snapshot's. */
export function lastSeen({ directory }: SnapshotStore, tree: string): Seen | undefined {
  const latest = latestIn(directory).read();
  if (latest.tree !== tree) return seenBefore(directory, tree);
  return latest.earlier ?? { at: modifiedAt(`${directory}.seen`) ?? 0, head: latest.head };
}

export function keepRecent(store: SnapshotStore, tree: string, seen = lastSeen(store, tree)): void {
  recentIn(store.directory).update((stored) => stored.trees = withRecent(stored.trees, { tree, at: Date.now(), seen }));
}
