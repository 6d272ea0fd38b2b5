// `tlc task done` and `tlc task drop`.
import { finish, resultOf } from "../../../core/checks/task/finish.ts";
import { causesOf, changedChecksIn, tally } from "../../../core/checks/task/standing.ts";
import { printable } from "../../../core/lib/text.ts";
import { writeMark } from "../../../platform/policy/active-task.ts";
import { taskPorts } from "../../../platform/checks/plan-files.ts";
import { print, printJson } from "../../../platform/os/terminal.ts";
import { approveRemoval } from "../../../platform/policy/approvals.ts";
import { taskSource } from "../../../platform/policy/config.ts";
import { workTreeOf } from "../../../platform/undo/git-work-tree.ts";
import { CommandError, requireOperator } from "../../kit/command.ts";
import { checkNow } from "./check.ts";
import { activeTaskOf, canKeepState, fromRoot, type TaskContext } from "./context.ts";

export async function done(context: TaskContext): Promise<number> {
  const { project, machine, session, flags } = context;
  const task = activeTaskOf(context);
  if (!canKeepState(context)) {
    writeMark(project, { asksDone: true });
    throw new CommandError(
      "not done yet: this shell cannot write to tlc's home, so the acceptance is run when the turn ends. " +
        "End your turn now. If all passes the task is filed as done, and if not you are told why.",
    );
  }
  const standing = await checkNow(context, task);
  const causes = causesOf(session, task, standing);
  const texts = causes.map(({ text }) => fromRoot(context, text));
  const isDone = causes.every(({ canWaive }) => canWaive && flags.yes);
  const file = isDone
    ? await finish(
      session,
      taskPorts(project, machine),
      task,
      workTreeOf(project),
      resultOf(session, task, standing, texts),
    )
    : task.file;
  const id = printable(task.id);
  if (flags.json) printJson({ id: task.id, done: isDone, causes: texts, file });
  else if (!isDone) print(`The task ${id} is not done:`, ...texts.map((text) => `  ${text}`));
  else {
    print(
      `The task ${id} is done: ${tally(standing)}.`,
      ...changedChecksIn(standing).map(({ what }) => `  A check changed: ${printable(what)}.`),
      `It is filed as ${
        printable(fromRoot(context, file))
      }. \`tlc task status --markdown\` gives a summary for a pull request.`,
    );
  }
  return isDone ? 0 : 1;
}

export async function drop(context: TaskContext): Promise<void> {
  const { project, machine, session, policy } = context;
  const lost = !policy.task && taskSource(project);
  if (lost) {
    requireOperator(context);
    await approveRemoval(machine, "task", lost.name);
    writeMark(project, { plan: "", asksDone: false });
    return print("No task is active now.");
  }
  const task = activeTaskOf(context);
  requireOperator(context, `Drop the task ${printable(task.id)}?`);
  const file = await finish(session, taskPorts(project, machine), task, workTreeOf(project));
  print(`Dropped. Its plan is kept as ${printable(fromRoot(context, file))}, and your files are as they were.`);
}
