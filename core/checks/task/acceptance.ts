// Runs a task's acceptance commands. Each must pass, whether or not it failed before the work.
import type { Gate } from "../../config/gates.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import { describeFinding, lastLines } from "../follow-up.ts";
import { baselineOf } from "../gates/baseline.ts";
import type { GateRunner } from "../gates/runner.ts";
import type { GateJob } from "../gates/select.ts";
import type { GateVerdict } from "../gates/verdict.ts";
import type { CheckChange } from "../result.ts";
import { weakening } from "../stop/assess.ts";
import type { TaskWork } from "./progress.ts";
import type { AcceptanceItem } from "./task.ts";

/** Published by `tlc task status --json`: add fields, but never rename or retype one. */
export interface ItemResult {
  text: string;
  command: string | null;
  /** `unchecked` has no result that counts, and `waiting` needs a person. */
  status: "pass" | "fail" | "unchecked" | "waiting";
  /** Why it is not a pass, as a clause. */
  reason: string | null;
  changedChecks: CheckChange[];
  /** Why the earlier checks could not be tried. */
  doubt?: string;
}

function whyFailed({ exitCode, durationMs, findings, outputTail }: GateVerdict): string {
  if (exitCode === undefined) return `it timed out after ${Math.round(durationMs / 1000)} s`;
  const more = findings.length > 1 ? `, and ${findings.length - 1} more` : "";
  const shown = findings[0]
    ? describeFinding(findings[0]) + more
    : lastLines(outputTail, 200).split("\n").at(-1)!.trim();
  return excerpt(`it exits ${exitCode}${shown && `: ${shown}`}`, 500);
}

/** A test may rightly expect something new, but not the one that the task set out to make pass. */
async function withTargets(
  runner: GateRunner,
  job: GateJob,
  baseline: string,
  changes: CheckChange[],
): Promise<CheckChange[]> {
  if (!changes.some(({ kind, test }) => kind === "changed" && test)) return changes;
  const failed = (await baselineOf(runner, job, baseline))?.findings.flatMap(({ name }) => name ?? []) ?? [];
  return changes.map((change) =>
    change.kind === "changed" && change.test &&
      failed.some((name) => name.endsWith(change.test!) || name.includes(`${change.test} >`))
      ? { ...change, kind: "loosened", what: `${change.what}, and it was failing when the task began` }
      : change
  );
}

/** `gate` is absent for an item with no command, and `work` where the task's changes are not known. */
export async function checkItem(
  runner: GateRunner,
  { text, command, ticked }: AcceptanceItem,
  gate: Gate | null,
  isTrusted: boolean,
  work: TaskWork | undefined,
): Promise<ItemResult> {
  const result = (status: ItemResult["status"], reason: string | null = null): ItemResult => ({
    text,
    command: command ?? null,
    status,
    reason,
    changedChecks: [],
  });
  if (!gate) {
    return ticked ? result("pass") : result("waiting", "it gives no command in backticks, and no person has ticked it");
  }
  if (!isTrusted) return result("waiting", "the user has not trusted its command");
  const job = { gate, files: [], command: gate.command };
  const { verdict, reason } = await runner.run(job);
  if (reason !== undefined) return result("unchecked", reason);
  if (verdict.exitCode !== 0) return result("fail", whyFailed(verdict));
  if (verdict.noTests) return result("fail", "it ran no tests");
  if (!work) return result("pass");
  const { baseline } = work;
  // A command that names a new file has no earlier form, but for the other files that it names.
  const named = work.changes.filter(({ path }) => command!.includes(path));
  const authored = named.some(({ status }) => status === "added")
    ? named.filter(({ status }) => status !== "added")
    : work.changes;
  const { changes, unproven } = await weakening({ runner, job, earlierJob: job, baseline, authored }, verdict);
  return { ...result("pass"), changedChecks: await withTargets(runner, job, baseline, changes), doubt: unproven };
}
