// One snapshot. When nothing has changed it costs a scan, and stores nothing.
import { join } from "../../core/lib/paths.ts";
import { isIgnoreFile } from "../../core/undo/names.ts";
import { kindOf, lstat, stampOf } from "../os/files.ts";
import { gitDirOf } from "../os/git.ts";
import { Disk } from "./disk.ts";
import { keepRecent } from "./history.ts";
import { readModes, saveModes, withModes } from "./modes.ts";
import { together } from "./run-git.ts";
import { isLeftOut, scan } from "./scan.ts";
import type { SnapshotStore } from "./snapshot-store.ts";
import { borrowRules, trackedButIgnored } from "./source.ts";
import { saveState, type State } from "./state.ts";
import { ABSENT, applyUpdate, planUpdate, signatureOf, type Update } from "./update.ts";

function stamped(paths: readonly string[]): [string, string][] {
  return paths.map((path) => [path, stampOf(path)]);
}

function hasMoved(stamps: readonly [string, string][]): boolean {
  return stamps.some(([path, stamp]) => stampOf(path) !== stamp);
}

/** Leaves out what a scan reports each time, and adds what it never reports. */
function withWatched(store: SnapshotStore, state: State, scanned: readonly string[]): Set<string> {
  const disk = new Disk(store.root);
  const paths = new Set(scanned);
  for (const [path, signature] of state.watched) {
    if (signatureOf(disk.info(path)) === signature) paths.delete(path);
    else paths.add(path);
  }
  return paths;
}

async function listForced(store: SnapshotStore, state: State): Promise<string[]> {
  state.nested = state.nested.filter((folder) => kindOf(join(store.root, `${folder}/.git`)) !== undefined);
  const roots = [store.root, ...state.nested.map((folder) => join(store.root, folder))];
  state.indexFiles = stamped(roots.map((root) => `${gitDirOf(root)}/index`));
  return (await trackedButIgnored(store, state.nested) ?? state.forced).filter((path) => !isLeftOut(path));
}

/** The update that makes the index hold the tracked and the non-ignored files, and no others. */
async function findUpdate(store: SnapshotStore, state: State, newRules: boolean): Promise<Update> {
  const [scanned, listed] = await together([
    scan(store),
    newRules || hasMoved(state.indexFiles) ? listForced(store, state) : undefined,
  ]);
  const paths = withWatched(store, state, scanned.paths);
  const discovered = scanned.repositories.filter((folder) => !state.nested.includes(folder));
  state.nested.push(...discovered);
  const newIgnores = newRules || [...paths].some(isIgnoreFile);
  const forced = discovered.length > 0 || newIgnores && !listed ? await listForced(store, state) : listed;
  if (forced === undefined) return planUpdate(store, paths, []);

  const [before, now] = [new Set(state.forced), new Set(forced)];
  const ignored = newIgnores
    ? await store.fields(["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"])
    : state.forced;
  const dropped = ignored.filter((path) => !now.has(path));
  for (const path of forced) if (newRules || !before.has(path)) paths.add(path);
  for (const path of dropped) paths.delete(path);
  state.forced = forced;
  return planUpdate(store, paths, dropped);
}

async function apply(store: SnapshotStore, state: State, update: Update): Promise<void> {
  const forced = new Set(state.forced);
  const watched = new Map(state.watched.filter(([path, signature]) => signature !== ABSENT || forced.has(path)));
  // Until the update is whole, what is saved must send the next capture over the same ground.
  if (state.tree !== "") keepRecent(store, state.tree);
  state.tree = "";
  state.watched = [...new Map([...watched, ...[...update.stubs.keys()].map((path) => [path, ""] as const)])];
  const paths = [...update.removed, ...update.stored.map(({ path }) => path)];
  state.modes = saveModes(
    store.directory,
    withModes(readModes(store.directory, state.modes), new Disk(store.root), paths),
  );
  saveState(store, state);

  await applyUpdate(store, update, (bytes) => state.growth.bytes += bytes);
  for (const { path } of update.stored) watched.delete(path);
  for (const path of update.removed) forced.has(path) ? watched.set(path, ABSENT) : watched.delete(path);
  state.watched = [...new Map([...watched, ...update.stubs])];
}

/** Leaves the present tree's id in `state.tree`. The caller holds the lock, and saves the state. */
export async function refresh(store: SnapshotStore, state: State): Promise<void> {
  let newRules = state.tree === "" || hasMoved(state.ruleFiles);
  if (newRules) {
    store.create();
    state.ruleFiles = stamped(await borrowRules(store));
  }
  if (state.modes === "") {
    const indexed = lstat(store.path("index")) ? await store.fields(["ls-files", "-z"]) : [];
    state.modes = saveModes(store.directory, withModes(new Map(), new Disk(store.root), indexed));
  }
  for (let again = true; again; newRules = false) {
    const update = await findUpdate(store, state, newRules);
    if (update.removed.length + update.stubs.size + update.stored.length > 0) await apply(store, state, update);
    again = update.hidesFolder;
  }
  if (state.tree !== "") return;
  state.tree = await store.changeIndex(store.writeTree);
  state.growth.trees++;
}
