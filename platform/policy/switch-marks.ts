// Switches are kept by path, and another clone may come to lie there. Two marks tie them to the clone that they were
// set in: one beside them, and one in its git folder, which no clone brings.
import { dirname } from "../../core/lib/paths.ts";
import { kindOf, makeDirectory, remove, writeAtomic } from "../os/files.ts";
import { commonDirOf, git, gitDirOf } from "../os/git.ts";
import type { Project } from "../session/project.ts";

function markInGit({ root }: Project): string | undefined {
  const top = git.rootOf(root);
  return top && `${commonDirOf(gitDirOf(top))}/tlc-switches`;
}

export function isOfAnotherClone(switches: string, project: Project): boolean {
  const mark = kindOf(`${switches}.mark`) && markInGit(project);
  return Boolean(mark) && kindOf(mark!) === undefined;
}

/** Call it before a switch is set. */
export function claimSwitches(switches: string, project: Project): void {
  const mark = markInGit(project);
  if (!mark) return;
  if (isOfAnotherClone(switches, project)) remove(switches);
  makeDirectory(dirname(switches));
  for (const file of [mark, `${switches}.mark`]) writeAtomic(file, "");
}
