// A project's files through its snapshots. Paths start at the project root.
import type { Session } from "../session/session.ts";
import type { IncomingCommits } from "./incoming.ts";
import type { Change, Mark, Snapshots } from "./snapshots.ts";

/** Within the shortest time that a host gives a hook that takes snapshots. */
const CAPTURE_SECONDS = 20;

export interface WorkTree {
  snapshots: Snapshots;
  changes(from: string, to: string): Promise<Change[]>;
  /** What is uncommitted: the nearest thing to a turn's changes when its start was not seen. */
  uncommitted(): Change[];
  read(tree: string, paths: readonly string[]): Promise<Map<string, string>>;
  /** The id of a snapshot that is `tree` with these files as they are in `source`, where they may be absent. */
  graft(tree: string, paths: readonly string[], source: string): Promise<string>;
  readCommitted(paths: readonly string[], commit?: string): Map<string, string>;
  /** The older work that has been checked out, pulled or merged in since the time `since`, when HEAD was at `from`. */
  incoming(from: string, since: number): IncomingCommits | undefined;
  /**
   * All that differs from `base`: where the branch left the main one or, on that, the last commit pushed. With neither,
   * it is the last commit made before the time `since`.
   */
  unmerged(since: number): { base?: string; changes: Change[] };
  /** The difference between two texts, as the hunks of a unified diff. */
  hunks(before: string, after: string): Promise<string>;
  modifiedAt(path: string): number | undefined;
  /** Every file that git does not ignore. */
  files(): string[];
}

export interface WorkTreePort {
  /** Undefined for a project without git. */
  workTree(session: Pick<Session, "root">): Promise<WorkTree | undefined>;
}

/** The id of the tree as it is now. Undefined without git, and after a fault that the user is told of. */
export function captureTree(session: Session, work: WorkTree | undefined): Promise<string | undefined> {
  return session.attemptAsync("take a snapshot", () => work?.snapshots.capture({ seconds: CAPTURE_SECONDS }));
}

/** Makes a snapshot a point that `tlc undo` can go back to. */
export async function markTree(
  session: Session,
  work: WorkTree | undefined,
  tree: string | undefined,
  mark: Mark,
): Promise<void> {
  const point = { ...mark, host: session.host.name, session: session.key };
  if (work && tree) await session.attemptAsync("keep a point to undo to", () => work.snapshots.mark(tree, point));
}
