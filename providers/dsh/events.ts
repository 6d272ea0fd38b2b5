import type { Subscription } from "../shared/provider.ts";

export const SUBSCRIPTIONS: readonly Subscription[] = [
  { event: "SessionStart", handler: "session-start" },
  { event: "UserPromptSubmit", handler: "prompt-submit" },
  { event: "PreToolUse", handler: "tool-before" },
  { event: "PostToolUse", handler: "tool-after" },
  { event: "SubagentStart", handler: "subagent-start" },
  { event: "SubagentStop", handler: "subagent-stop" },
  { event: "Stop", handler: "stop" },
];
