// `tlc task status` and `tlc task list`.
import { resultOf } from "../../../core/checks/task/finish.ts";
import { progressOf } from "../../../core/checks/task/progress.ts";
import { bodyOf, textUnder } from "../../../core/checks/task/read-plan.ts";
import { causesOf, reviewFor, type Standing, standingOn, tally } from "../../../core/checks/task/standing.ts";
import { summaryOf } from "../../../core/checks/task/summary.ts";
import { ACCEPTANCE_KEY, type Task } from "../../../core/checks/task/task.ts";
import { printable, wordsOf } from "../../../core/lib/text.ts";
import { excerpt } from "../../../core/secrets/excerpt.ts";
import { captureTree } from "../../../core/undo/work-tree.ts";
import { readText } from "../../../platform/os/files.ts";
import { print, printJson } from "../../../platform/os/terminal.ts";
import { planAt, readMark } from "../../../platform/policy/active-task.ts";
import { taskSource } from "../../../platform/policy/config.ts";
import { workTreeOf } from "../../../platform/undo/git-work-tree.ts";
import { CommandError } from "../../kit/command.ts";
import { type Line, printLines } from "../../kit/report.ts";
import { columns } from "../../kit/table.ts";
import { checkNow } from "./check.ts";
import { activeTaskOf, canKeepState, fromRoot, type Plan, planNamed, plansIn, type TaskContext } from "./context.ts";

function stateOf({ policy }: TaskContext, { file, isOpen, isDropped }: Task): "active" | "open" | "done" | "dropped" {
  if (isOpen) return file === policy.task?.file ? "active" : "open";
  return isDropped ? "dropped" : "done";
}

function asJson(context: TaskContext, { task, problems }: Plan): object {
  const { id, file, title, goal, phase, paths, acceptance, review, state, next } = task;
  const items = acceptance.map(({ text, command = null, ticked }) => ({ text, command, ticked }));
  return {
    id,
    file,
    status: stateOf(context, task),
    title,
    goal,
    phase,
    paths,
    acceptance: items,
    review,
    state,
    next,
    problems,
  };
}

/** The one that was named, or else the active one, or else the last that was filed. */
function planToShow(context: TaskContext): Plan | undefined {
  const { args: [name], policy: { task }, project } = context;
  if (name !== undefined) return planNamed(context, name);
  if (task || taskSource(project)?.fault) return { task: activeTaskOf(context), problems: task!.problems };
  const filed = planAt(project, readMark(project).filed);
  return plansIn(context).find(({ task }) => task.file === filed);
}

function treeNow(context: TaskContext): Promise<string | undefined> {
  return captureTree(context.session, canKeepState(context) ? workTreeOf(context.project) : undefined);
}

async function markdown(context: TaskContext, { task }: Plan): Promise<string> {
  const { policy: { task: active }, session } = context;
  if (task.file === active?.file) {
    if (!canKeepState(context)) {
      throw new CommandError("this shell cannot write to tlc's home, so it cannot check the task. Finish it first.");
    }
    return summaryOf(task, resultOf(session, task, await checkNow(context, active)));
  }
  const result = textUnder(bodyOf(readText(task.file) ?? ""), "result");
  if (stateOf(context, task) !== "done" || !result) {
    throw new CommandError(`the task ${task.id} has no result. \`tlc task start\` makes an open one active.`);
  }
  const [checked, tree] = [progressOf(session, task)?.standing?.tree, await treeNow(context)];
  const isStale = checked && tree && checked !== tree;
  return summaryOf(task, [...result.split("\n").map(printable), ...isStale ? ["", "Files have changed since."] : []]);
}

function acceptanceLine({ acceptance }: Task, standing: Standing | undefined, isCurrent: boolean): Line {
  const summary = !standing ? "not run yet" : tally(standing) + (isCurrent ? "" : ", when it was last run");
  const rows = acceptance.map(({ text, command }) => {
    const { status = "" } = standing?.acceptance.find((result) => result.text === text) ?? {};
    return [...standing ? [status] : [], excerpt(command ?? `for a person to tick: ${text}`, 200)];
  });
  return { label: "acceptance", text: acceptance.length === 0 ? "none" : summary, notes: columns(rows, "") };
}

async function show(context: TaskContext, plan: Plan): Promise<void> {
  const { flags, policy, session } = context;
  const { task, problems } = plan;
  const active = task.file === policy.task?.file ? policy.task : undefined;
  const { standing } = progressOf(session, task) ?? {};
  const tree = active && standing ? await treeNow(context) : undefined;
  const isCurrent = !task.isOpen || standingOn(session, task, tree) !== undefined;
  const causes = active && standing && isCurrent
    ? causesOf(session, { ...active, problems: [] }, standing).map(({ text }) => text)
    : [];
  if (flags.json) {
    return printJson({
      task: asJson(context, plan),
      result: standing ? { ...standing, current: isCurrent } : null,
      causes,
    });
  }
  const note = (label: string, text: string): Line[] =>
    text ? [{ label, text: excerpt(wordsOf(text).join(" "), 600) }] : [];
  const isUntrusted = active && policy.waiting.some(({ key }) => key === ACCEPTANCE_KEY);
  print(`${excerpt(task.title, 200)} (${stateOf(context, task)}${task.isOpen ? `, in ${task.phase}` : ""})`);
  printLines([
    { label: "plan", text: fromRoot(context, task.file), problems: problems.map((text) => fromRoot(context, text)) },
    ...note("goal", task.goal === task.title ? "" : task.goal),
    { label: "paths", text: task.paths.join(", ") || "any" },
    {
      ...acceptanceLine(task, standing, isCurrent),
      warnings: [
        isUntrusted ? "its commands are not run until the user has trusted them, with `tlc trust`." : undefined,
      ],
    },
    ...note("review", !task.review ? "" : tree ? reviewFor(session, task, { tree }).summary : "required"),
    ...note("state", task.state),
    ...note("next", task.next),
    ...causes.length > 0 ? [{ label: "not done", text: causes[0]!, notes: causes.slice(1) }] : [],
  ]);
}

export async function showTask(context: TaskContext): Promise<number> {
  const { flags } = context;
  const plan = planToShow(context);
  if (flags.markdown) print(await markdown(context, plan ?? { task: activeTaskOf(context), problems: [] }));
  else if (plan) await show(context, plan);
  else if (flags.json) printJson({ task: null, result: null, causes: [] });
  else print('No task is active. Start one: tlc task new "<title>" --paths <glob> --accept "<command>"');
  return plan?.problems.length ? 1 : 0;
}

export function listTasks(context: TaskContext): void {
  const plans = plansIn(context);
  if (context.flags.json) return printJson({ tasks: plans.map((plan) => asJson(context, plan)) });
  if (plans.length === 0) return print("This project has no tasks. `tlc task new` starts one.");
  const rows = plans.map(({ task }) => [stateOf(context, task), printable(task.id), excerpt(task.title, 80)]);
  print(
    ...columns(rows, ""),
    ...plans.flatMap(({ task, problems }) =>
      task.isOpen ? problems.map((text) => printable(fromRoot(context, text))) : []
    ),
  );
}
