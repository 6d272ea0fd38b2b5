// The actions that change the active task's plan.
import { catchUp } from "../../../core/checks/task/progress.ts";
import { withField, withPaths, withSection } from "../../../core/checks/task/write-plan.ts";
import { asParagraphs } from "../../../core/lib/markdown.ts";
import { listed, printable } from "../../../core/lib/text.ts";
import { editPlan } from "../../../platform/checks/plan-files.ts";
import { readText } from "../../../platform/os/files.ts";
import { print } from "../../../platform/os/terminal.ts";
import { approveEdit } from "../../../platform/policy/approvals.ts";
import { workTreeOf } from "../../../platform/undo/git-work-tree.ts";
import { CommandError, requireOperator, UsageError } from "../../kit/command.ts";
import { patternsFrom, phaseNamed } from "./begin.ts";
import { activeTaskOf, canKeepState, requireWellFormed, type TaskContext } from "./context.ts";

const MAX_NOTE_CHARS = 4000;

const PHASE_EFFECTS = {
  discovery: "No file may be changed.",
  implementation: "Files in its paths may be changed.",
  verification: "An agent that stops is sent back until the acceptance passes.",
};

export async function setPhase(context: TaskContext): Promise<void> {
  const { project, session, args } = context;
  const [phase, task] = [phaseNamed(args[0]!), activeTaskOf(context)];
  requireWellFormed(context, task.problems);
  editPlan(project, task.file, (text) => withField(text, "phase", phase));
  if (canKeepState(context)) await catchUp(session, { ...task, phase }, () => Promise.resolve(workTreeOf(project)));
  print(`The task ${printable(task.id)} is in ${phase}. ${PHASE_EFFECTS[phase]}`);
}

export function note(context: TaskContext): void {
  const { project, session, flags } = context;
  const notes = Object.entries({ State: flags.state, Next: flags.next }).filter(([, text]) => text !== undefined) as [
    string,
    string,
  ][];
  if (notes.length === 0) {
    throw new UsageError('give --state "<where it stands>", --next "<what comes next>", or both.');
  }
  if (notes.some(([, text]) => text.length > MAX_NOTE_CHARS)) {
    throw new UsageError(`a note holds ${MAX_NOTE_CHARS} characters at most. Shorten it.`);
  }
  const task = activeTaskOf(context);
  // A plan is often committed, so it must hold no secret.
  editPlan(
    project,
    task.file,
    (plan) =>
      notes.reduce((text, [heading, note]) => withSection(text, heading, asParagraphs(session.storable(note))), plan),
  );
  print(`Noted in the task ${printable(task.id)}.`);
}

export async function allow(context: TaskContext): Promise<void> {
  const { project, machine, args } = context;
  const task = activeTaskOf(context);
  requireWellFormed(context, task.problems);
  if (task.paths.length === 0) throw new CommandError("this task names no paths, so every path is allowed already.");
  const added = patternsFrom(context, args).filter((pattern) => !task.paths.includes(pattern));
  requireOperator(context);
  await approveEdit(machine, task.file, withPaths(readText(task.file)!, task, added), "task");
  editPlan(project, task.file, (text) => withPaths(text, task, added));
  print(printable(`The task ${task.id} may now change ${listed([...task.paths, ...added], 20)}.`));
}
