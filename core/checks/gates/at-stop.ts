import { fingerprint } from "../findings/index.ts";
import { keepResolution } from "./ledger.ts";
import { UNTRUSTED, withHistory } from "./result.ts";
import { jobsFor } from "./select.ts";
import { type CheckResult, STOP_HOOK_SECONDS } from "../result.ts";
import { gatesOf, isSwitchedOn } from "../../config/gates.ts";
import { untrustedGates } from "../../policy/notices.ts";
import { now } from "../../../platform/os/system.ts";
import { captureTree } from "../../../hooks/steps/capture.ts";
import { lastCommandAt } from "../../../hooks/steps/last-command.ts";
import { gateLedger, GateRunner } from "./runner.ts";
import type { Stop, StopCheck } from "../turn-end.ts";

const LOCK_WAIT_SECONDS = 10;
/** Left for the snapshot before the gates and the checks after them. */
const SPARE_SECONDS = 60;

type Streaks = Record<string, { fingerprint: string; repeats: number }>;

/** Notes what mended a failure, and tells a failure that has been seen before from a new one. */
async function remembered({ hook, work, tree = "" }: Stop, result: CheckResult): Promise<CheckResult> {
  if (result.status === "skipped") return result;
  const ledger = gateLedger(hook.project, (why) => hook.fault(why));
  const streaks = hook.store("streaks", () => ({ gates: {} as Streaks }));
  const { check } = result;
  if (result.status === "pass") {
    if (streaks.read().gates[check]) streaks.update(({ gates }) => delete gates[check]);
    const mended = ledger.read().failing[check];
    if (!mended) return result;
    const changes = await work?.changes(mended.tree, tree).catch(() => []) ?? [];
    ledger.update((all) => {
      delete all.failing[check];
      if (changes.length > 0) keepResolution(all, mended.fingerprint, changes.map(({ path }) => path));
    });
    return changes.length > 0 ? { ...result, facts: { ...result.facts, mended: mended.fingerprint } } : result;
  }
  const print = `${check}:${fingerprint(result.findings)}`;
  const { repeats } = streaks.update(({ gates }) =>
    gates[check] = { fingerprint: print, repeats: gates[check]?.fingerprint === print ? gates[check].repeats + 1 : 1 }
  );
  const fixedBy = ledger.update((all) => {
    all.failing[check] = { fingerprint: print, tree };
    return all.resolutions.find((resolution) => resolution.fingerprint === print)?.files;
  });
  return withHistory(result, repeats, fixedBy);
}

async function run(stop: Stop): Promise<CheckResult[]> {
  const { hook, config, turn, work } = stop;
  const jobs = jobsFor(gatesOf(config).filter((gate) => isSwitchedOn(gate, config)), stop.changes, config);
  if (jobs.length === 0) return [];
  const untrusted = untrustedGates(jobs.map(({ gate }) => gate), await hook.policy());
  const runner = new GateRunner({
    project: hook.project,
    config,
    holder: `a ${hook.provider.title} session (${hook.event.session.slice(0, 8)})`,
    waitSeconds: LOCK_WAIT_SECONDS,
    deadline: now().getTime() + (STOP_HOOK_SECONDS - SPARE_SECONDS) * 1000,
    failuresSince: Math.max(turn.startedAt, lastCommandAt(hook)),
    capture: () => captureTree(hook, work),
    fault: (message) => hook.fault(message),
    warn: (message) => hook.warn(message),
  }, stop.tree);
  const results: CheckResult[] = [];
  for await (const result of runner.runAll(jobs, untrusted)) {
    stop.tree = runner.tree;
    if (result.status === "skipped" && result.reason !== UNTRUSTED) {
      hook.warn(`the ${result.check} gate did not run: ${result.reason}.`);
    }
    results.push(await hook.attemptAsync("keep the gate's history", () => remembered(stop, result)) ?? result);
  }
  return results;
}

export const gates: StopCheck = {
  rule: "grind",
  isOn: ({ config }) => gatesOf(config).some((gate) => isSwitchedOn(gate, config)),
  run,
};
