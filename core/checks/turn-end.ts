// What the checks at the end of a turn are given.
import type { Config } from "../config/schema.ts";
import { resolve } from "../lib/paths.ts";
import type { Session } from "../session/session.ts";
import type { Turn } from "../session/turn.ts";
import { writtenByOthers } from "../session/writes.ts";
import { type IncomingCommits, withoutIncoming } from "../undo/incoming.ts";
import type { Change } from "../undo/snapshots.ts";
import { captureTree, type WorkTree } from "../undo/work-tree.ts";
import type { CheckResult } from "./result.ts";

export interface TurnEnd {
  config: Config;
  turn: Turn;
  /** Absent without git. */
  work?: WorkTree;
  /** The snapshot of the tree as it is now. */
  tree?: string;
  /** What this turn changed. Absent when that cannot be known. */
  changes?: Change[];
  /** Older work that the turn brought in. It is among `changes` only if the turn merged it or committed on top of it. */
  incoming?: IncomingCommits;
  /** Nothing but `changes` has changed since the turn began. */
  isAll?: boolean;
  /** Those of the changes that the active task does not allow. */
  strays?: Change[];
}

export interface TurnCheck {
  rule: string;
  /** No result means that the turn gave it nothing to check. */
  run(end: TurnEnd, earlier: readonly CheckResult[]): Promise<CheckResult[]>;
}

/** Leaves out what another session in this checkout changed, as long as the file is as that session left it. */
export function withoutOthers(
  session: Session,
  work: WorkTree,
  changes: Change[],
  since: number,
  author = session.key,
): Change[] {
  if (changes.length === 0) return changes;
  const writes = session.attempt("read who wrote what", () => session.writes.read().writes) ?? [];
  const theirs = writtenByOthers(writes, author, since);
  return changes.filter(({ path }) => {
    const writtenAt = theirs.get(resolve(session.root, `./${path}`));
    return writtenAt === undefined || (work.modifiedAt(path) ?? 0) > writtenAt;
  });
}

/** What `author` has changed since `start`. `isAll` says that nothing else has changed. */
export async function changesSince(
  session: Session,
  work: WorkTree,
  start: Pick<Turn, "baseline" | "head" | "startedAt">,
  tree: string,
  author = session.key,
): Promise<{ changes: Change[]; incoming?: IncomingCommits; isAll: boolean }> {
  const all = start.baseline ? await work.changes(start.baseline, tree) : work.uncommitted();
  const own = withoutOthers(session, work, all, start.startedAt, author);
  const incoming = start.baseline && start.head && own.length > 0
    ? session.attempt("tell what was checked out in this turn", () => work.incoming(start.head, start.startedAt))
    : undefined;
  // A merge can break what neither side did, so the gates still see all of one.
  const changes = incoming?.isHead ? withoutIncoming(own, incoming) : own;
  return { changes, incoming, isAll: changes.length === all.length };
}

/** A turn that made no call which could write has changed nothing, whatever was saved meanwhile. */
export async function turnEnd(
  session: Session,
  config: Config,
  turn: Turn,
  work: WorkTree | undefined,
  wrote: boolean,
): Promise<TurnEnd> {
  if (!wrote) return { config, turn, work, changes: [] };
  const tree = await captureTree(session, work);
  if (!work || !tree) return { config, turn, work };
  const found = await session.attemptAsync(
    "tell what this turn changed",
    () => changesSince(session, work, turn, tree),
  );
  return { config, turn, work, tree, ...found };
}

/** The one loop over the checks that follow the gates. All of them run, so that one follow-up reports every failure. */
export async function runChecks(
  session: Session,
  checks: readonly TurnCheck[],
  end: TurnEnd,
  ofGates: readonly CheckResult[],
): Promise<CheckResult[]> {
  const skipped = ({ rule }: TurnCheck, reason: string): CheckResult => ({
    rule,
    check: rule,
    status: "skipped",
    reason,
  });
  const results = [...ofGates];
  if (end.config.grind.paused) {
    if (end.changes?.length === 0 || checks.length === 0) return results;
    if (results.length === 0) {
      session.warn("the checks at the end of a turn are paused. `tlc resume` turns them on again.");
    }
    return [...results, ...checks.map((check) => skipped(check, "the checks are paused"))];
  }
  for (const check of checks) {
    results.push(
      ...await session.attemptAsync(`run ${check.rule}`, () => check.run(end, results)) ??
        [skipped(check, "tlc failed")],
    );
  }
  return results;
}
