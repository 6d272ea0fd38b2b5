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
  const context = session.host.capabilities.contextOn.includes("subagent-start")
    ? deliver(session, "subagent", await offersFor({ kind: "subagent", session, ports, policy: await ports.policy() }))
    : undefined;
  // Only now may the host say which model the subagent really got.
  if (model === undefined) return { context };
  const call = { tool: "subagent", action: { kind: "spawn", agentType, model, settled: true } } as const;
  return { context, ...await guardCall(session, ports, { call, canAsk: false, preview: false }) };
}
