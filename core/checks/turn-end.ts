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
}

export interface TurnCheck {
  rule: string;
  /** No result means that the turn gave it nothing to check. A check that may write files gives the tree that it left. */
  run(end: TurnEnd, earlier: readonly CheckResult[]): Promise<{ results: CheckResult[]; tree?: string }>;
}

/** Leaves out what another session in this checkout is known to have changed. */
export function withoutOthers(session: Session, changes: Change[], since: number): Change[] {
  if (changes.length === 0) return changes;
  const writes = session.attempt("read who wrote what", () => session.writes.read().writes) ?? [];
  const theirs = writtenByOthers(writes, session.key, since);
  return changes.filter(({ path }) => !theirs.has(resolve(session.root, `./${path}`)));
}

export async function turnEnd(session: Session, config: Config, turn: Turn, work?: WorkTree): Promise<TurnEnd> {
  const tree = await captureTree(session, work);
  if (!work || !tree) return { config, turn, work };
  const all = await session.attemptAsync(
    "tell what this turn changed",
    () => turn.baseline ? work.changes(turn.baseline, tree) : work.uncommitted(),
  );
  const own = all && withoutOthers(session, all, turn.startedAt);
  const incoming = turn.baseline && turn.head && own?.length
    ? session.attempt("tell what was checked out in this turn", () => work.incoming(turn.head, turn.startedAt))
    : undefined;
  // A merge can break what neither side did, so the gates still see all of one.
  return { config, turn, work, tree, incoming, changes: incoming?.isHead ? withoutIncoming(own!, incoming) : own };
}

/** The one loop over a turn's checks. All of them run, so that one follow-up reports every failure. */
export async function runChecks(session: Session, checks: readonly TurnCheck[], end: TurnEnd): Promise<CheckResult[]> {
  const skipped = ({ rule }: TurnCheck, reason: string): CheckResult => ({
    rule,
    check: rule,
    status: "skipped",
    reason,
  });
  if (end.config.grind.paused) {
    if (end.changes?.length === 0 || checks.length === 0) return [];
    session.warn("the checks at the end of a turn are paused. `tlc resume` turns them on again.");
    return checks.map((check) => skipped(check, "the checks are paused"));
  }
  const results: CheckResult[] = [];
  let { tree } = end;
  for (const check of checks) {
    const ran = await session.attemptAsync(`run ${check.rule}`, () => check.run({ ...end, tree }, results));
    results.push(...ran?.results ?? [skipped(check, "tlc failed")]);
    if (ran && "tree" in ran) tree = ran.tree;
  }
  return results;
}
