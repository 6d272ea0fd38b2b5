import type { Subscription } from "../shared/provider.ts";

export const SUBSCRIPTIONS: readonly Subscription[] = [
  { event: "SessionStart", handler: "session-start" },
  { event: "SessionEnd", handler: "session-end" },
  { event: "BeforeAgent", handler: "prompt-submit" },
  { event: "BeforeTool", handler: "tool-before" },
  { event: "AfterTool", handler: "tool-after" },
  { event: "AfterAgent", handler: "stop" },
  { event: "PreCompress", handler: "compact-before" },
];

/** Events that carry nothing we act on. */
export const UNHEARD: readonly string[] = ["Notification", "BeforeModel", "AfterModel", "BeforeToolSelection"];
