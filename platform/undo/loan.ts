// A quick first snapshot of a large repository. It starts from the user's index and reads unchanged files' content from
// their objects, while a process that nobody waits for copies those into the store.
import { foldersOf, joinFields } from "../../core/undo/names.ts";
import { kindOf, lstat, remove, rename } from "../os/files.ts";
import { commonDirOf, gitDirOf, GitFailure } from "../os/git.ts";
import { pause } from "../os/system.ts";
import { Disk } from "./disk.ts";
import { type Modes, noteMode, saveModes } from "./modes.ts";
import { storedTrees } from "./objects.ts";
import { together } from "./run-git.ts";
import { isLeftOut } from "./scan.ts";
import { loanIn, type SnapshotStore } from "./snapshot-store.ts";
import { filteredFiles } from "./source.ts";
import { saveState, type State, stateIn } from "./state.ts";
import { membersOf } from "./stores.ts";
import { roomIn } from "./update.ts";

/** About 1,000 files. Fewer are quickly read. */
const FROM_INDEX_BYTES = 80 * 1024;
const FILES_A_TURN = 500;
const RETRY_MS = 120_000;
const MAX_TRIES = 3;
/** A file or symlink that is merged, and that git is not told to overlook. */
const PLAIN = /^H 1[02]0\d{3} \w{40} 0\t/;

/** It also notes their modes. */
async function sizesOnDisk(
  { root }: SnapshotStore,
  paths: readonly string[],
  modes: Modes,
): Promise<(number | undefined)[]> {
  const disk = new Disk(root);
  const look = (path: string): number | undefined => {
    const info = disk.info(path);
    noteMode(modes, path, info);
    return info?.size;
  };
  const sizes: (number | undefined)[] = [];
  for (let at = 0; at < paths.length; at += FILES_A_TURN) {
    // Git runs beside this only while its pipes are served.
    await pause(0);
    sizes.push(...paths.slice(at, at + FILES_A_TURN).map(look));
  }
  const parents = new Set(paths.map((path) => path.slice(0, path.lastIndexOf("/") + 1)));
  new Set(parents.values().flatMap(foldersOf)).forEach(look);
  return sizes;
}

/** Takes out of `index` each file whose blob may not be its bytes, as with CRLF or LFS. A scan then finds it as new. */
async function keepFaithful(store: SnapshotStore, index: string): Promise<Modes> {
  const lines = await store.fields(["ls-files", "-z", "--stage", "-v"], { index });
  const entries = lines.map((line) => ({ line, id: line.slice(9, 49), path: line.slice(line.indexOf("\t") + 1) }));
  const modes: Modes = new Map();
  const input = new TextEncoder().encode(entries.map(({ id }) => `${id}\n`).join(""));
  const [answer, filtered, sizes] = await together([
    store.line(["cat-file", "--buffer", "--batch-check=%(objectsize)"], { input }),
    filteredFiles(store),
    sizesOnDisk(store, entries.map(({ path }) => path), modes),
  ]);
  const [blobSizes, fits] = [answer.split("\n").map(Number), roomIn(store)];
  const doubtful = entries.filter(({ line, path }, at) =>
    // An empty blob may only stand for an intent to add.
    !PLAIN.test(line) || !sizes[at] || sizes[at] !== blobSizes[at] || filtered?.has(path) !== false ||
    isLeftOut(path) || !fits(sizes[at])
  );
  const removals = joinFields(doubtful.map(({ path }) => `0 ${"0".repeat(40)}\t${path}`));
  if (doubtful.length > 0) await store.git(["update-index", "-z", "--index-info"], { index, input: removals });
  return modes;
}

/** For a store with no index. It does nothing for an index that is small, split, sparse or of SHA-256 ids. */
export async function takeLoan(store: SnapshotStore, state: State): Promise<void> {
  const gitDir = gitDirOf(store.root);
  const theirs = lstat(`${gitDir}/index`);
  if (!theirs?.isFile || theirs.size < FROM_INDEX_BYTES) return;
  store.create();
  const loan = loanIn(store.directory);
  loan.update((stored) => stored.objects = `${commonDirOf(gitDir)}/objects`);
  try {
    await store.withScratch(async (index) => {
      Deno.copyFileSync(`${gitDir}/index`, index);
      // By this time git tells which files may have changed unseen.
      Deno.utimeSync(index, theirs.mtime!, theirs.mtime!);
      state.modes = saveModes(store.directory, await keepFaithful(store, index));
      rename(index, store.path("index"));
    });
    saveState(store, state);
  } catch (error) {
    remove(loan.path);
    if (!(error instanceof GitFailure)) throw error;
  }
}

async function isOwned(store: SnapshotStore, tree: string): Promise<boolean> {
  try {
    await store.git(["rev-list", "--objects", "--quiet", tree], { own: true });
    return true;
  } catch (error) {
    if (error instanceof GitFailure) return false;
    throw error;
  }
}

async function startCopy(store: SnapshotStore, tree: string, without: readonly string[]): Promise<void> {
  const child = new Deno.Command("git", {
    args: ["pack-objects", "--revs", "--quiet", "--non-empty", "--window=0", `${store.home}/objects/pack/pack`],
    cwd: store.directory,
    clearEnv: true,
    env: store.env({}),
    stdin: "piped",
    stdout: "null",
    stderr: "null",
    detached: true,
  }).spawn();
  child.unref();
  const writer = child.stdin.getWriter();
  await writer.write(new TextEncoder().encode([tree, ...without.map((other) => `^${other}`), ""].join("\n")));
  await writer.close();
}

/** Starts the copy, or ends the loan once it is done. False if the objects can no longer be had. */
export async function repayLoan(store: SnapshotStore, present: string): Promise<boolean> {
  const loan = loanIn(store.directory);
  const { objects, tree, triedAt, tries } = loan.read();
  if (!objects) return true;
  const isRepaid = tree !== "" && await isOwned(store, tree);
  const isDue = Math.abs(Date.now() - triedAt) > RETRY_MS;
  if (isRepaid || !kindOf(objects) || isDue && tries >= MAX_TRIES) {
    remove(loan.path);
    return isRepaid;
  }
  if (!isDue) return true;
  // At first, trust that what other worktrees have is stored, or on its way.
  const others = tries > 0 ? [] : membersOf(store.home).filter((directory) => directory !== store.directory);
  const without = others.length > 0 ? await storedTrees(store, others.map((one) => stateIn(one).read().tree)) : [];
  loan.write({ objects, tree: tree || present, triedAt: Date.now(), tries: tries + 1 });
  await startCopy(store, tree || present, without);
  return true;
}
