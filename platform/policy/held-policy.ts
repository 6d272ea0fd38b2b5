// The policy that a session obeys, kept with the files that it came from.
import type { Source } from "../../core/config/source.ts";
import type { Policy } from "../../core/policy/policy.ts";
import { stampOf } from "../os/files.ts";
import { Store } from "../os/store.ts";
import type { Machine } from "../os/system.ts";

export interface SessionPolicy extends Policy {
  /** The files that have changed under the session, which it does not obey. */
  diverged?: string[];
}

export interface HeldPolicy {
  /** When the session took these files. Zero before it has, and once it has ended. */
  since: number;
  sources: Source[];
  /** The files as they last were on disk, where the session does not obey them. */
  seen?: Source[];
  /** What the repository was trusted with, and the stamp of the operator's last decision. */
  digests?: string[];
  decided?: string;
  /** Validating costs more than the rest of a hook, so the result is kept for as long as the files and the build stay. */
  build: string;
  policy?: SessionPolicy;
}

export function heldPolicyStore(path: string, onDamage?: (message: string) => void): Store<HeldPolicy> {
  return new Store<HeldPolicy>(path, () => ({ since: 0, sources: [], build: "" }), onDamage);
}

export function approvalsFile({ tlcHome }: Machine): string {
  return `${tlcHome}/state/approvals/approvals.json`;
}

/** Changes whenever the operator accepts or trusts anything. */
export function decisionStamp(machine: Machine): string {
  return stampOf(approvalsFile(machine));
}
