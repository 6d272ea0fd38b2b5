import { isReviewer } from "../checks/review/reviewer.ts";
import { deliver } from "../context/deliver.ts";
import { offersFor } from "../context/gather.ts";
import type { ContextPorts } from "../context/source.ts";
import { followTranscript } from "../records/cost/meter.ts";
import type { SessionAt } from "../session/session.ts";
import type { Reply } from "../session/verdict.ts";
import { guardCall, type ToolBeforePorts } from "./tool-before.ts";

export async function subagentStart(
  session: SessionAt<"subagent-start">,
  ports: ToolBeforePorts & ContextPorts,
): Promise<Reply> {
  const { agentType, model } = session.event;
  session.record("subagent.start", { subagent_type: agentType });
  followTranscript(session, session.event.agentTranscript);
  // What other subagents are told may hold the author's notes.
  const context = isReviewer(agentType)
    ? (await import("../events/review.ts")).noteReviewerStart(session)
    : session.host.capabilities.contextOn.includes("subagent-start")
    ? deliver(session, "subagent", await offersFor({ kind: "subagent", session, ports, policy: await ports.policy() }))
    : undefined;
  // Only now may the host say which model the subagent really got.
  if (model === undefined) return { context };
  const call = { tool: "subagent", action: { kind: "spawn", agentType, model, settled: true } } as const;
  return { context, ...await guardCall(session, ports, { call, canAsk: false, preview: false }) };
}
