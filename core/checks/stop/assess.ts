// One gate at a stop: whose failure it is, and whether its pass was earned.
import { directoryOf } from "../../config/gates.ts";
import { counted } from "../../lib/text.ts";
import { commandReader } from "../../shell/analyze.ts";
import type { Change } from "../../undo/snapshots.ts";
import type { Finding } from "../findings/types.ts";
import { baselineOf, knownBaseline, tookNearly } from "../gates/baseline.ts";
import { splitFindings } from "../gates/compare.ts";
import { verdictKey } from "../gates/ledger.ts";
import { rerunCommand } from "../gates/rerun.ts";
import { resultOf, ruleOf, skipped, UNTRUSTED } from "../gates/result.ts";
import type { GateAttempt, GateRunner } from "../gates/runner.ts";
import type { GateJob } from "../gates/select.ts";
import type { GateVerdict } from "../gates/verdict.ts";
import type { CheckChange, CheckResult, Failure, GateReport, Outcome } from "../result.ts";
import { changedChecks } from "../weakening/index.ts";
import { whyCutShort } from "./cut-short.ts";
import { installedChanges } from "./installed.ts";
import { whyCopyMisleads } from "./lost-files.ts";
import { keepWeakened } from "./weakened.ts";

const MAX_HANG_SEND_BACKS = 2;

export interface Assessed {
  runner: GateRunner;
  job: GateJob;
  /** The same job for the earlier tree, which lacks the files that the agent added. */
  earlierJob: GateJob;
  /** The snapshot of the tree without the agent's work, and the changes that the agent itself wrote. */
  baseline?: string;
  authored: readonly Change[];
  /** The agent may be let go even if the gate fails. */
  mayBeLast: boolean;
  /** The installed files that the agent edited. */
  installed?: readonly string[];
}

function reportOn(
  { runner, job: { gate } }: Assessed,
  outcome: Outcome,
  verdict?: GateVerdict,
  more: Partial<GateReport> = {},
): GateReport {
  return {
    gate: gate.name,
    kind: gate.kind,
    root: runner.session.root,
    outcome,
    tests: verdict?.testCount,
    durationMs: verdict?.durationMs ?? 0,
    findings: [],
    known: [],
    flaky: [],
    changedChecks: [],
    ...more,
  };
}

export function uncheckedGate(given: Assessed, reason: string, verdict?: GateVerdict): CheckResult {
  const report = reportOn(given, "unchecked", undefined, { reason, durationMs: verdict?.durationMs ?? 0 });
  return skipped(given.job.gate, reason, { report, category: reason === UNTRUSTED ? undefined : "config" });
}

/** A hang is the agent's if the gate finished in good time without its work. */
async function assessHang(given: Assessed, verdict: GateVerdict, reused: boolean): Promise<CheckResult> {
  const { runner, job, earlierJob, baseline } = given;
  const { config } = runner.options;
  const earlier = await baselineOf(runner, earlierJob, baseline);
  const tooSlow = `it did not finish in ${config.grind.timeoutSeconds} s`;
  if (earlier && (earlier.exitCode === undefined || tookNearly(earlier, config))) {
    return uncheckedGate(
      given,
      `${tooSlow}, and is as slow without the agent's changes. Raise grind.timeoutSeconds`,
      verdict,
    );
  }
  const { sendBacksBy } = runner.session.turn.read();
  if (!earlier && sendBacksBy[ruleOf(job.gate)]) {
    return uncheckedGate(given, `${tooSlow}. If it is only slow, raise grind.timeoutSeconds`, verdict);
  }
  await runner.keep(job, { ...verdict, confirmed: true });
  const failure = resultOf(job, verdict, reused, config) as Failure;
  const remarks = earlier ? [`Without your changes it ends after ${Math.ceil(earlier.durationMs / 1000)} s.`] : [];
  return {
    ...failure,
    remarks,
    maxSendBacks: MAX_HANG_SEND_BACKS,
    report: reportOn(given, "failed", verdict, { reason: failure.headline }),
  };
}

/** Runs new failures once more. Tests that pass alone may still break each other, so only a whole run clears them. */
async function rerun({ runner, job }: Assessed, verdict: GateVerdict, fresh: readonly Finding[]): Promise<GateVerdict> {
  const { root, world } = runner.session;
  const place = { root, cwd: directoryOf(job.gate, root), files: world.files, read: await commandReader(world) };
  const alone = rerunCommand(job.command, fresh, place);
  const part = alone ? await runner.runPart(job, alone) : undefined;
  const failsAlone = part?.exitCode && splitFindings(part, verdict).known.length >= fresh.length;
  const again = failsAlone ? undefined : await runner.run(job, { again: true });
  const second = again?.reason === undefined && again?.verdict.exitCode !== undefined ? again.verdict : verdict;
  if (second.exitCode !== 0) await runner.keep(job, { ...second, confirmed: true });
  return second;
}

export async function weakening(
  given: Omit<Assessed, "mayBeLast">,
  verdict: GateVerdict,
): Promise<{ changes: CheckChange[]; unproven?: string }> {
  const { runner, runner: { session, tree, options: { work, config } }, job, earlierJob, baseline, authored } = given;
  if (!work || !tree || !baseline || job.gate.kind === "docs") return { changes: [] };
  const earlier = await knownBaseline(session, config, earlierJob, baseline);
  const isAlike = earlier?.key === await verdictKey(job.gate, job.command, baseline);
  const found = await changedChecks({
    gate: job.gate,
    changes: authored,
    before: (paths) => runner.read(work, baseline, paths),
    after: (paths) => runner.read(work, tree, paths),
    verdict,
    baseline: isAlike ? earlier : undefined,
    async run({ restored, texts }) {
      const copy = { tree: restored.length > 0 ? await work.graft(tree, restored, baseline) : tree, texts };
      return runner.runInCopy(earlierJob, copy);
    },
  });
  session.attempt("save what was weakened", () => keepWeakened(session, job.gate, baseline, tree, found.changes));
  return found;
}

