import type { Gate } from "../../config/gates.ts";
import type { Session } from "../../session/session.ts";
import { commandReader } from "../../shell/analyze.ts";
import { fingerprint } from "../findings/index.ts";
import { type CheckResult, STOP_HOOK_SECONDS } from "../result.ts";
import type { TurnCheck, TurnEnd } from "../turn-end.ts";
import { keepResolution, ledgerOf } from "./ledger.ts";
import { UNTRUSTED, withHistory } from "./result.ts";
import { type GatePorts, GateRunner } from "./runner.ts";
import { jobsFor } from "./select.ts";

const LOCK_WAIT_SECONDS = 10;
/** Left for the snapshot before the gates and the checks after them. */
const SPARE_SECONDS = 60;

type Streaks = Record<string, { fingerprint: string; repeats: number }>;

/** Notes what mended a failure, and tells a failure that has been seen before from a new one. */
async function remembered(session: Session, { work, tree = "" }: TurnEnd, result: CheckResult): Promise<CheckResult> {
  if (result.status === "skipped") return result;
  const ledger = ledgerOf(session);
  const streaks = session.own("streaks", () => ({ gates: {} as Streaks }));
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

export function gatesCheck(
  session: Session,
  ports: GatePorts,
  gates: readonly Gate[],
  untrusted: readonly Gate[],
): TurnCheck {
  return {
    rule: "grind",
    async run(end) {
      const { config, turn, work } = end;
      if (end.changes?.length === 0) return { results: [] };
      const { root, world } = session;
      const jobs = jobsFor(gates, end.changes, config, { root, world, read: await commandReader(world) });
      if (jobs.length === 0) return { results: [] };
      const runner = new GateRunner(session, ports, {
        config,
        work,
        holder: `a ${session.host.title} session (${session.event.session.slice(0, 8)})`,
        waitSeconds: LOCK_WAIT_SECONDS,
        deadline: session.now() + (STOP_HOOK_SECONDS - SPARE_SECONDS) * 1000,
        failuresSince: Math.max(turn.startedAt, session.lastCommand.read()),
      }, end.tree);
      const results: CheckResult[] = [];
      for await (const result of runner.runAll(jobs, untrusted)) {
        if (result.status === "skipped" && result.reason !== UNTRUSTED) {
          session.warn(`the ${result.check} gate did not run: ${result.reason}.`);
        }
        const remember = (): Promise<CheckResult> => remembered(session, { ...end, tree: runner.tree }, result);
        results.push(await session.attemptAsync("keep the gate's history", remember) ?? result);
      }
      return { results, tree: runner.tree };
    },
  };
}
