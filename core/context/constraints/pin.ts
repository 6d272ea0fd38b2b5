import { CONSTRAINTS, flagsFor, isEnforced, nonePinned } from "./constraint.ts";
import { recognise } from "./recognise.ts";
import { survivors } from "./restate.ts";
import { revise } from "./revise.ts";
import { branchOf } from "../../../platform/os/git.ts";
import { now } from "../../../platform/os/system.ts";
import type { AnyHook } from "../../session/session.ts";

/** Pins the constraints in a prompt from the user, and lifts those that it takes back. */
export async function pinConstraints(hook: AnyHook, prompt: string): Promise<void> {
  const { contract } = await hook.config();
  if (!contract.enabled || !contract.constraints) return;
  const { project: { root }, world } = hook;
  const store = hook.store(CONSTRAINTS, nonePinned);
  const said = recognise(prompt, { root, world });
  if (said.constraints.length === 0 && (said.permits.length === 0 || store.read().constraints.length === 0)) return;
  const constraints = store.update((pinned) => {
    if (said.constraints.length > 0) pinned.at = now().getTime();
    return pinned.constraints = revise(pinned.constraints, said, branchOf(root));
  });
  hook.session.update((state) => state.flags = flagsFor(state.flags, constraints));
  const fresh = constraints.filter((constraint) =>
    isEnforced(constraint) && said.constraints.some(({ clause }) => clause === constraint.clause)
  );
  if (fresh.length === 0) return;
  hook.warn(
    `pinned ${fresh.map(({ clause }) => `"${clause}"`).join(", ")}. A call that breaks that will need your approval. ` +
      "To lift it, say so in a prompt or see `tlc constraints`.",
  );
}

/** How many constraints this session has, and how many of them a compaction's summary still holds. */
export function survivingConstraints(hook: AnyHook, summary: string): { pinned: number; survived: number } {
  const { constraints } = hook.store(CONSTRAINTS, nonePinned).read();
  return { pinned: constraints.length, survived: survivors(constraints, summary).length };
}
