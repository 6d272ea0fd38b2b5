// Which paths differ from the store's index. It changes nothing, and as a rule takes two processes, side by side.
import { isBelow, join, relative } from "../../core/lib/paths.ts";
import { joinFields } from "../../core/undo/names.ts";
import { realPath } from "../os/files.ts";
import { git } from "../os/git.ts";
import { thisMachine } from "../os/system.ts";
import { together } from "./run-git.ts";
import type { SnapshotStore } from "./snapshot-store.ts";

const EMPTY_BLOB = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";

export interface Scan {
  paths: string[];
  /** Submodules and nested repositories that the index has no file of yet. */
  repositories: string[];
}

export function isOwnState(path: string): boolean {
  return `/${path}`.includes("/.tlc/harness/state/");
}

/** A note in a plan changes nothing that a gate or a review was about, and undo never puts a plan back. */
export function isLeftOut(path: string): boolean {
  return isOwnState(path) || `/${path}`.includes("/.tlc/harness/plans/");
}

/** Another worktree of the repository has its own agent, and its own snapshots. */
export function isOtherWorktree(root: string, folder: string): boolean {
  const path = join(root, folder);
  const main = git.mainOf(path);
  return main !== path && main === git.mainOf(root);
}

/** Given on the command line, where no `.gitignore` can overrule them. */
function ownExcludes({ root }: SnapshotStore): string[] {
  const home = realPath(thisMachine().tlcHome);
  const inside = isBelow(root, home) ? [`/${relative(root, home).replace(/[\\*?[ ]/g, "\\$&")}/state/`] : [];
  return ["**/.tlc/harness/state/", "**/.tlc/harness/plans/", ...inside].map((pattern) => `--exclude=${pattern}`);
}

async function untracked(store: SnapshotStore): Promise<Scan> {
  const list = ["--literal-pathspecs", "ls-files", "-z", "--others", "--exclude-standard", ...ownExcludes(store)];
  const scan: Scan = { paths: [], repositories: [] };
  for (let found = await store.fields(list);;) {
    scan.paths = scan.paths.concat(found.filter((path) => !path.endsWith("/")));
    const closed = found.filter((path) => path.endsWith("/") && path.isWellFormed()).map((path) => path.slice(0, -1))
      .filter((folder) => !scan.repositories.includes(folder) && !isOtherWorktree(store.root, folder));
    if (closed.length === 0) return scan;
    scan.repositories.push(...closed);
    // Git stops at another repository's folder, unless the index has an entry in it.
    const input = joinFields(closed.map((folder) => `100644 ${EMPTY_BLOB}\t${folder}/.tlc-placeholder`));
    found = await store.withScratch(async (index) => {
      await store.git(["update-index", "-z", "--index-info"], { input, index });
      return store.fields([...list, "--", ...closed], { index });
    });
  }
}

export async function scan(store: SnapshotStore): Promise<Scan> {
  const [changed, { paths, repositories }] = await together([
    store.fields(["diff-files", "-z", "--name-only", "--ignore-submodules=all"]),
    untracked(store),
  ]);
  return { paths: changed.concat(paths), repositories };
}
