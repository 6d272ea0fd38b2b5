import { gatesOf } from "../../config/gates.ts";
import type { Config } from "../../config/schema.ts";
import { relative } from "../../lib/paths.ts";
import type { Session } from "../../session/session.ts";
import { isCode } from "../changes.ts";
import { unnarrowedJobs } from "../gates/select.ts";
import type { CheckResult } from "../result.ts";
import { type TurnCheck, type TurnEnd, withoutOthers } from "../turn-end.ts";
import { checkEvidence, type CheckRecord, emptyCheckLog } from "./result.ts";

/** Without snapshots, the writes that we saw the agent make are all that is known. */
function wroteCodeAfter(session: Session, config: Config, time: number): boolean {
  return session.writes.read().writes.some((write) =>
    write.session === session.key && write.at > time && isCode(relative(session.root, write.path), config.codePaths)
  );
}

async function isFresh(session: Session, { work, tree, config }: TurnEnd, check: CheckRecord): Promise<boolean> {
  if (!work || !tree || !check.tree) return !wroteCodeAfter(session, config, check.at);
  const since = await work.changes(check.tree, tree).catch(() => undefined);
  const changed = since && withoutOthers(session, work, since, check.at);
  return changed !== undefined && !changed.some(({ path }) => isCode(path, config.codePaths));
}

async function resultsOf(session: Session, end: TurnEnd, results: readonly CheckResult[]): Promise<CheckResult[]> {
  const { config, turn, changes } = end;
  const changedCode = changes?.some(({ path }) => isCode(path, config.codePaths)) ??
    wroteCodeAfter(session, config, turn.startedAt);
  // A gate that failed, or could not finish, has said it already.
  const gateSpeaks = results.some((result) =>
    result.report &&
    (result.status === "fail" ||
      (result.status === "skipped" && result.category === "config" && result.report.kind === "test"))
  );
  if (!changedCode || gateSpeaks) return [];
  const tests = unnarrowedJobs(gatesOf(config), changes, config).map(({ gate }) => gate).filter(({ kind }) =>
    kind === "test"
  );
  const resultOf = (name: string): CheckResult | undefined => results.find(({ check }) => check === name);
  const passed = tests.filter(({ name }) => resultOf(name)?.status === "pass");
  const required = tests.filter((gate) => !passed.includes(gate));
  const checks = [];
  const known = new Map<string, boolean>();
  for (const check of session.own("checks", emptyCheckLog).read().checks.filter(({ at }) => at >= turn.startedAt)) {
    const state = check.tree || String(check.at);
    if (!known.has(state)) known.set(state, await isFresh(session, end, check));
    checks.push({ ...check, fresh: known.get(state)! });
  }
  return [checkEvidence({ checks, required, gatePassed: passed.length > 0 })];
}

export function evidenceCheck(session: Session): TurnCheck {
  return { rule: "evidence", run: (end, earlier) => resultsOf(session, end, earlier) };
}
