// How a gate did before the agent's work.
import type { Config } from "../../config/schema.ts";
import type { Session } from "../../session/session.ts";
import { type StoredVerdict, storedVerdict } from "./ledger.ts";
import type { GateRunner } from "./runner.ts";
import type { GateJob } from "./select.ts";
import type { GateVerdict } from "./verdict.ts";

/** A run that was given a little less time than the limit still shows that the suite is too slow. */
const NEARLY = 0.75;

/** A result that we already have for the earlier tree. */
export async function knownBaseline(
  session: Session,
  config: Config,
  job: GateJob,
  baseline: string | undefined,
): Promise<StoredVerdict | undefined> {
  const verdict = baseline ? await storedVerdict(session, job, baseline) : undefined;
  if (!verdict || verdict.unofficial || verdict.fault) return undefined;
  return verdict.exitCode === undefined && !tookNearly(verdict, config) ? undefined : verdict;
}

export function tookNearly({ durationMs }: GateVerdict, { grind }: Config): boolean {
  return durationMs >= NEARLY * grind.timeoutSeconds * 1000;
}

/** With no result at hand, it runs the gate in a scratch copy of that tree. Undefined where that cannot be done. */
export async function baselineOf(
  runner: GateRunner,
  job: GateJob,
  baseline: string | undefined,
): Promise<GateVerdict | undefined> {
  if (!baseline || baseline === runner.tree) return undefined;
  const known = await knownBaseline(runner.session, runner.options.config, job, baseline);
  if (known) return known;
  const verdict = await runner.runInCopy(job, { tree: baseline });
  if (verdict) await runner.keep(job, verdict, baseline);
  return verdict;
}
