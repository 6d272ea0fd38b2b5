import { describeFailure } from "../../../core/checks/follow-up.ts";
import type { GateJob } from "../../../core/checks/gates/select.ts";
import type { CheckResult } from "../../../core/checks/result.ts";
import { runWhole } from "../../../core/checks/stop/on-request.ts";
import { commandText, gatesOf } from "../../../core/config/gates.ts";
import type { Config } from "../../../core/config/schema.ts";
import { printable } from "../../../core/lib/text.ts";
import { gatePorts } from "../../../platform/checks/gate-ports.ts";
import { commandSession } from "../../../platform/events/command-session.ts";
import { type Machine, now } from "../../../platform/os/system.ts";
import { paint, print } from "../../../platform/os/terminal.ts";
import { loadPolicy } from "../../../platform/policy/policy.ts";
import type { Project } from "../../../platform/session/project.ts";
import { workTreeOf } from "../../../platform/undo/git-work-tree.ts";
import { endProgress, showProgress, warn } from "../../kit/progress.ts";

const TICK_MS = 1000;

function describe(result: CheckResult, config: Config): string[] {
  if (result.status === "skipped") return [`  ${paint("yellow", "did not run")}: ${printable(result.reason)}.`];
  const time = `(${(Number(result.facts?.duration_ms) / 1000).toFixed(1)} s)`;
  if (result.status === "pass") return [`  ${paint("green", "pass")}  ${printable(result.check)} ${time}`];
  const details = describeFailure(result, 0, config).map((line) => `    ${line}`);
  return [`  ${paint("red", "fail")}  ${printable(result.headline)} ${time}`, ...details];
}

/** Runs every gate of the config as it is written, which keeps each verdict for this tree. */
export async function tryGates(project: Project, machine: Machine): Promise<CheckResult[]> {
  const { config } = loadPolicy(project, machine);
  const session = commandSession(project, machine, warn);
  const results: CheckResult[] = [];
  let clock: ReturnType<typeof setInterval> | undefined;
  const onStart = ({ gate, command }: GateJob): void => {
    const started = now().getTime();
    print(printable(`Running ${gate.name}: ${commandText(command)}`));
    clearInterval(clock);
    clock = setInterval(() => showProgress(() => `  ${Math.round((now().getTime() - started) / 1000)} s`), TICK_MS);
  };
  // The user has just agreed to these commands, so none waits for trust.
  const options = { config, work: workTreeOf(project), fresh: true, onStart };
  for await (const result of runWhole(session, gatePorts(session, project), gatesOf(config), options)) {
    clearInterval(clock);
    endProgress();
    print(...describe(result, config));
    results.push(result);
  }
  return results;
}
