// The machine's latest refusals, by which `tlc allow` finds one from any directory.
import type { Exception } from "../../core/floor/exceptions.ts";
import { Store } from "../os/store.ts";
import type { Machine } from "../os/system.ts";

const MAX_REFUSALS = 50;

export interface Refusal {
  /** The project whose records describe it. */
  root: string;
  /** The call's digest, if a pass can cover it. */
  call?: string;
  exceptions: Exception[];
}

export function refusalsFile({ tlcHome }: Machine): string {
  return `${tlcHome}/state/refusals.json`;
}

function storeOf(machine: Machine): Store<{ refusals: Refusal[] }> {
  return new Store(refusalsFile(machine), () => ({ refusals: [] }));
}

export function noteRefusal(machine: Machine, refusal: Refusal): void {
  storeOf(machine).update((all) => all.refusals = [...all.refusals, refusal].slice(-MAX_REFUSALS));
}

/** Newest last. */
export function latestRefusals(machine: Machine): Refusal[] {
  return storeOf(machine).read().refusals;
}
