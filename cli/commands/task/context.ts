// What every action of `tlc task` works with.
import { progressStore } from "../../../core/checks/task/progress.ts";
import { readPlan } from "../../../core/checks/task/read-plan.ts";
import type { ActiveTask, Task } from "../../../core/checks/task/task.ts";
import { attempt } from "../../../core/lib/attempt.ts";
import { relative } from "../../../core/lib/paths.ts";
import { nearest } from "../../../core/lib/suggest.ts";
import type { Policy } from "../../../core/policy/policy.ts";
import type { Session } from "../../../core/session/session.ts";
import { OPEN_FOLDERS, planFiles } from "../../../platform/checks/plan-files.ts";
import { commandSession } from "../../../platform/events/command-session.ts";
import { readText } from "../../../platform/os/files.ts";
import { taskSource } from "../../../platform/policy/config.ts";
import { loadPolicy } from "../../../platform/policy/policy.ts";
import type { Project } from "../../../platform/session/project.ts";
import { CommandError, currentProject, type Invocation } from "../../kit/command.ts";
import { warn } from "../../kit/progress.ts";

export interface TaskContext extends Invocation {
  project: Project;
  policy: Policy;
  session: Session;
}

export type Plan = ReturnType<typeof readPlan>;

export function contextOf(invocation: Invocation): TaskContext {
  const [project, { machine }] = [currentProject(invocation), invocation];
  return {
    ...invocation,
    project,
    policy: loadPolicy(project, machine),
    session: commandSession(project, machine, warn),
  };
}

/** False in a host's sandbox that lets a command write to the project alone. The hooks then do what needs tlc's home. */
export function canKeepState({ session }: TaskContext): boolean {
  return attempt(() => progressStore(session).update(() => true)) ?? false;
}

export function requireInRoots({ policy }: TaskContext): void {
  if (policy.floorOnly) {
    throw new CommandError("this folder is outside your config's `roots`, so no task applies here.");
  }
}

export function activeTaskOf(context: TaskContext): ActiveTask {
  const { policy, project } = context;
  if (policy.task) return policy.task;
  requireInRoots(context);
  const { name, fault } = taskSource(project) ?? {};
  if (fault) throw new CommandError(`${relative(project.root, name!)} cannot be read: ${fault}.`);
  throw new CommandError("no task is active here. Start one with `tlc task new` or `tlc task start`.");
}

/** Oldest first, with the finished ones last. */
export function plansIn({ project }: TaskContext): Plan[] {
  return planFiles(project, [...OPEN_FOLDERS, "/done"], warn).map((file) => {
    const { task, problems } = readPlan(file, readText(file) ?? "");
    return { task: { ...task, isOpen: task.isOpen && !/\/plans\/done\/[^/]*$/.test(file) }, problems };
  });
}

/** By its id, its number or its file. */
export function planNamed(context: TaskContext, name: string): Plan {
  const plans = plansIn(context);
  const wanted = name.replace(/^.*[/\\]|\.md$/gi, "");
  const hasNumber = ({ id }: Task): boolean => /^\d+$/.test(wanted) && parseInt(id) === Number(wanted);
  const exact = plans.filter(({ task }) => task.id === wanted);
  const found = exact.length > 0 ? exact.slice(0, 1) : plans.filter(({ task }) => hasNumber(task));
  if (found.length === 1) return found[0]!;
  if (found.length > 1) {
    throw new CommandError(`"${name}" could be ${found.map(({ task }) => task.id).join(" or ")}. Give one of them.`);
  }
  const closest = nearest(wanted, plans.map(({ task }) => task.id));
  throw new CommandError(
    `there is no plan "${name}". ${closest ? `Did you mean "${closest}"? ` : ""}\`tlc task list\` shows them.`,
  );
}

export function fromRoot({ project }: TaskContext, text: string): string {
  return text.replaceAll(`${project.root}/`, "");
}

export function requireWellFormed(context: TaskContext, problems: readonly string[]): void {
  if (problems.length > 0) throw new CommandError(fromRoot(context, problems.join("\n")));
}
