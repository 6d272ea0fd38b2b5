// All the stores on this machine: which share their objects, what they take up, and which must go.
import { basename, dirname } from "../../core/lib/paths.ts";
import { keptPoints, storesToRemove, type StoreUse } from "../../core/undo/retention.ts";
import {
  listNames,
  lstat,
  makeDirectory,
  modifiedAt,
  remove,
  rename,
  unlessMissing,
  writeAtomic,
} from "../os/files.ts";
import { git } from "../os/git.ts";
import { type Machine, thisMachine } from "../os/system.ts";
import { projectAt } from "../session/project.ts";
import { pointsIn } from "./history.ts";
import { homeOf, snapshotDirectory, type SnapshotStore, storeBeside } from "./snapshot-store.ts";
import { stateIn } from "./state.ts";

export interface Repository extends StoreUse {
  directories: string[];
}

function directoriesIn(projects: string): string[] {
  return listNames(projects).map((name) => snapshotDirectory(`${projects}/${name}`));
}

/** Every store that keeps its objects in `home`, and `home` itself. */
export function membersOf(home: string): string[] {
  return directoriesIn(dirname(dirname(home))).filter((directory) => homeOf(directory) === home && lstat(directory));
}

export function objectFiles(directory: string): string[] {
  const folders = listNames(`${directory}/objects`).map((name) => `${directory}/objects/${name}`);
  return folders.flatMap((folder) => listNames(folder).map((name) => `${folder}/${name}`));
}

function bytesOf(files: readonly string[]): number {
  return files.reduce((sum, file) => sum + (lstat(file)?.size ?? 0), 0);
}

export function storeBytes({ home }: SnapshotStore): number {
  return bytesOf(objectFiles(home));
}

/** Makes a worktree's store share the main checkout's objects, and moves there any that it has of its own. */
export function joinRepository(store: SnapshotStore): void {
  const { directory } = store;
  if (store.home === directory) {
    const main = projectAt(git.mainOf(store.root), thisMachine());
    const home = homeOf(storeBeside(directory, basename(main.privateDir)));
    if (home === directory || membersOf(directory).length > 1) return;
    makeDirectory(directory);
    writeAtomic(store.path("home"), basename(dirname(home)));
    store.create();
  }
  // Git finds a pack by its index, so that goes last.
  for (const file of objectFiles(directory).sort((a, b) => Number(a.endsWith(".idx")) - Number(b.endsWith(".idx")))) {
    const moved = store.home + file.slice(directory.length);
    makeDirectory(dirname(moved));
    if (lstat(moved) || basename(dirname(file)) === "info") remove(file, { recursive: true });
    else rename(file, moved);
  }
}

/** Only the latest damaged store is kept, so that disk use stays bounded. */
export function setAside({ home }: SnapshotStore): void {
  for (const directory of membersOf(home)) {
    remove(`${directory}.damaged`, { recursive: true });
    unlessMissing(() => rename(directory, `${directory}.damaged`));
  }
}

export function isOrphan(directory: string): boolean {
  const { root } = stateIn(directory).read();
  return root !== "" && lstat(root) === undefined;
}

/** Its work tree is gone, and its points have all expired. */
export function isSpent(directory: string, now: number): boolean {
  return isOrphan(directory) && keptPoints(pointsIn(directory).read().points, now, 0).length === 0;
}

function repositoriesIn(projects: string, now: number): Repository[] {
  const all = directoriesIn(projects);
  const damaged = all.map((directory) => `${directory}.damaged`).filter(lstat);
  const groups = [...Map.groupBy(all.filter(lstat), homeOf).values(), ...damaged.map((directory) => [directory])];
  return groups.map((directories) => {
    const times = directories.flatMap((one) =>
      [`${one}/state.json`, `${one}.seen`].flatMap((file) => modifiedAt(file) ?? [])
    );
    return {
      directories,
      bytes: bytesOf(directories.flatMap((directory) => [...objectFiles(directory), `${directory}/index`])),
      lastUsed: times.length > 0 ? Math.max(...times) : modifiedAt(directories[0]!) ?? now,
      // A home that only other worktrees have used has no state.
      isSpent: directories.every((directory) => !lstat(`${directory}/state.json`) || isSpent(directory, now)),
    };
  });
}

export function storesOn({ tlcHome }: Machine): Repository[] {
  return repositoriesIn(`${tlcHome}/state/projects`, Date.now());
}

/** A project that is never opened again cannot prune itself. */
export function removeUnwanted({ directory, deadline }: SnapshotStore): void {
  const now = Date.now();
  for (const { directories } of storesToRemove(repositoriesIn(dirname(dirname(directory)), now), now)) {
    if (Date.now() >= deadline) return;
    if (!directories.includes(directory)) directories.forEach((one) => remove(one, { recursive: true }));
  }
}
