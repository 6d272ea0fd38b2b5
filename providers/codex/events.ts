import type { Subscription } from "../shared/provider.ts";

export const SUBSCRIPTIONS: readonly Subscription[] = [
  { event: "SessionStart", handler: "session-start" },
  { event: "SessionEnd", handler: "session-end" },
  { event: "UserPromptSubmit", handler: "prompt-submit" },
  { event: "PreToolUse", handler: "tool-before" },
  { event: "PostToolUse", handler: "tool-after" },
  { event: "SubagentStart", handler: "subagent-start" },
  { event: "SubagentStop", handler: "subagent-stop" },
  { event: "Stop", handler: "stop" },
  { event: "PreCompact", handler: "compact-before" },
];

/** Events that repeat one of the above, or that carry nothing we act on. */
export const UNHEARD: readonly string[] = [
  "Interrupt",
  "PermissionRequest",
  "PostCompact",
  "PostModelRequest",
  "PreModelRequest",
];
