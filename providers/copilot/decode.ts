import { asCount, asObject, asText, asTexts, type JsonObject, parseObject } from "../../core/lib/json.ts";
import type { EventDetail } from "../../core/session/event.ts";
import { type Decode, type Decoded, eventName } from "../shared/provider.ts";
import { readCall, readResult } from "./calls.ts";
import { SUBSCRIPTIONS } from "./events.ts";

function transcriptOf(payload: JsonObject): string | undefined {
  return asText(payload.transcript_path) ?? asText(payload.transcriptPath);
}

function readToolEvent(name: string, payload: JsonObject): EventDetail | Decoded {
  const call = readCall(payload);
  if (!call) return { fault: `the ${name} payload does not say what the tool does` };
  // With nobody to answer, the host itself turns an ask into a deny.
  if (name === "PreToolUse") return { kind: "tool-before", call, canAsk: true, preview: false };
  if (name === "PostToolUse") {
    return { kind: "tool-after", call, result: readResult(call, asObject(payload.tool_result)) };
  }
  return { kind: "tool-failure", call, result: { output: asText(payload.error) ?? "" } };
}

function contextWindowIn(lines: Iterable<string>): number | undefined {
  for (const line of lines) {
    const row = line.includes('"session.usage_record"') ? parseObject(line) : undefined;
    if (row && !row.agentId) return asCount(asObject(asObject(row.data).usage).maxPromptTokens) || undefined;
  }
  return undefined;
}

function readDetail(name: string, payload: JsonObject, history: Iterable<string>): EventDetail | Decoded {
  const agentType = asText(payload.agent_type) ?? asText(payload.agent_name) ?? asText(payload.agentName);
  // A subagent fires the prompt, stop and compaction events too, and none of them is the user's turn.
  if (payload.parent_agent_id && ["UserPromptSubmit", "Stop", "PreCompact"].includes(name)) return { ignored: true };
  switch (name) {
    case "PreToolUse":
    case "PostToolUse":
    case "PostToolUseFailure":
      return readToolEvent(name, payload);
    case "SessionStart":
      return { kind: "session-start", source: payload.source === "resume" ? "resume" : "new" };
    case "SessionEnd":
      return { kind: "session-end" };
    case "UserPromptSubmit": {
      const prompt = asText(payload.prompt) ?? "";
      return { kind: "prompt-submit", prompt, automatic: prompt.startsWith("<system_notification>") };
    }
    case "SubagentStart":
      return { kind: "subagent-start", agentType };
    case "SubagentStop":
      return {
        kind: "subagent-stop",
        agentType,
        completed: (payload.stop_reason ?? "end_turn") === "end_turn",
        reply: asText(payload.last_assistant_message),
      };
    case "Stop": {
      const continued = payload.stop_hook_active === true;
      const firedAt = Date.parse(asText(payload.timestamp) ?? "") || undefined;
      return { kind: "stop", completed: true, continued, firedAt, contextWindow: contextWindowIn(history) };
    }
    case "PreCompact":
      return { kind: "compact-before", trigger: asText(payload.trigger) ?? "unknown" };
    default:
      return { fault: `"${name}" is not an event that tlc knows` };
  }
}

export const decode: Decode = (payload, host, { handler, linesOf }) => {
  const name = eventName(payload, SUBSCRIPTIONS, handler);
  const transcript = transcriptOf(payload);
  const detail = readDetail(name, payload, transcript ? linesOf(transcript) : []);
  if (!("kind" in detail)) return detail;
  // A subagent has a session id of its own, but its work belongs to its parent's turn.
  const [session = "unknown"] = asTexts([payload.parent_agent_id, payload.session_id, payload.sessionId]);
  const cwd = asText(payload.cwd);
  const workspaces = asTexts([host.env("COPILOT_PROJECT_DIR") || cwd]);
  const caller = { agentType: "call" in detail ? asText(payload.agent_type) : undefined };
  return { event: { session, cwd, workspaces, caller, transcript, ...detail } };
};
