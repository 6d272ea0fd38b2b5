// Carries out an undo's steps on the work tree. The caller holds the lock, and has saved the present.
import { attempt } from "../../core/lib/attempt.ts";
import { isWithin, join } from "../../core/lib/paths.ts";
import { messageOf } from "../../core/lib/text.ts";
import { foldersOf, joinFields } from "../../core/undo/names.ts";
import type { Step } from "../../core/undo/plan.ts";
import { listNames, lstat, remove } from "../os/files.ts";
import { GitFailure } from "../os/git.ts";
import { currentDirectory, IS_WINDOWS } from "../os/system.ts";
import { Disk } from "./disk.ts";
import type { Modes } from "./modes.ts";
import type { SnapshotStore } from "./snapshot-store.ts";

/** Fails on anything but folders, so it cannot take a file with it. */
function removeFolders(path: string): void {
  if (!lstat(path)?.isDirectory) return;
  for (const name of listNames(path)) removeFolders(`${path}/${name}`);
  Deno.removeSync(path);
}

function removeEmptied(root: string, paths: readonly string[]): void {
  const here = currentDirectory();
  const deepestFirst = [...new Set(paths.flatMap(foldersOf))].sort().reverse().map((folder) => join(root, folder));
  // It fails on one that holds other files.
  for (const folder of deepestFirst) if (!isWithin(folder, here)) attempt(() => Deno.removeSync(folder));
}

/** Git stores only the execute bit, and would make a private file readable by all. */
function keptModes(root: string, steps: readonly Step[]): [string, number][] {
  const disk = new Disk(root);
  return steps.flatMap(({ path, from, to }) => {
    const info = disk.info(path);
    if (IS_WINDOWS || !info?.isFile || to === "symlink") return [];
    const mode = info.mode! & 0o777;
    return [[path, from === to ? mode : to === "executable" ? mode | (mode & 0o444) >> 2 : mode & 0o666]];
  });
}

/** Goes on past a file that it cannot change, and returns what went wrong. */
export async function restore(
  store: SnapshotStore,
  tree: string,
  steps: readonly Step[],
  recorded: Modes,
): Promise<string[]> {
  const { root } = store;
  const failures: string[] = [];
  const each = (paths: readonly string[], action: (path: string) => unknown): void => {
    const present = new Disk(root);
    for (const path of paths.filter((path) => present.info(path))) {
      try {
        action(join(root, path));
      } catch (error) {
        failures.push(messageOf(error));
      }
    }
  };
  const pathsTo = (wanted: Step["action"]): string[] =>
    steps.filter(({ action }) => action === wanted).map(({ path }) => path);
  const modes = new Map(keptModes(root, steps.filter(({ action }) => action === "revert")));
  const before = new Disk(root);
  const newFolders = [...new Set(pathsTo("restore").flatMap(foldersOf))].filter((folder) => !before.isFolder(folder));
  // Folders come last and deepest first, since a mode may close one.
  for (const path of [...pathsTo("revert"), ...pathsTo("restore"), ...newFolders.sort().reverse()]) {
    if (recorded.has(path)) modes.set(path, recorded.get(path)!);
  }

  await store.withScratch(async (index) => {
    await store.git(["read-tree", tree], { index });
    each(pathsTo("delete"), remove);
    removeEmptied(root, pathsTo("delete"));
    each(pathsTo("restore"), removeFolders);
    // Only files whose content is saved are forced. For the rest, git refuses whatever has come in the way since.
    for (const [paths, flags] of [[pathsTo("revert"), ["--force"]], [pathsTo("restore"), []]] as const) {
      if (paths.length === 0) continue;
      await store.git(["checkout-index", ...flags, "-z", "--stdin"], { index, input: joinFields(paths) })
        .catch((error) => {
          failures.push(...error instanceof GitFailure ? error.stderr.trim().split("\n") : [messageOf(error)]);
        });
    }
  });
  const written = new Disk(root);
  for (const [path, mode] of modes) {
    if (written.info(path)?.isSymlink === false) each([path], (file) => Deno.chmodSync(file, mode));
  }
  return failures;
}
