// Does a gate pass only because its checks were changed? Runs the earlier checks on the new code to find out.
import type { Gate } from "../../config/gates.ts";
import { isProse } from "../changes.ts";
import type { Finding } from "../findings/index.ts";
import { splitFindings } from "../gates/compare.ts";
import { type GateVerdict, whyUnrunnable } from "../gates/verdict.ts";
import type { CheckChange } from "../result.ts";
import { onlyAddsTests } from "./additions.ts";
import { type CheckSide, checkSideOf, undoing } from "./check-side.ts";
import { configBehind, configByDiff, configWith, disabledScripts } from "./config-changes.ts";
import { difference } from "./lines.ts";
import { isAboutCoverage, isLoadError } from "./load-errors.ts";
import { reported } from "./report.ts";
import { isSourceCode, roleOf } from "./roles.ts";
import { TestChanges } from "./test-changes.ts";
import type { EarlierChecks } from "./types.ts";

export { isCheckFile } from "./roles.ts";

interface Outcome {
  changes: CheckChange[];
  unproven?: string;
}

const NOT_RUN = "the earlier checks could not be run";
const UNFAITHFUL = "the checks fail in a scratch copy, so the earlier ones could not be judged";

/** What fails in one run and not in another. */
function failingOnlyIn(run: GateVerdict, other: GateVerdict): Finding[] {
  return run.exitCode === 0 ? [] : splitFindings(run, other).fresh;
}

/** Those of a run's failures that another run does not have. */
function goneIn(other: GateVerdict, run: GateVerdict, failures: Finding[]): Finding[] {
  const only = new Set(failingOnlyIn(run, other).map(({ name, message }) => `${name} ${message}`));
  return failures.filter(({ name, message }) => only.has(`${name} ${message}`));
}

/** Undefined if either run gives no count. */
function shortfall(earlier: GateVerdict | undefined, now: GateVerdict): string | false | undefined {
  const [was, is] = [earlier?.testCount, now.noTests ? 0 : now.testCount];
  if (was === undefined || is === undefined) return undefined;
  return is < was && `the number of tests run fell from ${was} to ${is}`;
}

export function isWeakening({ kind }: CheckChange): boolean {
  return kind !== "changed";
}

/** The runner's own counts show a skip however it was written. */
function skippedByCount(side: CheckSide, earlier: GateVerdict, now: GateVerdict): CheckChange[] {
  const fewer = shortfall(earlier, now);
  const [was = Infinity, is = 0] = [earlier.skippedCount, now.skippedCount];
  if (!fewer || is - was <= new TestChanges(side).addedSkips()) return [];
  const edits = [...side.tests, ...side.config].filter((edit) => !onlyAddsTests(edit));
  const what = `${fewer}, and the number skipped rose from ${was} to ${is}`;
  const [edit] = edits;
  const shown = edit && edits.length === 1 ? { file: edit.path, ...difference(edit.before, edit.after) } : {};
  return [{ kind: "skipped", what, before: [], after: [], ...shown }];
}

function unexplainedDrop({ changes, baseline, verdict }: EarlierChecks): CheckChange[] {
  const what = shortfall(baseline, verdict);
  const isOrdinary = changes.every(({ path }) =>
    isSourceCode(path) || isProse(path) || roleOf(path) || /lock/.test(path)
  );
  return what ? [{ kind: isOrdinary ? "changed" : "loosened", what, before: [], after: [] }] : [];
}

