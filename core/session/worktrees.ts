// The same project in the repository's other worktrees. A project may be a folder inside the repository.
import { isWithin, relative, resolve } from "../lib/paths.ts";
import type { Git } from "./world.ts";

function projectIn(top: string, root: string, git: Git): string {
  return resolve(top, relative(git.rootOf(root) ?? root, root));
}

export function inMainCheckout(root: string, git: Git): string {
  return projectIn(git.mainOf(git.rootOf(root) ?? root), root, git);
}

/** The project's root in the worktree that holds the path. Undefined for a path that is in none of them. */
export function worktreeHolding(path: string, root: string, git: Git): string | undefined {
  const [top, own] = [git.rootOf(path), git.rootOf(root)];
  if (top && own && top !== own && git.mainOf(top) === git.mainOf(own)) return projectIn(top, root, git);
  return isWithin(root, path) ? root : undefined;
}
