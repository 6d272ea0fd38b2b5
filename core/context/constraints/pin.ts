import type { Config } from "../../config/schema.ts";
import type { Session } from "../../session/session.ts";
import { type Constraint, CONSTRAINTS, flagsFor, isEnforced, nonePinned } from "./constraint.ts";
import { recognise } from "./recognise.ts";
import { revise } from "./revise.ts";

/** Pins the constraints in a prompt from the user, and lifts those that it takes back. */
export function pinConstraints(session: Session, { contract }: Config, prompt: string): void {
  if (!contract.enabled || !contract.constraints) return;
  const { root, world } = session;
  const store = session.ofText(session.own(CONSTRAINTS, nonePinned));
  const said = recognise(prompt, { root, world });
  if (said.constraints.length === 0 && (said.permits.length === 0 || store.read().constraints.length === 0)) return;
  const constraints = store.update((pinned) => {
    if (said.constraints.length > 0) pinned.at = session.now();
    return pinned.constraints = revise(pinned.constraints, said, world.git.branchOf(root));
  });
  session.state.update((state) => state.flags = flagsFor(state.flags, constraints));
  const fresh = constraints.filter((constraint) => said.constraints.some(({ clause }) => clause === constraint.clause));
  if (fresh.length > 0) session.warn(announcement(fresh));
}

function announcement(constraints: readonly Constraint[]): string {
  const parts = [...Map.groupBy(constraints, isEnforced)].map(([enforced, group]) =>
    `pinned ${group.map(({ clause }) => `"${clause}"`).join(", ")}. ` +
    (enforced
      ? "Enforced: a call that breaks that will need your approval."
      : "Not enforced: the agent is only reminded of that.")
  );
  return `${parts.join(" Also ")} To lift one, see \`tlc constraints\`.`;
}
