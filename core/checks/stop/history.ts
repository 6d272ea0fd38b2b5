// What a gate did at earlier stops: the same failure again, or the change that mended one.
import type { WorkTree } from "../../undo/work-tree.ts";
import { isProse } from "../changes.ts";
import { fingerprint } from "../findings/index.ts";
import { keepResolution, ledgerOf } from "../gates/ledger.ts";
import { withHistory } from "../gates/result.ts";
import type { GateRunner } from "../gates/runner.ts";
import type { CheckResult } from "../result.ts";
import { inertIn } from "../weakening/inert.ts";

const MAX_COMPARED = 50;

type Streaks = Record<string, { fingerprint: string; repeats: number }>;

/** A comment mends nothing, so a pass that follows one came from somewhere else. */
async function codeChanged(work: WorkTree, from: string, to: string): Promise<string[]> {
  const paths = (await work.changes(from, to)).map(({ path }) => path).filter((path) => !isProse(path));
  const [before, after] = await Promise.all([from, to].map((tree) => work.read(tree, paths.slice(0, MAX_COMPARED))));
  const code = (path: string, text?: string): string | undefined =>
    text?.replace(inertIn(path), (inert) => /^(\/|#)/.test(inert) ? "" : inert).split("\n").map((line) =>
      line.trimEnd()
    ).filter(Boolean).join("\n");
  return paths.filter((path) => !before!.has(path) || code(path, before!.get(path)) !== code(path, after!.get(path)));
}

/** Notes what mended a failure, and tells a failure that has been seen before from a new one. */
export async function remembered(
  { session, tree = "", options: { work } }: GateRunner,
  result: CheckResult,
): Promise<CheckResult> {
  const { outcome, flaky = [] } = result.report ?? {};
  const ledger = ledgerOf(session);
  const streaks = session.own("streaks", () => ({ gates: {} as Streaks }));
  const { check } = result;
  if (result.status !== "fail" || (outcome && outcome !== "failed")) {
    if (streaks.read().gates[check]) streaks.update(({ gates }) => delete gates[check]);
    const mended = ledger.read().failing[check];
    if (!mended || outcome === "unchecked") return result;
    // Only an earned pass says what mends a failure.
    const isEarned = outcome === "passed" && flaky.length === 0;
    const changes = isEarned && work ? await codeChanged(work, mended.tree, tree).catch(() => []) : [];
    ledger.update((all) => {
      delete all.failing[check];
      if (changes.length > 0) keepResolution(all, mended.fingerprint, changes);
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
