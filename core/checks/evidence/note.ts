// Records a check that the agent ran itself, bound to the tree it ran on.
import { directoryOf, type Gate } from "../../config/gates.ts";
import type { SessionAt } from "../../session/session.ts";
import type { Analysis } from "../../shell/effects.ts";
import { captureTree, type WorkTreePort } from "../../undo/work-tree.ts";
import { dependenciesOf, keepVerdict, ledgerOf, verdictKey } from "../gates/ledger.ts";
import { codeChangedBetween } from "../gates/moved.ts";
import { verdictOf, whyUnrunnable } from "../gates/verdict.ts";
import type { NamedCheck } from "./named.ts";
import { type Observation, observe } from "./observe.ts";
import { emptyCheckLog } from "./result.ts";
import { workingRuns } from "./runs.ts";
import { takeCheckStart } from "./starts.ts";

const MAX_CHECKS = 40;

type AfterCall = SessionAt<"tool-after" | "tool-failure">;

/** Spares the stop from running a gate whose command the agent has just run on this tree. */
async function shareVerdict(
  session: AfterCall,
  gate: Gate,
  tree: string,
  durationMs: number,
  at: number,
): Promise<void> {
  const { root, event: { result } } = session;
  const stored = {
    ...verdictOf({ ...result, durationMs }, { root, cwd: directoryOf(gate, root) }),
    key: await verdictKey(gate, gate.command, tree),
    at,
    dependencies: dependenciesOf(session, gate),
    unofficial: result.exitCode !== 0,
    fault: whyUnrunnable(result),
  };
  ledgerOf(session).update((ledger) => keepVerdict(ledger, stored));
}

/** Returns what was seen, if the call was a check. A gate's own command is bound to its tree even without `needsTree`. */
export async function noteCheck(
  session: AfterCall,
  ports: WorkTreePort,
  analysis: Analysis,
  named: readonly (NamedCheck & { gate: Gate })[],
  { at, needsTree }: { at: number; needsTree: boolean },
): Promise<Observation | undefined> {
  const { call, result } = session.event;
  const observed = observe(analysis, result, session.root, named);
  if (!observed) return undefined;
  const start = takeCheckStart(session, call);
  const work = start || needsTree ? await ports.workTree(session) : undefined;
  const tree = await captureTree(session, work);
  const hasMoved = (await codeChangedBetween(work, start?.tree, tree)).length > 0;
  const seen: Observation = hasMoved ? { ...observed, result: "unknown", why: "files changed while it ran" } : observed;
  session.own("checks", emptyCheckLog).update((log) =>
    log.checks = [...log.checks, { ...session.storable(seen), at, tree: tree ?? "" }].slice(-MAX_CHECKS)
  );

  // Any doubt means that the gate runs itself.
  if (!tree || !start || seen.result === "unknown" || session.lastWrite.read() > start.at) return seen;
  const covered = named.filter(({ name }) => seen.covers.includes(name));
  const isAlone = covered.flatMap(({ runs }) => runs).length === workingRuns(analysis).length;
  // A call has one exit code and one output, so they are a gate's own only if nothing else ran.
  if (
    !isAlone || (seen.result === "failed" && covered.length > 1) ||
    workingRuns(analysis).some(({ argv }) => argv[0] === "tlc")
  ) return seen;
  for (const { gate } of covered) await shareVerdict(session, gate, tree, (at - start.at) / covered.length, at);
  return seen;
}
