// The end of a task, whether `tlc task done` or a stop brings it.
import { printable } from "../../lib/text.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import type { Session } from "../../session/session.ts";
import type { WorkTree } from "../../undo/work-tree.ts";
import { keepProgress, pinSnapshots, type Progress, progressStore } from "./progress.ts";
import { changedChecksIn, reviewFor, type Standing, tally } from "./standing.ts";
import { resultLines } from "./summary.ts";
import type { Task } from "./task.ts";

export interface TaskPorts {
  /** True once after `tlc task done` has left the checking to the stop. */
  takeDoneRequest(): boolean;
  /** Moves the plan among the finished ones, with this result in it, and leaves no task active. Returns its new path. */
  fileTask(task: Task, status: "done" | "discarded", result: readonly string[]): Promise<string>;
}

export function resultOf(session: Session, task: Task, standing: Standing, waived?: readonly string[]): string[] {
  const review = reviewFor(session, task, standing);
  return resultLines(standing, task.review || review.rounds > 0 ? review : undefined, waived);
}

/** With no `result`, the task is dropped. */
export async function finish(
  session: Session,
  ports: Pick<TaskPorts, "fileTask">,
  task: Task,
  work: WorkTree | undefined,
  result?: readonly string[],
): Promise<string> {
  const file = await ports.fileTask(task, result ? "done" : "discarded", result ?? []);
  session.attempt("let the task's snapshots go", () => {
    keepProgress(session, task, { start: "", frozen: undefined, doneAt: result && session.now() });
    pinSnapshots(session, work);
  });
  return file;
}

/** The user's line about a task that was finished in this turn. A host folds away what `tlc task done` printed. */
export function takeFinished(session: Session, since: number): string[] {
  const isNews = ({ doneAt }: Progress): boolean => doneAt !== undefined && doneAt >= since;
  if (!progressStore(session).read().tasks.some(isNews)) return [];
  return progressStore(session).update(({ tasks }) =>
    tasks.filter(isNews).map((progress) => {
      delete progress.doneAt;
      const changed = changedChecksIn(progress.standing!).map(({ what }) => `\n  ${printable(what)}`);
      return `task ${excerpt(progress.id, 60)} is done: ${tally(progress.standing!)}${changed.join("")}`;
    })
  );
}
