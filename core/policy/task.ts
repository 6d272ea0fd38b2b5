// The active task, as a part of the policy.
import { readPlan } from "../checks/task/read-plan.ts";
import { acceptanceGate, type ActiveTask } from "../checks/task/task.ts";
import { commandText, gatesOf, isSwitchedOn, untrustedGates, type Waiting } from "../config/gates.ts";
import type { Config } from "../config/schema.ts";
import type { Source } from "../config/source.ts";
import { gateRequest, type TrustRequest } from "./trust.ts";

/** A command that is one of the project's running gates needs no trust of its own, and shares that gate's runs. */
export function activeTask(
  sources: readonly Source[],
  config: Config,
  waiting: Waiting,
): { task?: ActiveTask; requests: TrustRequest[] } {
  // A session that holds one task may find another on disk, and the held one comes last.
  const source = sources.findLast(({ kind, fault }) => kind === "task" && !fault);
  const read = source && readPlan(source.name, source.text);
  if (!read?.task.isOpen) return { requests: [] };
  const all = gatesOf(config).filter((gate) => gate.directory === "" && isSwitchedOn(gate, config));
  const running = all.filter((gate) => untrustedGates([gate], waiting).length === 0);
  const requests: TrustRequest[] = [];
  const gates = read.task.acceptance.map(({ command }, index) => {
    if (!command) return null;
    const same = running.find((gate) => commandText(gate.command) === command);
    const gate = acceptanceGate(same?.command ?? command, index);
    if (!same) requests.push(gateRequest(gate, `${gate.name} of the task ${read.task.id}`));
    return gate;
  });
  return { task: { ...read.task, gates, problems: read.problems }, requests };
}
