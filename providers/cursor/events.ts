import type { Subscription } from "../shared/provider.ts";

// One unknown event name makes the CLI drop the whole file, so only documented names may stand here.
export const SUBSCRIPTIONS: readonly Subscription[] = [
  { event: "sessionStart", handler: "session-start" },
  { event: "sessionEnd", handler: "session-end" },
  { event: "beforeSubmitPrompt", handler: "prompt-submit" },
  { event: "preToolUse", handler: "tool-before" },
  { event: "beforeShellExecution", handler: "tool-before" },
  { event: "beforeMCPExecution", handler: "tool-before" },
  { event: "beforeReadFile", handler: "tool-before" },
  { event: "postToolUse", handler: "tool-after" },
  { event: "postToolUseFailure", handler: "tool-failure" },
  { event: "subagentStart", handler: "subagent-start" },
  { event: "subagentStop", handler: "subagent-stop" },
  { event: "stop", handler: "stop" },
  { event: "preCompact", handler: "compact-before" },
  { event: "afterAgentResponse", handler: "response-after" },
];

/** Events that repeat `postToolUse`, or that carry nothing we act on. */
export const UNHEARD: readonly string[] = [
  "afterShellExecution",
  "afterMCPExecution",
  "afterFileEdit",
  "afterAgentThought",
  "beforeTabFileRead",
  "afterTabFileEdit",
  "workspaceOpen",
];
