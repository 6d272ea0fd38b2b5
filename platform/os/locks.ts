// Kernel locks: each dies with its holder, so none is ever left behind.
import { dirname } from "../../core/lib/paths.ts";
import { hasDeadline, isLate, waitDeadline } from "./deadline.ts";
import { makeDirectory, sleep } from "./files.ts";
import { pause } from "./system.ts";

const POLL_MS = 10;
const SYNC_POLL_MS = 2;

/** On a busy machine a hook may be late before it reaches a lock that is held for a moment. All its locks share this. */
let graceMs = 500;

function openLock(path: string): Deno.FsFile {
  makeDirectory(dirname(path));
  return Deno.openSync(path, { create: true, write: true, mode: 0o600 });
}

/** Waits for the file's lock, and throws if the process's deadline comes first. */
export function lockInTime(file: Deno.FsFile): void {
  if (!hasDeadline()) return file.lockSync(true);
  while (!file.tryLockSync(true)) {
    if (isLate()) graceMs -= SYNC_POLL_MS;
    if (graceMs < 0) throw new Error("another process holds its lock");
    sleep(SYNC_POLL_MS);
  }
}

/** Guards the file at `path` for an action that does not await. */
export function withLock<Value>(path: string, action: () => Value): Value {
  const lock = openLock(`${path}.lock`);
  try {
    lockInTime(lock);
    return action();
  } finally {
    lock.close();
  }
}

/** Undefined if it is still taken after `milliseconds`. Closing the file frees it. */
export async function takeLock(path: string, milliseconds: number): Promise<Deno.FsFile | undefined> {
  const lock = openLock(path);
  for (const deadline = Math.min(Date.now() + milliseconds, waitDeadline()); !lock.tryLockSync(true);) {
    if (Date.now() >= deadline) return void lock.close();
    await pause(POLL_MS);
  }
  return lock;
}

/** Holds the lock at `path` across awaits, however long it takes to get. */
export async function whileLocked<Value>(path: string, action: () => Value | Promise<Value>): Promise<Value> {
  const lock = openLock(path);
  try {
    await lock.lock(true);
    return await action();
  } finally {
    lock.close();
  }
}
