// `tlc task new` and `tlc task start`.
import { normalPattern, whyNoPattern } from "../../../core/checks/task/paths.ts";
import { catchUp } from "../../../core/checks/task/progress.ts";
import { MAX_ITEMS, MAX_PATHS, readPlan } from "../../../core/checks/task/read-plan.ts";
import { ACCEPTANCE_KEY, type Phase, PHASES, type Task } from "../../../core/checks/task/task.ts";
import { idFor, newPlan } from "../../../core/checks/task/write-plan.ts";
import { splitList } from "../../../core/lib/frontmatter.ts";
import { isAbsolute, relative, resolve } from "../../../core/lib/paths.ts";
import { nearest } from "../../../core/lib/suggest.ts";
import { printable, wordsOf } from "../../../core/lib/text.ts";
import { plansFolder, writeMark } from "../../../platform/policy/active-task.ts";
import { createPlan, withPlans } from "../../../platform/checks/plan-files.ts";
import { realPath } from "../../../platform/os/files.ts";
import { git } from "../../../platform/os/git.ts";
import { currentDirectory, now } from "../../../platform/os/system.ts";
import { print } from "../../../platform/os/terminal.ts";
import { acceptFile, approveRemoval } from "../../../platform/policy/approvals.ts";
import { loadPolicy } from "../../../platform/policy/policy.ts";
import { expectAgent, isAgentExpected } from "../../../platform/session/agent-commands.ts";
import { workTreeOf } from "../../../platform/undo/git-work-tree.ts";
import { CommandError, isInAgentShell, requireOperator, UsageError } from "../../kit/command.ts";
import { checkConfigPlace, trustKey } from "../../kit/policy-files.ts";
import {
  canKeepState,
  fromRoot,
  planNamed,
  plansIn,
  requireInRoots,
  requireWellFormed,
  type TaskContext,
} from "./context.ts";
import { showTask } from "./status.ts";

export function phaseNamed(word: string): Phase {
  const phase = PHASES.find((each) => each === word);
  if (phase) return phase;
  throw new UsageError(`"${word}" is not one of ${PHASES.join(", ")}. Did you mean "${nearest(word, PHASES)}"?`);
}

/** Paths are typed from the current folder, and kept from the project's root. */
export function patternsFrom({ project: { root } }: TaskContext, typed: readonly string[]): string[] {
  const patterns = typed.flatMap(splitList).map(normalPattern).map((pattern) => {
    const path = isAbsolute(pattern) ? realPath(pattern) : resolve(realPath(currentDirectory()), pattern);
    const fromTop = /^[!~]/.test(pattern) ? pattern : relative(root, path);
    const fault = whyNoPattern(fromTop);
    if (fault) throw new UsageError(`${fault}.`);
    return fromTop;
  });
  if (typed.length > 0 && patterns.length === 0) {
    throw new UsageError("the path is empty. Give a folder, a file or a glob.");
  }
  if (patterns.length > MAX_PATHS) {
    throw new UsageError(`a task takes ${MAX_PATHS} paths at most. Name folders, and quote a glob.`);
  }
  return [...new Set(patterns)];
}

/** Returns whether it is the user who runs the command. Only they may leave a task unfinished. */
function makeWay(context: TaskContext): boolean {
  const { project, machine, flags, policy } = context;
  checkConfigPlace(project, machine);
  requireInRoots(context);
  const isUser = flags.yes === true || !(isAgentExpected(project, "task") || isInAgentShell(machine));
  if (!isUser && canKeepState(context)) expectAgent(project, "task", false);
  if (!policy.task) return isUser;
  if (!isUser) {
    throw new CommandError(
      `the task ${policy.task.id} is active. Finish it with \`tlc task done\`, or ask the user to drop it.`,
    );
  }
  requireOperator(context, `The task ${printable(policy.task.id)} is active. Put it aside?`);
  return true;
}

async function activate(context: TaskContext, task: Task, { trusts }: { trusts: boolean }): Promise<void> {
  const { project, machine, session, policy: { task: earlier } } = context;
  if (earlier) await approveRemoval(machine, "task", earlier.file);
  writeMark(project, { plan: relative(plansFolder(project), task.file), asksDone: false });
  if (canKeepState(context)) {
    await acceptFile(machine, "task", task.file);
    if (trusts) trustKey(ACCEPTANCE_KEY, project, machine);
    await catchUp(session, task, () => Promise.resolve(workTreeOf(project)));
  }
  await showTask({ ...context, args: [], policy: loadPolicy(project, machine) });
}

export async function newTask(context: TaskContext): Promise<void> {
  const { args, flags, lists: { paths = [], accept = [] }, project, session } = context;
  const commands = accept.map((command) => command.trim());
  if (commands.some((command) => command === "" || /[\r\n]/.test(command))) {
    throw new UsageError("each acceptance command is one line. Join steps with &&, or put them in a script.");
  }
  if (commands.length > MAX_ITEMS) {
    throw new UsageError(`a task takes ${MAX_ITEMS} acceptance commands at most. Split it.`);
  }
  const title = session.storable(wordsOf(args[0]!).join(" "));
  const terms = {
    title,
    goal: session.storable(String(flags.goal ?? title)),
    phase: phaseNamed(String(flags.phase ?? "implementation")),
    paths: patternsFrom(context, paths),
    review: flags.review === true,
    branch: git.branchOf(project.root),
    created: now().toISOString(),
  };
  const text = newPlan(terms, commands);
  requireWellFormed(context, readPlan("the plan", text).problems);
  const isUser = makeWay(context);
  const file = withPlans(project, () => {
    const path = `${plansFolder(project)}/${idFor(title, plansIn(context).map(({ task }) => task.id))}.md`;
    createPlan(project, path, text);
    return path;
  });
  await activate(context, readPlan(file, text).task, { trusts: isUser });
}

export async function startTask(context: TaskContext): Promise<void> {
  const { task, problems } = planNamed(context, context.args[0]!);
  if (task.file === context.policy.task?.file) return print(`The task ${printable(task.id)} is active already.`);
  if (!task.isOpen) {
    throw new CommandError(
      `${
        fromRoot(context, task.file)
      } is finished. To open it again, set \`status: open\` in it, and keep it in plans/.`,
    );
  }
  requireWellFormed(context, problems);
  makeWay(context);
  // The plan may have come with the repository.
  await activate(context, task, { trusts: false });
}
