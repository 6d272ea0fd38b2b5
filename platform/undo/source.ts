// What snapshots take from the user's repository, which they only ever read: ignore rules, tracked files and HEAD.
import { attempt } from "../../core/lib/attempt.ts";
import { expandHome, join, resolve } from "../../core/lib/paths.ts";
import { foldersOf, splitFields } from "../../core/undo/names.ts";
import { kindOf, readText, writeAtomic } from "../os/files.ts";
import { commonDirOf, gitDirOf, GitFailure } from "../os/git.ts";
import { Disk } from "./disk.ts";
import { gitOutput, together } from "./run-git.ts";
import type { SnapshotStore } from "./snapshot-store.ts";

/** Undefined when the repository is gone, damaged or not ours to read. */
async function ask(store: SnapshotStore, root: string, args: readonly string[]): Promise<string[] | undefined> {
  if (kindOf(join(root, ".git")) === undefined) return undefined;
  const call = { cwd: root, env: store.hostEnv, deadline: store.deadline };
  try {
    return splitFields(await gitOutput(["--no-optional-locks", "-c", "core.fsmonitor=", ...args], call));
  } catch (error) {
    if (error instanceof GitFailure) return undefined;
    throw error;
  }
}

/**
 * Copies the ignore rules that lie outside the work tree, and returns the files on which they depend. Once the
 * repository is gone, the last copy stays in force.
 */
export async function borrowRules(store: SnapshotStore): Promise<string[]> {
  const { HOME, USERPROFILE, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL } = store.hostEnv;
  const home = HOME ?? USERPROFILE ?? "/nonexistent";
  const xdg = `${XDG_CONFIG_HOME || `${home}/.config`}/git`;
  const common = commonDirOf(gitDirOf(store.root));
  const configs = [`${common}/config`, GIT_CONFIG_GLOBAL ?? `${home}/.gitconfig`, `${xdg}/config`];
  const entries = await ask(store, store.root, ["config", "-z", "--list"]);
  if (entries === undefined) return configs;

  const setting = (key: string): string | undefined =>
    entries.findLast((entry) => entry.startsWith(`${key}\n`))?.slice(key.length + 1);
  const global = resolve(store.root, expandHome(setting("core.excludesfile") ?? `${xdg}/ignore`, home));
  const excludes = [global, `${common}/info/exclude`];
  // Git too goes on without an excludes file that it cannot read.
  writeAtomic(store.path("info/exclude"), excludes.map((path) => attempt(() => readText(path)) ?? "").join("\n"));
  writeAtomic(store.path("borrowed"), `[core]\nignorecase = ${setting("core.ignorecase") === "true"}\n`);
  return [...configs, ...excludes];
}

/** Tracked files that git passes through a filter or recodes. Undefined when the repository cannot say. */
export async function filteredFiles(store: SnapshotStore): Promise<Set<string> | undefined> {
  const paths = await ask(store, store.root, [
    "ls-files",
    "-z",
    "--",
    ":(exclude,attr:!filter !working-tree-encoding)",
  ]);
  return paths && new Set(paths);
}

/** Files that an ignore rule matches but a repository tracks. Undefined when the main repository cannot say. */
export async function trackedButIgnored(
  store: SnapshotStore,
  nested: readonly string[],
): Promise<string[] | undefined> {
  const own = await ask(store, store.root, ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]);
  if (own === undefined) return undefined;
  const disk = new Disk(store.root);
  // A tracked path that is a folder is a submodule, and no scan enters an ignored one.
  const folders = [...new Set([...nested, ...own.filter((path) => disk.isFolder(path))])];
  const inner = await together(folders.map(async (folder) => {
    return (await ask(store, join(store.root, folder), ["ls-files", "-z"]) ?? []).map((path) => `${folder}/${path}`);
  }));
  // `check-ignore` refuses a path behind a symlink.
  const reachable = inner.flat().filter((path) => !foldersOf(path).some((folder) => disk.isLink(folder)));
  return [...new Set([...own, ...await store.ignored(reachable)])];
}
