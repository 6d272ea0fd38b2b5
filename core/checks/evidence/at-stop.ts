import { isCode } from "../changes.ts";
import { checkEvidence, type CheckRecord, emptyCheckLog } from "./result.ts";
import { jobsFor } from "../gates/select.ts";
import type { CheckResult } from "../result.ts";
import { gatesOf } from "../../config/gates.ts";
import { relative } from "../../lib/paths.ts";
import { withoutOthers, writeLog } from "../../../hooks/steps/writes.ts";
import type { Stop, StopCheck } from "../turn-end.ts";

/** Without snapshots, the writes that we saw the agent make are all that is known. */
function wroteCodeAfter({ hook, config }: Stop, time: number): boolean {
  return writeLog(hook).read().writes.some(({ path, session, at }) =>
    session === hook.key && at > time && isCode(relative(hook.project.root, path), config.codePaths)
  );
}

async function isFresh(stop: Stop, check: CheckRecord): Promise<boolean> {
  const { work, tree, config } = stop;
  if (!work || !tree || !check.tree) return !wroteCodeAfter(stop, check.at);
  const since = await work.changes(check.tree, tree).catch(() => undefined);
  const changed = since && withoutOthers(stop.hook, since, check.at);
  return changed !== undefined && !changed.some(({ path }) => isCode(path, config.codePaths));
}

async function run(stop: Stop): Promise<CheckResult[]> {
  const { hook, config, turn, changes, results } = stop;
  const changedCode = changes?.some(({ path }) => isCode(path, config.codePaths)) ??
    wroteCodeAfter(stop, turn.startedAt);
  // A gate that failed has said it already, and one that another session is running will.
  const gateSpeaks = results.some(({ rule, status, facts }) =>
    rule === "grind" && (status === "fail" || facts?.deferred_to)
  );
  if (!changedCode || gateSpeaks) return [];
  const tests = jobsFor(gatesOf(config), changes, config).map(({ gate }) => gate).filter(({ kind }) => kind === "test");
  const resultOf = (name: string): CheckResult | undefined => results.find(({ check }) => check === name);
  const passed = tests.filter(({ name }) => resultOf(name)?.status === "pass");
  // A command that cannot run is the operator's to mend, so the agent is not sent to run it.
  const required = tests.filter((gate) => {
    const result = resultOf(gate.name);
    return !result || (result.status === "skipped" && result.category !== "config");
  });
  const checks = [];
  const known = new Map<string, boolean>();
  for (const check of hook.store("checks", emptyCheckLog).read().checks.filter(({ at }) => at >= turn.startedAt)) {
    const state = check.tree || String(check.at);
    if (!known.has(state)) known.set(state, await isFresh(stop, check));
    checks.push({ ...check, fresh: known.get(state)! });
  }
  return [checkEvidence({ checks, required, gatePassed: passed.length > 0 })];
}

export const evidence: StopCheck = { rule: "evidence", isOn: ({ config }) => config.evidence.enabled, run };