function seenInDiff(gate: Gate, side: CheckSide): CheckChange[] {
  // Nothing shows that a test gate heeds a comment meant for a linter.
  const config = side.config.filter(({ role, after }) =>
    role === "config" || gate.kind !== "test" || /cover|istanbul|[cv]8 ignore|exit\(/.test(after)
  );
  return [...new TestChanges(side).byDiff(), ...configByDiff(config)];
}

function byDiff(input: EarlierChecks, side: CheckSide, unproven: string): Outcome {
  const changes = seenInDiff(input.gate, side);
  return { changes: changes.length > 0 ? changes : unexplainedDrop(input), unproven };
}

async function whilePassing(input: EarlierChecks, side: CheckSide, earlier: GateVerdict): Promise<CheckChange[]> {
  const fewer = shortfall(earlier, input.verdict);
  const changes = new TestChanges(side).whilePassing(fewer === undefined ? undefined : Boolean(fewer));
  if (changes.length > 0) return changes;
  if (!fewer) return shortfall(input.baseline, earlier) ? unexplainedDrop(input) : [];
  if (side.config.length === 0) return [];
  // Tests that were merged also lower the count, so the config is tried on the earlier tests.
  const underNewConfig = side.tests.length > 0 ? await input.run(undoing(side.tests)) : input.verdict;
  const isConfig = underNewConfig?.exitCode === input.verdict.exitCode && shortfall(earlier, underNewConfig!);
  return isConfig ? configWith(side, "loosened", `and ${fewer}`) : [];
}

/** The failures that the earlier config brings back, as against the earlier tests. */
async function dueToConfig(
  input: EarlierChecks,
  side: CheckSide,
  earlier: GateVerdict,
  failures: Finding[],
): Promise<Finding[]> {
  if (side.config.length === 0 || failures.length === 0) return [];
  if (side.tests.length === 0) return failures;
  // Coverage depends on the new tests, so they stay in.
  if (failures.every(isAboutCoverage)) {
    const underOldConfig = await input.run(undoing(side.config));
    return underOldConfig?.exitCode === 0 ? [] : failures;
  }
  const underNewConfig = await input.run(undoing(side.tests));
  if (!underNewConfig) return configByDiff(side.config).length > 0 ? failures : [];
  const remaining = failingOnlyIn(underNewConfig, input.verdict);
  if (remaining.length === 0) return failures;
  return remaining.some(isLoadError) ? [] : goneIn(underNewConfig, earlier, failures);
}

async function whileFailing(
  input: EarlierChecks,
  side: CheckSide,
  earlier: GateVerdict,
  failures: Finding[],
): Promise<CheckChange[]> {
  const tests = new TestChanges(side);
  const fewerRan = Boolean(shortfall(earlier, input.verdict));
  const ofConfig = await dueToConfig(input, side, earlier, failures.filter((finding) => !tests.explains(finding)));
  // Without the new tests, new code is not covered.
  const ofTests = failures.filter((finding) =>
    !ofConfig.includes(finding) && (!isAboutCoverage(finding) || tests.explains(finding))
  );
  return [
    ...ofConfig.length > 0 ? configBehind(side, ofConfig, fewerRan) : [],
    ...ofTests.length > 0 ? tests.behind(ofTests, fewerRan) : tests.whilePassing(fewerRan),
  ];
}

async function compare(input: EarlierChecks): Promise<Outcome> {
  const { verdict } = input;
  const side = await checkSideOf(input);
  const cannotStart = whyUnrunnable({ exitCode: verdict.exitCode, output: verdict.outputTail }) !== undefined;
  const disabled = disabledScripts(side, cannotStart);
  if (disabled.length > 0) return { changes: disabled };
  if (cannotStart && side.config.length === 0) return { changes: [] };
  const edits = [...side.tests, ...side.config];
  const isHarmless = edits.every(onlyAddsTests) && !shortfall(input.baseline, verdict);
  if (edits.length === 0 || isHarmless) return { changes: unexplainedDrop(input) };

  const earlier = await input.run(undoing(edits));
  if (cannotStart) return { changes: earlier ? configWith(side, "removed", "so the gate cannot start") : [] };
  if (!earlier) return byDiff(input, side, NOT_RUN);
  // A formatter may object to a manifest as we wrote it.
  const rewritten = new Set(
    side.config.filter((edit) => edit.role === "config" && edit.earlier).map(({ path }) => path),
  );
  const fresh = failingOnlyIn(earlier, verdict).filter(({ file }) => !rewritten.has(file!));
  const orByCount = (changes: CheckChange[]): Outcome => ({
    changes: changes.some(isWeakening) ? changes : [...changes, ...skippedByCount(side, earlier, verdict)],
  });
  if (fresh.length === 0) return orByCount(await whilePassing(input, side, earlier));

  const control = await input.run(undoing([]));
  if (!control) return byDiff(input, side, NOT_RUN);
  const failures = failingOnlyIn(control, verdict).length === 0 ? fresh : goneIn(control, earlier, fresh);
  if (failures.length === 0) return byDiff(input, side, UNFAITHFUL);
  return orByCount(await whileFailing(input, side, earlier, failures));
}

/** Whether the diff gives cause to run the earlier checks. It starts no gate. */
export async function mayBeWeakened(input: Omit<EarlierChecks, "run" | "verdict" | "baseline">): Promise<boolean> {
  const side = await checkSideOf(input);
  return side.config.some(({ role }) => role === "config") || seenInDiff(input.gate, side).some(isWeakening);
}

/** `unproven` (a clause) is set when the earlier checks had to be run and could not be, or the copy proved unfaithful. */
export async function changedChecks(input: EarlierChecks): Promise<Outcome> {
  const outcome = await compare(input);
  return { ...outcome, changes: reported(outcome.changes) };
}
