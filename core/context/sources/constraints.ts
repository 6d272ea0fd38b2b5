import { CONSTRAINTS, nonePinned } from "../constraints/constraint.ts";
import { restate } from "../constraints/restate.ts";
import type { ContextSource } from "../source.ts";

/** For a model that has not seen the prompts, or may have lost them. */
export const constraints: ContextSource = ({ kind, session, policy: { config: { contract } } }) => {
  if (!contract.enabled || !contract.constraints || kind === "new" || kind === "prompt") return [];
  return [{ name: "constraints", text: restate(session.own(CONSTRAINTS, nonePinned).read().constraints) }];
};
