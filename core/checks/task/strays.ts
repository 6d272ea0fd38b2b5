// The agent's changes that its task does not allow.
import type { Session } from "../../session/session.ts";
import { remember } from "../../session/state.ts";
import { withoutIncoming } from "../../undo/incoming.ts";
import type { Change } from "../../undo/snapshots.ts";
import { captureTree, type WorkTree } from "../../undo/work-tree.ts";
import { isByProduct } from "../changes.ts";
import { owedStore } from "../owed.ts";
import { changesSince, type TurnEnd } from "../turn-end.ts";
import { isInPaths } from "./paths.ts";
import { catchUp, keepProgress, progressOf } from "./progress.ts";
import type { Task } from "./task.ts";

const MAX_STRAYS = 500;

/** Of a turn's changes. What it did before the task or the phase began, or has put back as it was then, is none. */
export async function straysAmong(
  session: Session,
  task: Task,
  { work, tree, changes = [], incoming }: Pick<TurnEnd, "work" | "tree" | "changes" | "incoming">,
): Promise<Change[]> {
  const { start, frozen } = progressOf(session, task) ?? {};
  const own = (incoming ? withoutIncoming(changes, incoming) : changes).filter(({ path }) => !isByProduct(path));
  async function changedSince(from: string | undefined, suspects: Change[]): Promise<Change[]> {
    if (!from || !work || !tree || suspects.length === 0) return suspects;
    const changed = new Set((await work.changes(from, tree)).map(({ path }) => path));
    return suspects.filter(({ path }) => changed.has(path));
  }
  const { inside = [], outside = [] } = Object.groupBy(own, ({ path }) => isInPaths(task, path) ? "inside" : "outside");
  return [
    ...await changedSince(start, outside),
    ...task.phase === "discovery" ? await changedSince(frozen, inside) : [],
  ];
}

export async function straysAtStop(session: Session, task: Task, end: TurnEnd): Promise<Change[]> {
  await catchUp(session, task, () => Promise.resolve(end.work));
  return straysAmong(session, task, end);
}

/** The agent may now touch these, to put them back. Once it `isLetGo`, they stand against the task until it does. */
export function keepStrays(session: Session, task: Task, strays: readonly Change[], isLetGo: boolean): void {
  const known = progressOf(session, task);
  const toUndo = strays.map(({ path }) => path).slice(0, MAX_STRAYS);
  if (!known || toUndo.length + known.toUndo.length === 0) return;
  keepProgress(session, task, { toUndo, strays: remember(known.strays, isLetGo ? toUndo : [], MAX_STRAYS) });
}

/** Those of the turns that are going on, for a command that does not know which session ran it. */
export async function straysUnderWay(session: Session, task: Task, work: WorkTree | undefined): Promise<string[]> {
  const writing = owedStore(session).read().entries.filter(({ root, wrote, abandoned }) =>
    root === session.root && wrote && !abandoned
  );
  const tree = writing.length > 0 ? await captureTree(session, work) : undefined;
  if (!work || !tree) return [];
  const strays: Change[] = [];
  for (const entry of writing) {
    strays.push(
      ...await straysAmong(session, task, {
        work,
        tree,
        ...await changesSince(session, work, entry, tree, entry.session),
      }),
    );
  }
  keepStrays(session, task, strays, false);
  return strays.map(({ path }) => path);
}
