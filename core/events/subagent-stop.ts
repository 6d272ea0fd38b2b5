import { keyOf, saveProofs } from "../checks/proofs.ts";
import { isReviewer } from "../checks/review/reviewer.ts";
import type { PolicyPort } from "../policy/policy.ts";
import { requirementsOf } from "../rails/operator-rule.ts";
import type { SessionAt } from "../session/session.ts";
import type { Reply } from "../session/verdict.ts";
import type { WorkTreePort } from "../undo/work-tree.ts";

export async function subagentStop(
  session: SessionAt<"subagent-stop">,
  ports: PolicyPort & WorkTreePort,
): Promise<Reply> {
  const { agentType, completed, reply = "" } = session.event;
  session.record("subagent.end", { subagent_type: agentType });
  if (isReviewer(agentType)) {
    const { closeRound } = await import("../events/review.ts");
    await session.attemptAsync("take the verdict", () => closeRound(session, ports, completed ? reply : ""));
    return {};
  }
  const key = keyOf({ kind: "subagent", value: agentType ?? "" });
  if (completed && requirementsOf((await ports.policy()).rules).map(keyOf).includes(key)) {
    const proof = { key, head: session.head() ?? "", session: session.key, at: session.now() };
    session.attempt("record that the subagent finished", () => saveProofs(session, [proof]));
  }
  return {};
}
