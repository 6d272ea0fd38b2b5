import { carryOverPrompt } from "../checks/stop/carry-over.ts";
import type { Policy } from "../policy/policy.ts";
import { REFUSED_FLAG } from "../session/record.ts";
import type { Session } from "../session/session.ts";
import { nextTurn } from "../session/turn.ts";
import { captureTree, markTree, type WorkTreePort } from "../undo/work-tree.ts";

/** Notes the tree as the turn finds it, and starts the turn's counts afresh. */
export async function beginTurn(
  session: Session,
  ports: WorkTreePort,
  { config, checksTurns, task }: Policy,
  { undoable }: { undoable: boolean },
): Promise<void> {
  const startedAt = session.now();
  const keepsPoint = undoable && config.undo.enabled;
  const work = checksTurns || keepsPoint ? await ports.workTree(session) : undefined;
  const tree = await captureTree(session, work);
  const start = { startedAt, baseline: tree ?? "", head: (checksTurns && session.head()) || "" };
  const turn = session.attempt(
    "save the turn's state",
    () => session.turn.update((turn) => Object.assign(turn, nextTurn(turn, start))),
  );
  if (checksTurns) await session.attemptAsync("keep what is owed", () => carryOverPrompt(session, work, tree));
  if (keepsPoint) await markTree(session, work, tree, { reason: "prompt" });
  session.record("turn.start", {
    turn: turn?.number,
    branch: session.attempt("read the branch", () => session.world.git.branchOf(session.root)),
    task: task?.id,
    task_title: task?.title,
    undo_point: keepsPoint ? tree : undefined,
  });
  await session.attemptAsync("follow the refusals", async () => {
    if (!session.state.read().flags.includes(REFUSED_FLAG)) return;
    (await import("../records/refusal-watch.ts")).forgetOldRefusals(session);
  });
}
