import { keyOf, saveProofs } from "../checks/proofs.ts";
import type { PolicyPort } from "../policy/policy.ts";
import { requirementsOf } from "../rails/operator-rule.ts";
import type { SessionAt } from "../session/session.ts";
import type { Reply } from "../session/verdict.ts";

export async function subagentStop(session: SessionAt<"subagent-stop">, ports: PolicyPort): Promise<Reply> {
  const { agentType, completed } = session.event;
  session.record("subagent.end", { subagent_type: agentType });
  const key = keyOf({ kind: "subagent", value: agentType ?? "" });
  if (completed && requirementsOf((await ports.policy()).rules).map(keyOf).includes(key)) {
    const proof = { key, head: session.head() ?? "", session: session.key, at: session.now() };
    session.attempt("record that the subagent finished", () => saveProofs(session, [proof]));
  }
  return {};
}
