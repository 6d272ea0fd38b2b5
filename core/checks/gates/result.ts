// A gate's verdict, as a result of the stop.
import { commandText, type Gate } from "../../config/gates.ts";
import type { Config } from "../../config/schema.ts";
import { clip, listed } from "../../lib/text.ts";
import type { CheckResult, Failure, Skip } from "../result.ts";
import type { GateJob } from "./select.ts";
import type { GateVerdict } from "./verdict.ts";

export function ruleOf({ kind }: Gate): string {
  return kind === "docs" || kind === "ui" ? kind : "grind";
}

export function skipped(gate: Gate, reason: string, more: Partial<Skip> = {}): Skip {
  return { rule: ruleOf(gate), check: gate.name, status: "skipped", reason, ...more };
}

export function resultOf(
  { gate, command, files }: GateJob,
  verdict: GateVerdict,
  reused: boolean,
  config: Config,
): CheckResult {
  const { exitCode, durationMs, findings, outputTail } = verdict;
  const facts = { exit_code: exitCode, duration_ms: durationMs, file_count: files.length, reused };
  const checked = { rule: ruleOf(gate), check: gate.name, facts };
  if (exitCode === 0) return { ...checked, status: "pass" };
  const subject = `the ${gate.kind} gate${gate.directory && ` in ${gate.directory}`}`;
  const hung = exitCode === undefined;
  return {
    ...checked,
    status: "fail",
    category: "verification",
    headline: hung ? `${subject} timed out after ${Math.round(durationMs / 1000)} s` : `${subject} failed`,
    findings: hung ? [] : findings,
    tried: `${clip(commandText(command), 200)} (${hung ? "killed" : `exit ${exitCode}`})`,
    output: outputTail,
    need: hung
      ? "Find what hangs and mend it. If the check is only slow, tell the user."
      : "Mend the cause. Do not skip or weaken the check.",
    advisory: gate.kind === "docs" && config.docs.severity === "warn",
  };
}

/** `repeats` counts this session's sightings in a row, this one too. */
export function withHistory(failure: Failure, repeats: number, fixedBy: readonly string[] | undefined): Failure {
  const remarks = [
    ...failure.remarks ?? [],
    ...repeats > 1 ? [`It has failed the same way ${repeats} times in a row, so no edit has reached the cause.`] : [],
    ...fixedBy ? [`It was fixed once before, by a change to ${listed(fixedBy)}.`] : [],
  ];
  return { ...failure, remarks, category: repeats > 1 ? "stagnation" : failure.category };
}

export const UNTRUSTED = "its command is not trusted yet. Run `tlc trust`";

export const PAUSED = "the checks are paused. `tlc resume` turns them on again";
