// One snapshot. When nothing has changed it costs a scan, and writes nothing.
import { join } from "../../core/lib/paths.ts";
import { isIgnoreFile } from "../../core/undo/names.ts";
import { kindOf, stampOf } from "../os/files.ts";
import { gitDirOf } from "../os/git.ts";
import { Disk } from "./disk.ts";
import { keepRecent } from "./history.ts";
import { together } from "./run-git.ts";
import { isOwnState, scan } from "./scan.ts";
import { borrowRules, trackedButIgnored } from "./source.ts";
import { saveState, type State } from "./state.ts";
import { ABSENT, applyUpdate, planUpdate, signatureOf, type Update } from "./update.ts";
import type { Vault } from "./vault.ts";

function stamped(paths: readonly string[]): [string, string][] {
  return paths.map((path) => [path, stampOf(path)]);
}

function hasMoved(stamps: readonly [string, string][]): boolean {
  return stamps.some(([path, stamp]) => stampOf(path) !== stamp);
}

/** Leaves out what a scan reports each time, and adds what it never reports. */
function withWatched(vault: Vault, state: State, scanned: readonly string[]): Set<string> {
  const disk = new Disk(vault.root);
  const paths = new Set(scanned);
  for (const [path, signature] of state.watched) {
    if (signatureOf(disk.info(path)) === signature) paths.delete(path);
    else paths.add(path);
  }
  return paths;
}

async function listForced(vault: Vault, state: State): Promise<string[]> {
  state.nested = state.nested.filter((folder) => kindOf(join(vault.root, `${folder}/.git`)) !== undefined);
  const roots = [vault.root, ...state.nested.map((folder) => join(vault.root, folder))];
  state.indexFiles = stamped(roots.map((root) => `${gitDirOf(root)}/index`));
  return (await trackedButIgnored(vault, state.nested) ?? state.forced).filter((path) => !isOwnState(path));
}

/** The update that makes the index hold the tracked and the non-ignored files, and no others. */
async function findUpdate(vault: Vault, state: State, newRules: boolean): Promise<Update> {
  const [scanned, listed] = await together([
    scan(vault),
    newRules || hasMoved(state.indexFiles) ? listForced(vault, state) : undefined,
  ]);
  const paths = withWatched(vault, state, scanned.paths);
  const discovered = scanned.repositories.filter((folder) => !state.nested.includes(folder));
  state.nested.push(...discovered);
  const newIgnores = newRules || [...paths].some(isIgnoreFile);
  const forced = discovered.length > 0 || newIgnores && !listed ? await listForced(vault, state) : listed;
  if (forced === undefined) return planUpdate(vault, paths, []);

  const [before, now] = [new Set(state.forced), new Set(forced)];
  const ignored = newIgnores
    ? await vault.fields(["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"])
    : state.forced;
  const dropped = ignored.filter((path) => !now.has(path));
  for (const path of forced) if (newRules || !before.has(path)) paths.add(path);
  for (const path of dropped) paths.delete(path);
  state.forced = forced;
  return planUpdate(vault, paths, dropped);
}

async function apply(vault: Vault, state: State, update: Update): Promise<void> {
  const forced = new Set(state.forced);
  const watched = new Map(state.watched.filter(([path, signature]) => signature !== ABSENT || forced.has(path)));
  // Until the update is whole, what is saved must send the next capture over the same ground.
  if (state.tree !== "") keepRecent(vault, state.tree);
  state.tree = "";
  state.watched = [...new Map([...watched, ...[...update.stubs.keys()].map((path) => [path, ""] as const)])];
  saveState(vault, state);

  await applyUpdate(vault, update, (bytes) => state.growth.bytes += bytes);
  for (const { path } of update.stored) watched.delete(path);
  for (const path of update.removed) forced.has(path) ? watched.set(path, ABSENT) : watched.delete(path);
  state.watched = [...new Map([...watched, ...update.stubs])];
}

/** Leaves the present tree's id in `state.tree`. The caller holds the lock, and saves the state. */
export async function refresh(vault: Vault, state: State): Promise<void> {
  let newRules = state.tree === "" || hasMoved(state.ruleFiles);
  if (newRules) {
    vault.create();
    state.ruleFiles = stamped(await borrowRules(vault));
  }
  for (let again = true; again; newRules = false) {
    const update = await findUpdate(vault, state, newRules);
    if (update.removed.length + update.stubs.size + update.stored.length > 0) await apply(vault, state, update);
    again = update.hidesFolder;
  }
  if (state.tree !== "") return;
  state.tree = await vault.changeIndex(["write-tree"]);
  state.growth.trees++;
}
