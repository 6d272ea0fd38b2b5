// What the record keeps of a turn, so that a report can name it and list what it changed.
import type { CheckedWork } from "../checks/stop/at-stop.ts";
import { progressOf } from "../checks/task/progress.ts";
import { causesOf } from "../checks/task/standing.ts";
import type { ActiveTask } from "../checks/task/task.ts";
import type { TurnEnd } from "../checks/turn-end.ts";
import { type Attributes, fileAttributes } from "../session/record.ts";
import type { Session } from "../session/session.ts";
import type { Change } from "../undo/snapshots.ts";

export interface TurnFacts {
  end: TurnEnd;
  checked: readonly CheckedWork[];
  hasGates: boolean;
  sentBack: boolean;
  task?: ActiveTask;
  /** Why this host has no reviewer to spawn. */
  noReviewer?: string;
}

/** What only the user can do for the task. Undefined while the rest is the agent's to do. */
function waitOf(session: Session, task: ActiveTask, noReviewer?: string): string | undefined {
  const { standing } = progressOf(session, task) ?? {};
  if (!standing || task.phase === "discovery") return task.problems[0];
  const causes = causesOf(session, task, standing, noReviewer);
  if (causes.length === 0) {
    return standing.acceptance.length > 0 ? "Its acceptance passes, and it has not been filed as done." : undefined;
  }
  const isStuck = causes.every(({ needsUser, canWaive }) => needsUser || canWaive) ||
    standing.acceptance.some(({ status }) => status === "waiting");
  return isStuck ? (causes.find(({ needsUser }) => needsUser) ?? causes[0]!).text : undefined;
}

/** A file in another worktree is given whole. */
function changesIn(session: Session, { end, checked }: TurnFacts): Change[] | undefined {
  const elsewhere = checked.filter((work) => work.session !== session).flatMap(({ session: { root }, changes = [] }) =>
    changes.map((change) => ({ ...change, path: `${root}/${change.path}` }))
  );
  return end.changes && [...end.changes, ...elsewhere];
}

export function recordTurnEnd(session: Session, facts: TurnFacts): void {
  const { end, hasGates, sentBack, task, noReviewer } = facts;
  const changes = changesIn(session, facts);
  const attrs: Attributes = {
    turn: end.turn.number,
    branch: session.world.git.branchOf(session.root),
    sent_back: sentBack,
    has_gates: hasGates,
    task: task?.id,
    task_title: task?.title,
    task_waits: task && !sentBack ? waitOf(session, task, noReviewer) : undefined,
  };
  session.record("turn.end", { ...attrs, ...changes && fileAttributes(changes) });
}
