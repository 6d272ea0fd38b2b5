// The active task at the end of a turn. A stop in the middle of it is fine, unless the agent has said that it is done.
import { counted } from "../../lib/text.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import type { Session } from "../../session/session.ts";
import { captureTree } from "../../undo/work-tree.ts";
import type { CheckResult } from "../result.ts";
import type { StopGatePorts } from "../stop/at-stop.ts";
import type { TurnCheck } from "../turn-end.ts";
import { finish, resultOf, type TaskPorts } from "./finish.ts";
import { causesOf, changedChecksIn, checkTask, standingOn, tally, type TaskCheck } from "./standing.ts";
import { TASK_RULE } from "./task.ts";

/** `tell` gets the user's line about the task. */
export function taskCheck(
  session: Session,
  ports: StopGatePorts & TaskPorts,
  { task, policy, deadline, noReviewer }: Pick<TaskCheck, "task" | "policy" | "deadline"> & { noReviewer?: string },
  tell: (line: string) => void,
): TurnCheck {
  const name = `task ${excerpt(task.id, 60)}`;
  return {
    rule: TASK_RULE,
    async run({ work, tree, turn, strays = [] }): Promise<CheckResult[]> {
      const asksDone = ports.takeDoneRequest() && !task.diverged;
      const claims = asksDone || (task.phase === "verification" && turn.acted);
      if (task.phase === "discovery" && !asksDone) {
        tell(`${name} is in discovery, so its acceptance was not run`);
        return [];
      }
      // A turn that wrote nothing has no tree of its own, and the last result may still hold.
      const known = claims || tree ? undefined : standingOn(session, task, await captureTree(session, work));
      const holder = `a ${session.host.title} session`;
      const standing = known?.acceptance.every(({ status }) => status === "pass" || status === "fail")
        ? known
        : await checkTask(session, ports, {
          task,
          policy,
          work,
          holder,
          deadline,
          since: turn.startedAt,
          strays: strays.map(({ path }) => path),
          withGates: asksDone,
        });
      const causes = causesOf(session, task, standing, noReviewer);
      if (asksDone && causes.length === 0) {
        await finish(session, ports, task, work, resultOf(session, task, standing));
        return [];
      }
      const changed = changedChecksIn(standing).length;
      const waiting = standing.acceptance.filter(({ status }) => status === "waiting").length;
      const remarks = [
        ...noReviewer ? [`it needs a review, and ${noReviewer}`] : [],
        ...changed > 0 ? [`${counted(changed, "check")} changed`] : [],
        ...waiting > 0 ? [`${waiting} ${waiting === 1 ? "waits" : "wait"} for you`] : [],
      ];
      tell(
        [`${name} is still open: ${tally(standing)}`, ...remarks].join("; ") +
          (remarks.length > 0 || asksDone ? ". See `tlc task`" : ""),
      );
      if (!claims || causes.every(({ needsUser }) => needsUser)) return [];
      return [{
        rule: TASK_RULE,
        check: TASK_RULE,
        status: "fail",
        category: "verification",
        headline: `${name} is not done`,
        findings: causes.map(({ text }) => ({ message: text })),
        need: "Settle each of these, then run `tlc task done`. Do not skip or weaken a check.",
      }];
    },
  };
}
