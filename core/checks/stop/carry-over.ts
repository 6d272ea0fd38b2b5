// Brings what is owed up to a newer tree, so that the user's edits in between are not taken for the agent's.
import type { Session } from "../../session/session.ts";
import type { Change } from "../../undo/snapshots.ts";
import type { WorkTree } from "../../undo/work-tree.ts";
import { isOwing, keepOwed, nothingOwed, type Owed, owedStore } from "../owed.ts";
import { changesSince } from "../turn-end.ts";

/** A session that was killed reports no end. */
const IDLE_MS = 30 * 60_000;

/** `tree` without the agent's `changes`. `isAll` says that nothing else has changed. */
export async function baselineFor(
  work: WorkTree,
  { baseline }: Owed,
  tree: string,
  changes: readonly Change[],
  isAll = false,
): Promise<string | undefined> {
  if (!baseline) return undefined;
  return isAll || changes.length === 0 ? baseline : await work.graft(tree, changes.map(({ path }) => path), baseline);
}

/** `session` is in the entry's worktree, and `tree` is that worktree now. */
export async function carryOver(
  session: Session,
  work: WorkTree | undefined,
  tree: string | undefined,
  entry?: Owed,
): Promise<Owed> {
  const fresh = nothingOwed(session, tree);
  if (!entry || !isOwing(entry)) return fresh;
  const { told, paths: known, seen } = entry;
  const withoutBaseline = { ...fresh, baseline: "", head: entry.head, paths: known, told };
  if (!work || !tree || !entry.baseline) return withoutBaseline;
  return await session.attemptAsync("carry over the changes that no gate has checked", async () => {
    const { changes } = await changesSince(session, work, entry, tree, entry.session);
    // A file that was changed after the agent left it is the user's now.
    const touched = new Set((seen ? await work.changes(seen, tree) : []).map(({ path }) => path));
    const owed = new Set(known);
    const paths = changes.map(({ path }) => path).filter((path) => !known || (owed.has(path) && !touched.has(path)));
    if (paths.length === 0) return fresh;
    return { ...fresh, baseline: await work.graft(tree, paths, entry.baseline), paths, seen: tree, told };
  }) ?? withoutBaseline;
}

/** Work that another session left here, of which the user has heard nothing. What they were told of counts as known. */
function leftBehind(session: Session, entries: readonly Owed[]): Owed | undefined {
  const lastActive = (entry: Owed): number =>
    Math.max(
      entry.startedAt,
      session.writes.read().writes.findLast((write) => write.session === entry.session)?.at ?? 0,
    );
  return entries.findLast((entry) =>
    entry.session !== session.key && entry.root === session.root && isOwing(entry) && !entry.told &&
    (entry.abandoned || session.now() - lastActive(entry) > IDLE_MS)
  );
}

export async function carryOverPrompt(
  session: Session,
  work: WorkTree | undefined,
  tree: string | undefined,
): Promise<void> {
  const { entries } = owedStore(session).read();
  const own = entries.find((entry) => entry.session === session.key && entry.root === session.root);
  const source = own && isOwing(own) ? own : leftBehind(session, entries);
  const carried = await carryOver(session, work, tree, source);
  keepOwed(
    session,
    carried,
    (others) =>
      others.filter((entry) => entry.session !== source?.session || entry.root !== source.root)
        .map((entry) => entry.session === session.key ? { ...entry, wrote: false, stale: true } : entry),
  );
}
