// What one run of a gate's command showed.
import { asObjects, asText, parseObject } from "../../lib/json.ts";
import { clip, shortHash } from "../../lib/text.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import { redact } from "../../secrets/redact.ts";
import { faultIn } from "../findings/faults.ts";
import {
  countSkipped,
  countTests,
  type FailureSummary,
  type Finding,
  namesFailures,
  plainOutput,
  readFailedRun,
} from "../findings/index.ts";
import { failureKey } from "../findings/keys.ts";
import { KEPT_CHARS, linesOf } from "../findings/plain.ts";
import { lastLines } from "../follow-up.ts";

const OUTPUT_TAIL_CHARS = 8000;
/** A fault ends a run, so it is told near the end. */
const FAULT_CHARS = 4000;
const MAX_REPORTED_FINDINGS = 8;

export interface GateRun {
  /** Absent when it was killed for taking too long. */
  exitCode?: number;
  /** Both streams. The middle of a long output is left out. */
  output: string;
  durationMs: number;
  /** What the gate wrote to `HARNESS_GATE_REPORT`. */
  report?: string;
}

/** Redacted, so it may be stored. */
export interface GateVerdict {
  exitCode?: number;
  durationMs: number;
  findings: Finding[];
  outputTail: string;
  noTests: boolean;
  /** How many tests passed or failed. Absent when the output does not say. */
  testCount?: number;
  /** How many were skipped. A stored verdict may lack it. */
  skippedCount?: number;
  /** Of a run that did not pass. A stored verdict may lack it. */
  failures?: FailureSummary;
}

/** Why the machine kept the command from checking anything, if that is so. */
export function whyUnrunnable({ exitCode, output }: Pick<GateRun, "exitCode" | "output">): string | undefined {
  if (!exitCode) return undefined;
  const line = faultIn(linesOf(output.slice(-FAULT_CHARS)), exitCode, output.length < FAULT_CHARS);
  return line && !namesFailures(output) ? excerpt(line.trim(), 200) : undefined;
}

function reportedFindings(report: string | undefined): Finding[] {
  const { findings } = parseObject(report ?? "") ?? {};
  return asObjects(findings).flatMap(({ id, summary, detail }) => {
    const [name, message] = [asText(id), asText(summary)];
    if (!message) return [];
    return [{
      name: name && redact(name),
      message: clip(redact(message), 200),
      detail: clip(redact(asText(detail) ?? ""), 500),
    }];
  });
}

export function verdictOf(run: GateRun, place: { root: string; cwd: string }): GateVerdict {
  const { exitCode, durationMs, output, report } = run;
  const ended = {
    exitCode,
    durationMs,
    skippedCount: countSkipped(output),
    outputTail: lastLines(plainOutput(output.slice(-KEPT_CHARS)), OUTPUT_TAIL_CHARS),
  };
  if (exitCode === 0) return { ...ended, findings: [], ...countTests(output) };
  const read = { ...ended, noTests: false, ...readFailedRun(output, place) };
  const reported = reportedFindings(report);
  if (reported.length === 0) return read;
  const keys = reported.map(failureKey);
  const failures = {
    unlisted: keys.slice(MAX_REPORTED_FINDINGS),
    partial: false,
    opaque: false,
    strays: [],
    digest: shortHash(keys.join()),
  };
  return { ...read, findings: reported.slice(0, MAX_REPORTED_FINDINGS), failures };
}
