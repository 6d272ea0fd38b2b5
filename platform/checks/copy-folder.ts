// Where scratch copies are made, how many there may be, and their removal.
import { ancestors, dirname, isWithin } from "../../core/lib/paths.ts";
import { listNames, lstat, readHead, realPath, writeAll } from "../os/files.ts";
import { takeLock } from "../os/locks.ts";
import { type Machine, pause } from "../os/system.ts";

const MAX_COPIES = 2;
const POLL_MS = 100;
const FOLDER = /^\/.*\/tlc-copy-[\da-f]{8}$/;
/** What tools look for in the folders above a project. */
const INHERITED =
  /^(node_modules|package\.json|pnpm-workspace\.yaml|[jt]sconfig\.json|deno\.jsonc?|.+\.config\.[cm]?[jt]s|\.(babel|eslint|prettier|mocha|yarn)rc.*|\.editorconfig|\.git|pyproject\.toml|\.?(pytest|mypy|tox)\.ini|setup\.cfg|conftest\.py|\.?ruff\.toml|Cargo\.toml|go\.(work|mod)|Gemfile|Directory\.\w+\.props)$/;
/** A command may leave folders that cannot be written, and its last processes may still be dying. */
const REMOVE = 'read _; rm -rf "$1" || { sleep 1; chmod -R u+rwx "$1"; rm -rf "$1"; }';

export interface CopyFolder {
  path: string;
  remove(): Promise<void>;
}

/** Each is a lock, and holds the path of the copy that was made under it. */
function slotsOf({ tlcHome }: Machine): string[] {
  return Array.from({ length: MAX_COPIES }, (_, slot) => `${tlcHome}/state/copies/slot-${slot}`);
}

/** Returns what removes the folder. That also happens if we are killed first. */
function guard(path: string): () => Promise<unknown> {
  const streams = { stdin: "piped", stdout: "null", stderr: "null" } as const;
  const options = { args: ["-c", REMOVE, "sh", path], cwd: "/", env: { PATH: "/usr/bin:/bin" }, detached: true };
  const watcher = new Deno.Command("/bin/sh", { ...options, ...streams }).spawn();
  watcher.ref();
  return () => watcher.stdin.close().then(() => watcher.status);
}

/** The caller holds the slot's lock. */
async function clear(slot: string): Promise<boolean> {
  const path = readHead(slot) ?? "";
  if (!FOLDER.test(path) || !lstat(path)?.isDirectory) return false;
  await guard(path)();
  return true;
}

/** Removes the copies that nobody is using, as after a power cut, and counts them. */
export async function removeLeftCopies(machine: Machine): Promise<number> {
  let count = 0;
  for (const slot of slotsOf(machine).filter(lstat)) {
    const lock = await takeLock(slot, 0);
    if (lock && await clear(slot).finally(() => lock.close())) count++;
  }
  return count;
}

/** A place outside the repository, below nothing that the repository is not below as well. */
function placeFor(root: string, machine: Machine): string {
  const isNeutral = (folder: string): boolean =>
    isWithin(folder, dirname(root)) || !listNames(folder).some((name) => INHERITED.test(name));
  const place = [machine.env("TMPDIR") || "/tmp", `${machine.tlcHome}/state/copies`].map((path) => realPath(path))
    .find((path) => lstat(path)?.isDirectory && !isWithin(root, path) && [...ancestors(path)].every(isNeutral));
  if (!place) throw new Error("the temporary folder is inside a project, whose settings would apply to the copy");
  return place;
}

async function takeSlot(machine: Machine, deadline: number): Promise<{ slot: string; lock: Deno.FsFile }> {
  for (; Date.now() < deadline; await pause(POLL_MS)) {
    for (const slot of slotsOf(machine)) {
      const lock = await takeLock(slot, 0);
      if (lock) return { slot, lock };
    }
  }
  throw new Error(`no time was left to wait for one of the ${MAX_COPIES} copies that may exist at once`);
}

/** An empty private folder for a copy of the repository at `root`. */
export async function makeCopyFolder(root: string, machine: Machine, deadline: number): Promise<CopyFolder> {
  await removeLeftCopies(machine);
  const { slot, lock } = await takeSlot(machine, deadline);
  try {
    await clear(slot);
    const path = `${placeFor(root, machine)}/tlc-copy-${crypto.randomUUID().slice(0, 8)}`;
    lock.truncateSync();
    writeAll(lock, path);
    Deno.mkdirSync(path, { mode: 0o700 });
    const removeAll = guard(path);
    return { path, remove: () => removeAll().then(() => {}).finally(() => lock.close()) };
  } catch (error) {
    lock.close();
    throw error;
  }
}