function changedResult(given: Assessed, report: GateReport): Failure {
  const { gate } = given.job;
  const weakened = report.changedChecks.filter(({ kind }) => kind !== "changed");
  return {
    rule: "checks-changed",
    check: gate.name,
    status: "fail",
    category: "verification",
    headline: `the checks behind the ${gate.name} gate were ${weakened.length > 0 ? "weakened" : "changed"}`,
    findings: weakened.map(({ what }) => ({ message: what })),
    need:
      "Restore them and mend the code. If the change is what the user asked for, keep it and say why. Either way the user is told.",
    // Tests rightly change when the behaviour was meant to.
    advisory: weakened.length === 0,
    maxSendBacks: 1,
    report,
  };
}

/** For a gate in which nothing newly fails. */
async function assessPass(
  given: Assessed,
  verdict: GateVerdict,
  reused: boolean,
  more: Pick<GateReport, "known" | "flaky" | "moreKnown">,
  ofBaseline?: string,
): Promise<CheckResult> {
  const result = resultOf(given.job, verdict, reused, given.runner.options.config);
  const { changes: weakened, unproven } = await weakening(given, verdict);
  const changes = [...weakened, ...installedChanges(given.installed ?? [])];
  if (changes.length > 0) {
    return {
      ...changedResult(given, reportOn(given, "checks-changed", verdict, { ...more, changedChecks: changes })),
      facts: result.facts,
    };
  }
  const doubt = unproven
    ? `the checks were edited, and ${unproven}`
    : verdict.noTests && given.job.gate.kind === "test"
    ? "it ran no tests"
    : ofBaseline ?? await whyCutShort(given.runner.session, given.job, verdict);
  const outcome = doubt ? "unchecked" : result.status === "pass" ? "passed" : "known-failures";
  const report = reportOn(given, outcome, verdict, { ...more, reason: doubt });
  return result.status === "fail" ? { ...result, advisory: true, report } : { ...result, report };
}

export async function assess(given: Assessed, attempt: GateAttempt): Promise<CheckResult> {
  const { runner, runner: { session, options: { config } }, job, earlierJob, baseline } = given;
  if (attempt.reason !== undefined) {
    // The agent may have taken the command away.
    const { changes = [] } = attempt.verdict ? await weakening(given, attempt.verdict) : {};
    if (changes.length === 0) return uncheckedGate(given, attempt.reason);
    return changedResult(given, reportOn(given, "checks-changed", undefined, { changedChecks: changes }));
  }
  const { verdict: first, reused } = attempt;
  const plain = resultOf(job, first, reused, config);
  if (plain.status === "fail" && plain.advisory) return plain;
  if (first.exitCode === undefined) return assessHang(given, first, reused);
  if (first.exitCode === 0) return assessPass(given, first, reused, { known: [], flaky: [] });

  const split = (verdict: GateVerdict, earlier?: GateVerdict): ReturnType<typeof splitFindings> =>
    verdict.exitCode === 0
      ? { fresh: [], known: [] }
      : earlier
      ? splitFindings(verdict, earlier)
      : { fresh: verdict.findings, known: [] };
  const stored = await knownBaseline(session, config, earlierJob, baseline);
  const atFirst = split(first, stored);
  const mayBeFlaky = (job.gate.kind === "test" || job.gate.kind === "ui") && !first.confirmed &&
    !(stored && atFirst.fresh.length === 0);
  const verdict = mayBeFlaky ? await rerun(given, first, atFirst.fresh) : first;
  const flaky = verdict === first
    ? []
    : verdict.exitCode === 0
    ? first.findings
    : splitFindings(first, verdict).fresh.filter(({ name }) => name);
  if (verdict.exitCode === 0) return assessPass(given, verdict, false, { known: [], flaky });

  // Where the baseline cannot be shown, a failure is new.
  const earlier = stored ?? await baselineOf(runner, earlierJob, baseline);
  const { fresh, known } = split(verdict, earlier);
  if (earlier && fresh.length === 0) {
    // Only a run in the project itself has a time.
    const doubt = stored?.at ? undefined : session.attempt("read who wrote what", () => whyCopyMisleads(session));
    return assessPass(given, verdict, reused, { known, flaky, moreKnown: verdict.failures?.unlisted.length }, doubt);
  }
  if (!mayBeFlaky) await runner.keep(job, { ...verdict, confirmed: true });
  const remarks = known.length > 0
    ? [`${counted(known.length, "other failure")} came before your work. Leave ${known.length > 1 ? "them" : "it"}.`]
    : [];
  // What the user is told of becomes known, so this is the last chance to tell of a check that was taken away.
  const { changes: changedChecks = [] } = given.mayBeLast ? await weakening(given, verdict) : {};
  const report = reportOn(given, "failed", verdict, { findings: fresh, known, flaky, changedChecks });
  return { ...resultOf(job, verdict, reused, config) as Failure, findings: fresh, remarks, report };
}
