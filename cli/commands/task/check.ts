// Runs the active task's acceptance and the gates, from a command.
import { REUSE_MS } from "../../../core/checks/stop/on-request.ts";
import { catchUp } from "../../../core/checks/task/progress.ts";
import { checkTask, type Standing } from "../../../core/checks/task/standing.ts";
import { straysUnderWay } from "../../../core/checks/task/strays.ts";
import type { ActiveTask } from "../../../core/checks/task/task.ts";
import { commandText } from "../../../core/config/gates.ts";
import { excerpt } from "../../../core/secrets/excerpt.ts";
import { maskedGates } from "../../../platform/events/masked-gates.ts";
import { workTreeOf } from "../../../platform/undo/git-work-tree.ts";
import { progress } from "../../kit/progress.ts";
import type { TaskContext } from "./context.ts";

export async function checkNow({ project, policy, session }: TaskContext, task: ActiveTask): Promise<Standing> {
  const work = workTreeOf(project);
  const workTree = (): Promise<typeof work> => Promise.resolve(work);
  await catchUp(session, task, workTree);
  const gates = maskedGates(session, project);
  return checkTask(session, { workTree, gatesIn: () => gates }, {
    task,
    policy,
    work,
    strays: await session.attemptAsync("tell what the agent changed", () => straysUnderWay(session, task, work)) ?? [],
    withGates: true,
    holder: "`tlc task`",
    deadline: Infinity,
    since: session.now() - REUSE_MS,
    onStart: ({ gate, command }) => progress(`Running ${gate.name}: ${excerpt(commandText(command), 200)}`),
  });
}
