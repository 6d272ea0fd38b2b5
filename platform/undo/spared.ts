// Files that a point lacks though they were there. They look new, and undo must not delete them.
import { dirname } from "../../core/lib/paths.ts";
import { foldersOf } from "../../core/undo/names.ts";
import { originsOf, type Skip } from "../../core/undo/plan.ts";
import type { Point } from "../../core/undo/snapshots.ts";
import { makeDirectory, writeAtomic } from "../os/files.ts";
import { Disk } from "./disk.ts";
import { readTexts, renames } from "./objects.ts";
import type { SnapshotStore } from "./snapshot-store.ts";

/** A file system's clock runs a little behind ours. */
const CLOCK_LAG_MS = 15;

/** A file such as `.env` looks new once its ignore rule is gone. The snapshot's own rules tell the two apart. */
async function ignoredIn(store: SnapshotStore, tree: string, paths: readonly string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  const folders = [...new Set(paths.flatMap(foldersOf))];
  const rules = await readTexts(store, tree, [".gitignore", ...folders.map((folder) => `${folder}/.gitignore`)]);
  return await store.withScratch(async (scratch) => {
    makeDirectory(scratch);
    for (const [path, text] of rules) {
      makeDirectory(dirname(`${scratch}/${path}`));
      writeAtomic(`${scratch}/${path}`, text);
    }
    return new Set(await store.ignored(paths, scratch));
  });
}

/** Those of `newer` to leave alone, and why. */
export async function spared(
  store: SnapshotStore,
  present: string,
  { tree, at }: Point,
  newer: readonly string[],
): Promise<Map<string, Skip["reason"]>> {
  if (newer.length === 0) return new Map();
  const renamed = await renames(store, present, tree);
  const origins = originsOf(newer.filter((path) => !renamed.has(path)), renamed);
  const ignored = await ignoredIn(store, tree, [...newer, ...origins.map(([, origin]) => origin)]);
  const disk = new Disk(store.root);
  const isOlder = (path: string): boolean => {
    const info = disk.info(path);
    // A move keeps both times. Some file systems have no time of birth.
    return (info?.birthtime?.getTime() || info?.mtime?.getTime() || Infinity) < at - CLOCK_LAG_MS;
  };
  const moved = [
    ...newer.filter((path) => !renamed.has(path) && isOlder(path)),
    ...origins.filter(([, origin]) => ignored.has(origin)).map(([path]) => path),
  ];
  return new Map<string, Skip["reason"]>([
    ...moved.map((path) => [path, "moved"] as const),
    ...newer.filter((path) => ignored.has(path)).map((path) => [path, "was-ignored"] as const),
  ]);
}
