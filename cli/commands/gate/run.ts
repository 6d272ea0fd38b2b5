import { describeFailure } from "../../../core/checks/follow-up.ts";
import { closeGaps, handoffOf } from "../../../core/checks/handoff.ts";
import type { CheckResult } from "../../../core/checks/result.ts";
import { runWhole } from "../../../core/checks/stop/on-request.ts";
import { commandText, GATE_KINDS, gatesOf, untrustedGates } from "../../../core/config/gates.ts";
import type { Config } from "../../../core/config/schema.ts";
import { printable } from "../../../core/lib/text.ts";
import { excerpt } from "../../../core/secrets/excerpt.ts";
import { commandSession } from "../../../platform/events/command-session.ts";
import { maskedGates } from "../../../platform/events/masked-gates.ts";
import { paint, print, printError, printJson } from "../../../platform/os/terminal.ts";
import { loadPolicy } from "../../../platform/policy/policy.ts";
import { workTreeOf } from "../../../platform/undo/git-work-tree.ts";
import { CommandError, currentProject, type Invocation, UsageError } from "../../kit/command.ts";
import { warn } from "../../kit/progress.ts";

function show(result: CheckResult, config: Config): string[] {
  const name = printable(result.check);
  if (result.status === "skipped") return [`${paint("yellow", "skipped")}  ${name}: ${printable(result.reason)}.`];
  const { reused, duration_ms } = result.facts ?? {};
  const time = reused ? "already run on this tree" : `${(Number(duration_ms) / 1000).toFixed(1)} s`;
  if (result.status === "pass") return [`${paint("green", "pass")}  ${name} (${time})`];
  return [
    `${result.advisory ? paint("yellow", "warn") : paint("red", "fail")}  ${printable(result.headline)} (${time})`,
    ...describeFailure(result, Infinity, config).map((line) => `  ${line}`),
  ];
}

function asJson(result: CheckResult): unknown {
  return {
    gate: result.check,
    status: result.status,
    exitCode: result.facts?.exit_code ?? null,
    durationMs: result.facts?.duration_ms ?? null,
    reused: result.facts?.reused ?? false,
    reason: result.status === "skipped" ? result.reason : result.status === "fail" ? result.headline : null,
    findings: result.status === "fail" ? result.findings : [],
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
    const fix = kinds.join() === "ui" ? "Set uiProof.command" : "Run `tlc init`, or `tlc gate test-command <command>`";
    throw new CommandError(`this project has no such gate. ${fix}.`);
  }
  const session = commandSession(project, machine, warn);
  const ports = maskedGates(session, project);
  const running = runWhole(session, ports, gates, {
    config,
    untrusted: untrustedGates(gates, resolved),
    work: workTreeOf(project),
    fresh: flags.fresh === true,
    onStart: ({ gate, command }) =>
      printError(`Running ${printable(gate.name)}: ${excerpt(commandText(command), 200)}`),
  });
  const results: CheckResult[] = [];
  for await (const result of running) {
    results.push(result);
    if (!flags.json) print(...show(result, config));
  }
  session.attempt("update the handoff", () => handoffOf(session).update((handoff) => closeGaps(handoff, results)));
  const passed = results.every((result) => result.status === "pass" || (result.status === "fail" && result.advisory));
  if (flags.json) printJson({ project: project.root, passed, gates: results.map(asJson) });
  return passed ? 0 : 1;
}
