// Which project a call belongs to, and where its files are.
import { ancestors, basename, isWithin, join, resolve } from "../../core/lib/paths.ts";
import { shortHash } from "../../core/lib/text.ts";
import { kindOf, realPath } from "../os/files.ts";
import { git } from "../os/git.ts";
import type { Machine } from "../os/system.ts";

export interface Project {
  root: string;
  /** `<root>/.tlc/harness`. It exists only once the operator has set the project up. */
  harnessDir: string;
  /** The project's folder in the machine home: out of reach of `git clean`, and of whoever wrote the repository. */
  privateDir: string;
}

/** The nearest folder with a repository or a config, else `start` itself. `hadConfig` knows of one that has gone. */
export function findRoot(start: string, machine: Machine, hadConfig?: (root: string) => boolean): string {
  // A home that is itself a repository, as with dotfiles, must not swallow every folder in it.
  const candidates = [...ancestors(start)].filter((directory) => !isWithin(directory, machine.home));
  const marked = (marker: string): boolean => kindOf(marker) !== undefined;
  return candidates.find((root) =>
    marked(join(root, ".git")) || marked(join(root, ".tlc/harness/config.json")) || hadConfig?.(root)
  ) ??
    start;
}

export function projectAt(root: string, machine: Machine): Project {
  const name = basename(root).replace(/[^\w.-]/g, "_").slice(0, 40);
  return {
    root,
    harnessDir: join(root, ".tlc/harness"),
    privateDir: `${machine.tlcHome}/state/projects/${name}-${shortHash(root)}`,
  };
}

export const HELD_POLICY_SUFFIX = ".policy.json";

export function heldPolicyFile({ privateDir }: Project, session: string): string {
  return `${privateDir}/sessions/${session}${HELD_POLICY_SUFFIX}`;
}

/** For commands typed in a terminal. Without a marker, a parent folder that a session was opened on is the project. */
export function projectFor(directory: string, machine: Machine): Project {
  const start = realPath(resolve(directory, machine.env("TLC_PROJECT_DIR") || "."));
  const found = projectAt(findRoot(start, machine), machine);
  if (git.rootOf(found.root) === found.root || kindOf(found.harnessDir)) return found;
  const parents = [...ancestors(start)].filter((root) => !isWithin(root, machine.home));
  return parents.map((root) => projectAt(root, machine)).find(({ privateDir }) => kindOf(privateDir)) ?? found;
}

/**
 * The roots of a session, with the one that holds `focus` first. A `cd` elsewhere does not move the project, except
 * into another worktree of it, or into a repository under a workspace that is only a folder of repositories.
 */
export function sessionRoots(
  workspaces: readonly string[],
  focus: string,
  machine: Machine,
  session?: string,
): [string, ...string[]] {
  // Git may take a config away in mid-session, and the session keeps the policy that it holds there.
  const holdsPolicy = (root: string): boolean =>
    session !== undefined && kindOf(heldPolicyFile(projectAt(root, machine), session)) !== undefined;
  const roots = workspaces.map((workspace) => findRoot(realPath(resolve("/", workspace)), machine, holdsPolicy));
  const holder = roots.filter((root) => isWithin(root, focus)).sort((a, b) => b.length - a.length)[0];
  if (holder === focus) return [holder, ...roots];
  const own = findRoot(focus, machine);
  if (own === holder || roots.length === 0) return [own, ...roots];
  const isRepository = git.rootOf(own) === own;
  const isWorktree = isRepository && roots.some((root) => git.mainOf(root) === git.mainOf(own));
  const inPlainFolder = isRepository && holder !== undefined && git.rootOf(holder) === undefined &&
    kindOf(join(holder, ".tlc/harness/config.json")) === undefined;
  return [isWorktree || inPlainFolder ? own : holder ?? roots[0]!, ...roots];
}

/** What the operator decides for a repository holds in all its worktrees, so it is kept with the main checkout's state. */
export function operatorDir(project: Project, machine: Machine): string {
  const main = git.mainOf(project.root);
  return main === project.root ? project.privateDir : projectAt(main, machine).privateDir;
}
