// What the earlier checks last showed, for a push: its hook has no time to run them.
import type { Gate } from "../../config/gates.ts";
import type { StateStore } from "../../session/ports.ts";
import type { Session } from "../../session/session.ts";
import type { CheckChange } from "../result.ts";
import { isWeakening } from "../weakening/index.ts";

const MAX_RUNS = 24;

function storeOf(session: Session): StateStore<{ runs: { key: string; weakened: string[] }[] }> {
  return session.shared("earlier-checks", () => ({ runs: [] as { key: string; weakened: string[] }[] }));
}

function keyOf({ name }: Gate, baseline: string, tree: string): string {
  return `${name} ${baseline} ${tree}`;
}

export function keepWeakened(
  session: Session,
  gate: Gate,
  baseline: string,
  tree: string,
  changes: readonly CheckChange[],
): void {
  const run = { key: keyOf(gate, baseline, tree), weakened: changes.filter(isWeakening).map(({ what }) => what) };
  storeOf(session).update((stored) =>
    stored.runs = [...stored.runs.filter(({ key }) => key !== run.key), run].slice(-MAX_RUNS)
  );
}

/** A clause for each weakened check. Undefined if the earlier checks have not been tried on this tree. */
export function knownWeakened(session: Session, gate: Gate, baseline: string, tree: string): string[] | undefined {
  return storeOf(session).read().runs.find(({ key }) => key === keyOf(gate, baseline, tree))?.weakened;
}
