// Brings the store's index up to date for a list of paths.
import { shortHash } from "../../core/lib/text.ts";
import { joinFields } from "../../core/undo/names.ts";
import { LIMITS } from "../../core/undo/retention.ts";
import { checkTime } from "../os/deadline.ts";
import { Disk } from "./disk.ts";
import { isLeftOut } from "./scan.ts";
import type { SnapshotStore } from "./snapshot-store.ts";
import { storeBytes } from "./stores.ts";

/** Each batch is kept once it is done, so a deadline loses little. */
const BATCH_FILES = 2500;
const BATCH_BYTES = 32 * 1024 * 1024;
const PACK_FROM_FILES = 100;

export const ABSENT = "absent";

interface Sized {
  path: string;
  size: number;
}

export interface Update {
  removed: string[];
  /** Files whose content is not stored, each with its `signatureOf`. */
  stubs: Map<string, string>;
  stored: Sized[];
  /** A folder has taken a file's place, and git may not have looked into it. */
  hidesFolder: boolean;
}

/** Stands for the content of a file that is not read. */
export function signatureOf(info: Deno.FileInfo | undefined): string {
  return info?.isFile || info?.isSymlink ? `${info.size}:${info.mtime?.getTime()}:${info.mode}:${info.ino}` : ABSENT;
}

export function stubId(signature: string): string {
  return shortHash(signature).padEnd(40, "1");
}

/** Tells, for one file after another, whether the store takes content of this size. */
export function roomIn(store: SnapshotStore): (size: number) => boolean {
  let room: number | undefined;
  return (size) => {
    if (size <= LIMITS.smallFileBytes) return true;
    room ??= LIMITS.fullBytes - storeBytes(store);
    return size <= LIMITS.fileBytes && (room -= size) >= 0;
  };
}

export function planUpdate(store: SnapshotStore, paths: Iterable<string>, dropped: readonly string[]): Update {
  const disk = new Disk(store.root);
  const update: Update = { removed: [...dropped], stubs: new Map(), stored: [], hidesFolder: false };
  const fits = roomIn(store);
  for (const path of paths) {
    checkTime();
    const info = disk.info(path);
    if (isLeftOut(path)) {
      update.removed.push(path);
    } else if (!path.isWellFormed()) {
      // Deno cannot name this file, so git alone judges it.
      update.stored.push({ path, size: 0 });
    } else if (info?.isSymlink || info?.isFile && disk.isReadable(path) && fits(info.size)) {
      update.stored.push({ path, size: info.size });
    } else if (info?.isFile) {
      update.stubs.set(path, signatureOf(info));
    } else {
      update.removed.push(path);
      update.hidesFolder ||= info?.isDirectory ?? false;
    }
  }
  return update;
}

function* batches(files: readonly Sized[]): Generator<Sized[]> {
  let batch: Sized[] = [];
  let bytes = 0;
  for (const file of files) {
    bytes += file.size;
    batch.push(file);
    if (batch.length < BATCH_FILES && bytes < BATCH_BYTES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** Git streams "big" files into one pack, which spares the disk thousands of loose objects. */
export async function addCommand(store: SnapshotStore, files: number): Promise<string[]> {
  const add = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
  return files >= PACK_FROM_FILES && await canPack(store) ? ["-c", "core.bigFileThreshold=1", ...add] : add;
}

/** Before 2.37, `update-index` would write a pack for each file. */
async function canPack(store: SnapshotStore): Promise<boolean> {
  const [major = 0, minor = 0] = (await store.line(["version"])).match(/\d+/g)?.map(Number) ?? [];
  return major > 2 || minor >= 37;
}

export async function applyUpdate(
  store: SnapshotStore,
  update: Update,
  onStored: (bytes: number) => void,
): Promise<void> {
  // A stub is written as a submodule entry: the one kind whose id git never looks up.
  const entries = [
    ...update.removed.map((path) => `0 ${"0".repeat(40)}\t${path}`),
    ...[...update.stubs].map(([path, signature]) => `160000 ${stubId(signature)}\t${path}`),
  ];
  if (entries.length > 0) await store.changeIndex(["update-index", "-z", "--index-info"], joinFields(entries));

  const add = await addCommand(store, update.stored.length);
  for (const batch of batches(update.stored)) {
    const input = joinFields(batch.map(({ path }) => path));
    await store.changeIndex(add, input);
    onStored(batch.reduce((sum, { size }) => sum + size, 0));
  }
}
