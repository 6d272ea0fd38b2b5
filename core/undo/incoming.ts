// A checkout, pull, merge or rebase changes files that the turn did not write.
import type { Change } from "./snapshots.ts";

/** Older work that came into the checkout during a turn. Paths start at the project root. */
export interface IncomingCommits {
  /** The newest commit of it. */
  commit: string;
  /** The turn has made no commit on top of it, not even a merge. */
  isHead: boolean;
  /** It is an ancestor of where the turn began. After a soft reset, the files are then still the turn's to compare. */
  isStepBack: boolean;
  /** How it differs from the commit that the turn began on. */
  brought: ReadonlyMap<string, Change["status"]>;
  /** How the tracked files now differ from it. */
  edited: ReadonlyMap<string, Change["status"]>;
}

/** Whether the turn's edit of this file began from the version that arrived, and not from the one that it found. */
export function startsFromIncoming(path: string, { brought, edited, isStepBack }: IncomingCommits): boolean {
  return !isStepBack && brought.has(path) && edited.has(path);
}

export function withoutIncoming(changes: readonly Change[], incoming: IncomingCommits): Change[] {
  const { brought, edited } = incoming;
  return changes.flatMap(({ path, status }) => {
    if (startsFromIncoming(path, incoming)) return { path, status: edited.get(path)! };
    // A file that is back after its deletion arrived is untracked, so git does not list it as edited.
    const isAsItArrived = brought.has(path) && !edited.has(path) &&
      (brought.get(path) === "deleted") === (status === "deleted");
    return isAsItArrived ? [] : { path, status };
  });
}
