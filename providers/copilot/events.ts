import { asText, type JsonObject } from "../../core/lib/json.ts";
import type { Subscription } from "../shared/provider.ts";

// The spelling picks the payload's dialect. This one names its event, and is what a repository's Claude hooks get too.
export const SUBSCRIPTIONS: readonly Subscription[] = [
  { event: "SessionStart", handler: "session-start" },
  { event: "SessionEnd", handler: "session-end" },
  { event: "UserPromptSubmit", handler: "prompt-submit" },
  { event: "PreToolUse", handler: "tool-before" },
  { event: "PostToolUse", handler: "tool-after" },
  { event: "PostToolUseFailure", handler: "tool-failure" },
  { event: "SubagentStart", handler: "subagent-start" },
  { event: "SubagentStop", handler: "subagent-stop" },
  { event: "Stop", handler: "stop" },
  { event: "PreCompact", handler: "compact-before" },
];

/**
 * By shape alone: a Claude Code started from Copilot inherits its variables. Claude Code sends no timestamp, and Gemini
 * CLI, which does, always has a field for a transcript of its own.
 */
export function isFromCopilot(payload: JsonObject): boolean {
  if (!("timestamp" in payload) || "permission_mode" in payload || "tool_use_id" in payload) return false;
  const transcript = payload.transcript_path ?? payload.transcriptPath;
  if (transcript !== undefined) return /[\\/]events\.jsonl$/.test(asText(transcript) ?? "");
  return SUBSCRIPTIONS.some(({ event }) => event === payload.hook_event_name);
}
