// What a call would destroy and no snapshot has: ignored files, big ones, and those of another worktree. They go into
// a tree of their own, so that no snapshot's id depends on them.
import { basename, dirname, isAbsolute, join, relative } from "../../core/lib/paths.ts";
import { joinFields } from "../../core/undo/names.ts";
import { isHarness } from "../../core/undo/plan.ts";
import { LIMITS } from "../../core/undo/retention.ts";
import type { Held, Mark, Shortfall } from "../../core/undo/snapshots.ts";
import { lstat, realPathFinder } from "../os/files.ts";
import { Disk, isReadable } from "./disk.ts";
import { addPoint } from "./history.ts";
import { saveModes, withModes } from "./modes.ts";
import { OutOfTime } from "./run-git.ts";
import { isOwnState } from "./scan.ts";
import type { SnapshotStore } from "./snapshot-store.ts";
import { stateIn } from "./state.ts";
import { addCommand } from "./update.ts";

const MAX_NAMED = 50;

/** Sizes, by absolute path. */
type Files = Map<string, number>;

function bytesOf(files: Files): number {
  return files.values().reduce((sum, size) => sum + size, 0);
}

/** Stores these files as they are now. The caller holds the lock. */
export async function storeFiles(outer: SnapshotStore, paths: readonly string[]): Promise<Held> {
  const add = await addCommand(outer, paths.length);
  const tree = await outer.withScratch(async (index) => {
    await outer.git(add, { index, input: joinFields(paths), own: true });
    return await outer.line(["write-tree"], { index, own: true });
  });
  return { tree, modes: saveModes(outer.directory, withModes(new Map(), new Disk(outer.root), paths)) };
}

/** The files at or under `top` that the snapshot lacks. It stops once they are too many to hold. */
function filesAt(store: SnapshotStore, top: string, saved: ReadonlySet<string>, lacking: Shortfall[]): Files {
  const files: Files = new Map();
  for (const queue = [top]; queue.length > 0 && files.size <= LIMITS.heldFiles;) {
    if (Date.now() >= store.deadline) throw new OutOfTime();
    const path = queue.pop()!;
    const isOurs = isHarness(path);
    const info = isOwnState(`${path}/`) || saved.has(path) && !isOurs ? undefined : lstat(path);
    if (!info) continue;
    if (/\/\.git(\/|$)/i.test(path)) {
      // A worktree's `.git` is only a pointer.
      if (info.isDirectory || basename(path) !== ".git") lacking.push({ path, reason: "repository" });
    } else if (info.isDirectory) {
      for (const { name } of Deno.readDirSync(path)) queue.push(join(path, name));
    } else if (isOurs) lacking.push({ path, reason: "harness" });
    else if (info.isSymlink || info.isFile && isReadable(path)) files.set(path, info.size);
    else if (info.isFile) lacking.push({ path, reason: "unreadable" });
  }
  return files;
}

/** The smallest first, so that a huge folder does not cost a small file its place. */
function withinLimit(found: ReadonlyMap<string, Files>, lacking: Shortfall[]): Files {
  const kept: Files = new Map();
  let bytes = 0;
  const sized = [...found].map(([path, files]) => ({ path, files, size: bytesOf(files) }));
  for (const { path, files } of sized.sort((a, b) => a.size - b.size)) {
    const more: Files = new Map([...files].filter(([file]) => !kept.has(file)));
    if (bytes + bytesOf(more) > LIMITS.heldBytes || kept.size + more.size > LIMITS.heldFiles) {
      lacking.push({ path, reason: "too-large" });
      continue;
    }
    bytes += bytesOf(more);
    for (const [file, size] of more) kept.set(file, size);
  }
  return kept;
}

async function holdFiles(
  store: SnapshotStore,
  tree: string,
  paths: readonly string[],
  lacking: Shortfall[],
): Promise<Held | undefined> {
  const entries = await store.fields(["ls-tree", "-r", "-z", tree]);
  const stored = entries.filter((entry) => !entry.startsWith("160000"));
  const saved = new Set(stored.map((entry) => join(store.root, entry.slice(entry.indexOf("\t") + 1))));
  const kept = withinLimit(new Map(paths.map((path) => [path, filesAt(store, path, saved, lacking)])), lacking);
  const { outer } = store;
  const names = [...kept.keys()].map((path) => relative(outer.root, path));
  // On another drive.
  for (const path of names.filter(isAbsolute)) lacking.push({ path, reason: "unreadable" });
  if (names.every(isAbsolute)) return undefined;
  stateIn(store.directory).update(({ growth }) => growth.bytes += bytesOf(kept));
  return await storeFiles(outer, names.filter((path) => !isAbsolute(path)));
}

export async function addHoldingPoint(
  store: SnapshotStore,
  tree: string,
  mark: Mark,
  atRisk: readonly string[],
): Promise<Shortfall[]> {
  const real = realPathFinder();
  // A symlink in the last place is itself the file meant.
  const paths = [...new Set(atRisk.map((path) => join(real(dirname(path)), basename(path))))];
  const lacking: Shortfall[] = [];
  const add = (held?: Held): void =>
    addPoint(store.directory, store.root, { ...mark, tree, held, named: paths.slice(0, MAX_NAMED) });
  try {
    await store.locked(async () => add(await holdFiles(store, tree, paths, lacking)));
  } catch (error) {
    // The snapshot alone is still worth going back to.
    add();
    throw error;
  }
  return lacking;
}
