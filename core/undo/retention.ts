// What is kept, and when the rest is cleared away.
import { DAY_MS, HOUR_MS } from "../lib/time.ts";
import { idOf, type Point } from "./snapshots.ts";

export const MEGABYTE = 1024 * 1024;

export const LIMITS = {
  fileBytes: 20 * MEGABYTE,
  /** What one point holds beside its snapshot. */
  heldBytes: 100 * MEGABYTE,
  heldFiles: 5000,
  points: 100,
  pointDays: 14,
  /** Above this, history is shortened. */
  storeBytes: 1024 * MEGABYTE,
  /** Above this, only small files are stored. */
  fullBytes: 2048 * MEGABYTE,
  smallFileBytes: 64 * 1024,
  abandonedDays: 30,
  /** For all the stores on a machine. */
  machineBytes: 5120 * MEGABYTE,
} as const;

const FEWEST_POINTS = 3;
const MOST_RECENT_TREES = 2000;

/** A moment at which the work tree was known to match a snapshot, and the commit that was checked out. */
export interface Seen {
  at: number;
  head?: string;
}

/** A tree that was the present one until `at`, and may be a running turn's baseline. */
export interface RecentTree {
  tree: string;
  at: number;
  seen?: Seen;
}

/** What has happened since the store was last pruned. */
export interface Growth {
  prunedAt: number;
  trees: number;
  bytes: number;
}

export function isPruneDue({ prunedAt, trees, bytes }: Growth, now: number): boolean {
  return Math.abs(now - prunedAt) > DAY_MS || trees >= 200 || bytes >= LIMITS.storeBytes / 4;
}

/** Newest first, one for each id. */
export function withPoint(points: readonly Point[], point: Point): Point[] {
  return [point, ...points.filter((other) => idOf(other) !== idOf(point))].slice(0, LIMITS.points);
}

export function withRecent(trees: readonly RecentTree[], recent: RecentTree): RecentTree[] {
  return [recent, ...trees.filter(({ tree }) => tree !== recent.tree)].slice(0, MOST_RECENT_TREES);
}

/** Points share content, so none has a size of its own: a store that is too big loses its older half each time. */
export function keptPoints(points: readonly Point[], now: number, storeBytes: number): Point[] {
  const young = points.filter(({ at }) => now - at < LIMITS.pointDays * DAY_MS);
  return storeBytes > LIMITS.storeBytes ? young.slice(0, Math.max(FEWEST_POINTS, young.length >> 1)) : young;
}

export function keptRecent(trees: readonly RecentTree[], now: number, storeBytes: number): RecentTree[] {
  return trees.filter(({ at }) => now - at < (storeBytes > LIMITS.storeBytes ? 2 * HOUR_MS : DAY_MS));
}

export interface StoreUse {
  bytes: number;
  lastUsed: number;
  /** Its work trees are gone, and its points have all expired. */
  isSpent: boolean;
}

/** Those abandoned or spent, and then the longest unused until the rest fit. One in use this hour is never given up. */
export function storesToRemove<Use extends StoreUse>(stores: readonly Use[], now: number): Use[] {
  const idle = stores.filter(({ lastUsed }) => now - lastUsed > HOUR_MS).sort((a, b) => a.lastUsed - b.lastUsed);
  const removed = idle.filter(({ lastUsed, isSpent }) => isSpent || now - lastUsed > LIMITS.abandonedDays * DAY_MS);
  let bytes = stores.reduce((sum, store) => sum + (removed.includes(store) ? 0 : store.bytes), 0);
  for (const store of idle.filter((store) => !removed.includes(store))) {
    if (bytes <= LIMITS.machineBytes) break;
    bytes -= store.bytes;
    removed.push(store);
  }
  return removed;
}
