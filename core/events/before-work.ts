// The part of the before-call pipeline that takes snapshots, which few calls need.
import { coveredBy, namedCheck } from "../checks/evidence/named.ts";
import { workingRuns } from "../checks/evidence/runs.ts";
import { keepCheckStart } from "../checks/evidence/starts.ts";
import type { Owed } from "../checks/owed.ts";
import { carryOver } from "../checks/stop/carry-over.ts";
import { catchUp } from "../checks/task/progress.ts";
import type { Task } from "../checks/task/task.ts";
import type { Gate } from "../config/gates.ts";
import type { ToolCall } from "../session/event.ts";
import type { Session } from "../session/session.ts";
import { commandReader } from "../shell/analyze.ts";
import type { Analysis } from "../shell/effects.ts";
import { captureTree, type WorkTreePort } from "../undo/work-tree.ts";

export async function carryOverNow(session: Session, ports: WorkTreePort, entry?: Owed): Promise<Owed> {
  const work = await ports.workTree(session);
  return carryOver(session, work, await captureTree(session, work), entry);
}

export function catchUpTask(session: Session, ports: WorkTreePort, task: Task): Promise<void> {
  return catchUp(session, task, () => ports.workTree(session));
}

/** The agent's own run can stand in for a gate only if the tree is known to be the same before and after it. */
export async function noteCheckStart(
  session: Session,
  ports: WorkTreePort,
  gates: readonly Gate[],
  call: ToolCall,
  analysis: Analysis,
): Promise<void> {
  const read = await commandReader(session.world);
  if (coveredBy(workingRuns(analysis), gates.map((gate) => namedCheck(gate, session.root, read))).length === 0) return;
  const tree = await captureTree(session, await ports.workTree(session));
  if (tree) keepCheckStart(session, call, tree);
}
