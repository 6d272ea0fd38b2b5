import type { Config } from "../../../core/config/schema.ts";
import { commandText, GATE_KINDS, gatesOf } from "../../../core/config/gates.ts";
import { jobsFor } from "../../../core/checks/gates/select.ts";
import { closeGaps } from "../../../core/checks/handoff.ts";
import { untrustedGates } from "../../../core/policy/notices.ts";
import { describeFailure } from "../../../core/checks/follow-up.ts";
import type { Outcome } from "../../../core/checks/outcome.ts";
import { excerpt, messageOf, printable } from "../../../core/lib/text.ts";
import { GateRunner } from "../../../hooks/stop/gate-runner.ts";
import { handoffStore } from "../../../platform/checks/handoff.ts";
import { loadPolicy } from "../../../platform/policy/policy.ts";
import { snapshotsOf } from "../../../platform/undo/index.ts";
import { paint, print, printError, printJson } from "../../../platform/os/terminal.ts";
import { CommandError, currentProject, type Invocation, UsageError } from "../../kit/command.ts";
import { warn } from "../../kit/progress.ts";

function show(outcome: Outcome, config: Config): string[] {
  const name = printable(outcome.check);
  if (outcome.status === "skipped") return [`${paint("yellow", "skipped")}  ${name}: ${printable(outcome.reason)}.`];
  const { reused, duration_ms } = outcome.facts ?? {};
  const time = reused ? "already run on this tree" : `${(Number(duration_ms) / 1000).toFixed(1)} s`;
  if (outcome.status === "pass") return [`${paint("green", "pass")}  ${name} (${time})`];
  return [
    `${outcome.advisory ? paint("yellow", "warn") : paint("red", "fail")}  ${printable(outcome.headline)} (${time})`,
    ...describeFailure(outcome, Infinity, config).map((line) => `  ${line}`),
  ];
}

function asJson(outcome: Outcome): unknown {
  return {
    gate: outcome.check,
    status: outcome.status,
    exitCode: outcome.facts?.exit_code ?? null,
    durationMs: outcome.facts?.duration_ms ?? null,
    reused: outcome.facts?.reused ?? false,
    reason: outcome.status === "skipped" ? outcome.reason : outcome.status === "fail" ? outcome.headline : null,
    findings: outcome.status === "fail" ? outcome.findings : [],
  };
}

export async function runGates(invocation: Invocation, kinds: string[]): Promise<number> {
  const { flags, machine } = invocation;
  const unknown = kinds.find((kind) => !GATE_KINDS.some((known) => known === kind));
  if (unknown !== undefined) throw new UsageError(`"${unknown}" is not one of ${GATE_KINDS.join(", ")}.`);
  const project = currentProject(invocation);
  const resolved = loadPolicy(project, machine);
  const { config } = resolved;
  resolved.problems.forEach(warn);
  const gates = gatesOf(config).filter(({ kind }) => kinds.length === 0 || kinds.includes(kind));
  if (gates.length === 0) {
    throw new CommandError("this project has no such gate. Run `tlc init`, or `tlc gate test-command <command>`.");
  }
  const untrusted = untrustedGates(gates, resolved);
  const snapshots = snapshotsOf(project);
  const capture = async (): Promise<string | undefined> =>
    await snapshots?.capture().catch((error) => void warn(`could not take a snapshot: ${messageOf(error)}`));
  const runner = new GateRunner({
    project,
    config,
    holder: "`tlc gate run`",
    waitSeconds: config.grind.timeoutSeconds,
    deadline: Infinity,
    failuresSince: Infinity,
    fresh: flags.fresh === true,
    capture,
    fault: warn,
    warn,
    onStart: ({ gate, command }) =>
      printError(`Running ${printable(gate.name)}: ${excerpt(commandText(command), 200)}`),
  }, await capture());

  const outcomes: Outcome[] = [];
  for await (const outcome of runner.runAll(jobsFor(gates, undefined, config), untrusted)) {
    outcomes.push(outcome);
    if (!flags.json) print(...show(outcome, config));
  }
  try {
    handoffStore(project, warn).update((handoff) => closeGaps(handoff, outcomes));
  } catch (error) {
    warn(`could not update the handoff: ${messageOf(error)}`);
  }
  const passed = outcomes.every((outcome) =>
    outcome.status === "pass" || (outcome.status === "fail" && outcome.advisory)
  );
  if (flags.json) printJson({ project: project.root, passed, gates: outcomes.map(asJson) });
  return passed ? 0 : 1;
}
