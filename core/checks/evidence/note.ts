// Records a check that the agent ran itself, bound to the tree it ran on.
import type { NamedCheck } from "./named.ts";
import { observe } from "./observe.ts";
import { emptyCheckLog } from "./result.ts";
import { workingRuns } from "./runs.ts";
import { ranNoTests } from "../findings/index.ts";
import { keepVerdict } from "../gates/ledger.ts";
import { verdictOf, whyUnrunnable } from "../gates/verdict.ts";
import type { Gate } from "../../config/gates.ts";
import { gatesRunBy, sinceLastMove } from "../../rails/operator/shown.ts";
import { describeCall } from "../../session/event.ts";
import { commandReader } from "../../shell/analyze.ts";
import type { Analysis } from "../../shell/effects.ts";
import { saveProofs } from "../../../platform/checks/proofs.ts";
import { headOf } from "../../../platform/os/git.ts";
import { WorkTree } from "../../../platform/undo/work-tree.ts";
import type { AfterHook } from "../../session/session.ts";
import { captureTree } from "../../../hooks/steps/capture.ts";
import { directoryOf, gateLedger, verdictKey } from "../gates/runner.ts";

const MAX_CHECKS = 40;

/** Spares the stop from running a gate whose command the agent has just run on this tree. */
async function shareVerdict(hook: AfterHook, gate: Gate, tree: string, at: number): Promise<void> {
  const { project, event: { result } } = hook;
  if (whyUnrunnable(result)) return;
  const verdict = verdictOf({ ...result, durationMs: 0 }, { root: project.root, cwd: directoryOf(gate, project) });
  const stored = { ...verdict, key: await verdictKey(gate, gate.command, tree), at };
  gateLedger(project, (why) => hook.fault(why)).update((ledger) => keepVerdict(ledger, stored));
}

/** Keeps the result of the gates that the agent ran, for the operator's rules. `tlc gate run` keeps its own. */
async function noteProofs(hook: AfterHook, { effects }: Analysis, failed: boolean, at: number): Promise<void> {
  const { project, world, key: session } = hook;
  const place = { config: await hook.config(), root: project.root, world };
  if (!place.config.rules.enabled) return;
  const steps = effects.filter((step) => step.kind !== "run" || step.argv[0] !== "tlc");
  const moved = sinceLastMove(steps);
  const read = await commandReader(world);
  const keys = gatesRunBy(steps, place, read);
  const sinceHead = moved ? gatesRunBy(moved, place, read) : keys;
  const head = headOf(project.root) ?? "";
  const proofs = keys.map((key) => ({ key, head: sinceHead.includes(key) ? head : undefined, session, at, failed }));
  saveProofs(project, proofs, (why) => hook.fault(why));
}

export async function noteCheck(
  hook: AfterHook,
  analysis: Analysis,
  named: readonly (NamedCheck & { gate: Gate })[],
  at: number,
): Promise<void> {
  const seen = observe(analysis, hook.event.result, hook.project.root, named);
  if (!seen) return;
  const { exitCode, output } = hook.event.result;
  // A zero vouches for every unmasked step, whatever came after the gate.
  if (seen.covers.length > 0 && (seen.result === "failed" || (exitCode === 0 && !ranNoTests(output)))) {
    await hook.attemptAsync("save the proof", () => noteProofs(hook, analysis, seen.result === "failed", at));
  }
  const tree = await captureTree(hook, WorkTree.of(hook.project));
  hook.store("checks", emptyCheckLog).update((log) =>
    log.checks = [...log.checks, { ...seen, at, tree: tree ?? "" }].slice(-MAX_CHECKS)
  );
  const runs = workingRuns(analysis);
  if (!tree || seen.result === "unknown" || runs.some(({ argv }) => argv[0] === "tlc")) return;
  const showsOutput = !/[|>]/.test(describeCall(hook.event.call).replaceAll("2>&1", ""));
  for (const { gate, runs: own } of named.filter(({ name }) => seen.covers.includes(name))) {
    // A failure is the gate's own only if nothing else ran that could have failed, and is of use only with its output.
    const isWhole = seen.result === "passed" || (own.length === runs.length && showsOutput);
    if (isWhole) await shareVerdict(hook, gate, tree, at);
  }
}
