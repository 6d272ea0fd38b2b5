// What one run of a gate's command showed.
import { asObjects, asText, parseObject } from "../../lib/json.ts";
import { clip, shortHash } from "../../lib/text.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import { redact } from "../../secrets/redact.ts";
import { countTests, type FailureSummary, type Finding, plainOutput, readFailedRun } from "../findings/index.ts";
import { failureKey } from "../findings/keys.ts";
import { lastLines } from "../follow-up.ts";

const OUTPUT_TAIL_CHARS = 8000;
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
  /** Of a run that did not pass. A stored verdict may lack it. */
  failures?: FailureSummary;
}

const MISSING_TASK =
  /^(?:npm (?:error|ERR!) Missing script|.{0,4}ERR_PNPM_NO_SCRIPT|error (?:Command ".{1,80}" not found)|Usage Error: Couldn't find a script|error: Script not found|(?:error: )?Task not found|task: Task ".{1,80}" does not exist|g?make: \*\*\* (?:No rule to make target [^,\n]{1,200}Stop|No targets specified and no makefile)|error: (?:Justfile does not contain recipe|No justfile found|no such command:)|Don't know how to build task|\S{0,200}python[\d.]*(?:\.exe)?: No module named).*/m;
const NOT_FOUND = /^.{0,200}(?:not found|No such file or directory|Permission denied|can't cd to).*/m;

/** Why the command never got as far as checking anything, if that is so. */
export function whyUnrunnable({ exitCode, output }: Pick<GateRun, "exitCode" | "output">): string | undefined {
  if (!exitCode) return undefined;
  const text = plainOutput(output.slice(-4000));
  const line = exitCode === 126 || exitCode === 127
    ? NOT_FOUND.exec(text)?.[0] ?? `exit code ${exitCode}`
    // A runner that cannot find its task says little else. In a long output, the same words are a test's.
    : output.length < 4000 && MISSING_TASK.exec(text)?.[0];
  return line ? excerpt(line.trim(), 200) : undefined;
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
  const ended = { exitCode, durationMs, outputTail: lastLines(plainOutput(output), OUTPUT_TAIL_CHARS) };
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
