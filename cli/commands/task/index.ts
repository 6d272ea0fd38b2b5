import { PHASES } from "../../../core/checks/task/task.ts";
import { type Command, JSON_FLAG } from "../../kit/command.ts";
import { subcommands } from "../../kit/subcommands.ts";
import { newTask, startTask } from "./begin.ts";
import { contextOf, type TaskContext } from "./context.ts";
import { allow, note, setPhase } from "./edit.ts";
import { done, drop } from "./finish.ts";
import { listTasks, showTask } from "./status.ts";

function inContext(run: (context: TaskContext) => ReturnType<Command["run"]>): Command["run"] {
  return (invocation) => run(contextOf(invocation));
}

export const command: Command = {
  summary: "Hold an agent to a task: where it may write, and what must pass.",
  ...subcommands("task", {
    status: {
      help: "Show the active task, or the one named.",
      argument: "[id]",
      flags: ["markdown"],
      run: inContext(showTask),
    },
    new: {
      help: "Write a plan, and make it this worktree's active task.",
      argument: "<title>",
      flags: ["paths", "accept", "goal", "phase", "review", "yes"],
      run: inContext(newTask),
    },
    list: { help: "List the project's tasks.", run: inContext(listTasks) },
    start: { help: "Make an open plan the active task.", argument: "<id>", flags: ["yes"], run: inContext(startTask) },
    phase: { help: `Move to one of ${PHASES.join(", ")}.`, argument: "<phase>", run: inContext(setPhase) },
    note: { help: "Replace the plan's State or Next.", flags: ["state", "next"], run: inContext(note) },
    done: {
      help: "Run the acceptance and the gates. If all pass, file the task as done.",
      flags: ["yes"],
      run: inContext(done),
    },
    allow: {
      help: "Widen the task's paths. For the user only.",
      argument: "<glob>…",
      flags: ["yes"],
      run: inContext(allow),
    },
    drop: { help: "Give the task up. For the user only.", flags: ["yes"], run: inContext(drop) },
  }),
  operands: PHASES,
  flags: {
    paths: { help: "new: where the agent may write. Quote a glob.", value: "glob", repeats: true, takesSeveral: true },
    accept: { help: "new: what must pass. Quote each command.", value: "command", repeats: true, takesSeveral: true },
    goal: { help: "new: what is wanted, if the title is not enough.", value: "text" },
    phase: { help: "new: the phase to begin in.", value: "phase" },
    review: { help: "new: it also needs the reviewer's approval." },
    state: { help: "note: where the work stands.", value: "text" },
    next: { help: "note: what comes next.", value: "text" },
    markdown: { help: "status: check the tree as it is, and print a summary for a pull request." },
    ...JSON_FLAG,
    yes: { help: "For the user only. With `done`, accept changed checks or a missing review." },
  },
};
