// Records a check that the agent ran itself, bound to the tree it ran on.
import { directoryOf, type Gate } from "../../config/gates.ts";
import { describeCall } from "../../session/event.ts";
import type { SessionAt } from "../../session/session.ts";
import type { Analysis } from "../../shell/effects.ts";
import { captureTree, type WorkTreePort } from "../../undo/work-tree.ts";
import { keepVerdict, ledgerOf, verdictKey } from "../gates/ledger.ts";
import { verdictOf, whyUnrunnable } from "../gates/verdict.ts";
import type { NamedCheck } from "./named.ts";
import { type Observation, observe } from "./observe.ts";
import { emptyCheckLog } from "./result.ts";
import { workingRuns } from "./runs.ts";

const MAX_CHECKS = 40;

type AfterCall = SessionAt<"tool-after" | "tool-failure">;

/** Spares the stop from running a gate whose command the agent has just run on this tree. */
async function shareVerdict(session: AfterCall, gate: Gate, tree: string, at: number): Promise<void> {
  const { root, event: { result } } = session;
  if (whyUnrunnable(result)) return;
  const verdict = verdictOf({ ...result, durationMs: 0 }, { root, cwd: directoryOf(gate, root) });
  const stored = { ...verdict, key: await verdictKey(gate, gate.command, tree), at };
  ledgerOf(session).update((ledger) => keepVerdict(ledger, stored));
}

/** Returns what was seen, if the call was a check. */
export async function noteCheck(
  session: AfterCall,
  ports: WorkTreePort,
  analysis: Analysis,
  named: readonly (NamedCheck & { gate: Gate })[],
  at: number,
): Promise<Observation | undefined> {
  const seen = observe(analysis, session.event.result, session.root, named);
  if (!seen) return undefined;
  const tree = await captureTree(session, await ports.workTree());
  session.own("checks", emptyCheckLog).update((log) =>
    log.checks = [...log.checks, { ...seen, at, tree: tree ?? "" }].slice(-MAX_CHECKS)
  );
  const runs = workingRuns(analysis);
  if (!tree || seen.result === "unknown" || runs.some(({ argv }) => argv[0] === "tlc")) return seen;
  const showsOutput = !/[|>]/.test(describeCall(session.event.call).replaceAll("2>&1", ""));
  for (const { gate, runs: own } of named.filter(({ name }) => seen.covers.includes(name))) {
    // A failure is the gate's own only if nothing else ran that could have failed, and is of use only with its output.
    const isWhole = seen.result === "passed" || (own.length === runs.length && showsOutput);
    if (isWhole) await shareVerdict(session, gate, tree, at);
  }
  return seen;
}
