// The operator's word for changes to the policy, which running sessions then take up.
import type { Source } from "../../core/config/source.ts";
import { type Approval, meaningOf } from "../../core/policy/integrity.ts";
import { Store } from "../os/store.ts";
import { type Machine, now } from "../os/system.ts";
import { readSource } from "./config.ts";
import { approvalsFile } from "./held-policy.ts";

const MAX_APPROVALS = 500;

function approvalStore(machine: Machine): Store<{ approvals: Approval[] }> {
  return new Store(approvalsFile(machine), () => ({ approvals: [] }));
}

export function approvalsSince(machine: Machine, time: number): Approval[] {
  return approvalStore(machine).read().approvals.filter(({ at }) => at >= time);
}

function approve(machine: Machine, approval: Omit<Approval, "at">): void {
  approvalStore(machine).update((all) =>
    all.approvals = [...all.approvals, { ...approval, at: now().getTime() }].slice(-MAX_APPROVALS)
  );
}

/** Lets running sessions take up a file as it now is. */
export async function acceptFile(machine: Machine, kind: Source["kind"], name: string): Promise<void> {
  approve(machine, { name, to: await meaningOf(kind, readSource(kind, name)) });
}

/** Lets running sessions let go of a file. */
export async function approveRemoval(machine: Machine, kind: Source["kind"], name: string): Promise<void> {
  approve(machine, { name, to: await meaningOf(kind, undefined) });
}

/** Lets running sessions take up a file that is about to be replaced with `text`. */
export async function approveEdit(
  machine: Machine,
  name: string,
  text: string,
  kind: Source["kind"] = "config",
): Promise<void> {
  approve(machine, {
    name,
    from: await meaningOf(kind, readSource(kind, name)),
    to: await meaningOf(kind, { text }),
  });
}

/** Makes running sessions look at their policy again, for a decision that changes no file of it. */
export function noteDecision(machine: Machine): void {
  approvalStore(machine).update(() => {});
}
