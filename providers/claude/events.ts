import type { Subscription } from "../shared/provider.ts";

export const SUBSCRIPTIONS: readonly Subscription[] = [
  { event: "SessionStart", handler: "session-start" },
  { event: "SessionEnd", handler: "session-end" },
  { event: "UserPromptSubmit", handler: "prompt-submit" },
  { event: "PreToolUse", handler: "tool-before" },
  { event: "PreSkillShellCommand", handler: "tool-before" },
  { event: "PostToolUse", handler: "tool-after" },
  { event: "PostToolUseFailure", handler: "tool-failure" },
  { event: "SubagentStart", handler: "subagent-start" },
  { event: "SubagentStop", handler: "subagent-stop" },
  { event: "Stop", handler: "stop" },
  { event: "PreCompact", handler: "compact-before" },
  { event: "PostCompact", handler: "compact-before" },
  { event: "ConfigChange", handler: "session-change" },
  { event: "DirectoryAdded", handler: "session-change" },
];

/** Events that repeat one of the above, or that carry nothing we act on. */
export const UNHEARD: readonly string[] = [
  "CwdChanged",
  "Elicitation",
  "ElicitationResult",
  "FileChanged",
  "InstructionsLoaded",
  "Interrupt",
  "MessageDisplay",
  "Notification",
  "PermissionDenied",
  "PermissionRequest",
  "PostModelSwitch",
  "PostToolBatch",
  "PreModelSwitch",
  "Setup",
  "StopFailure",
  "TaskCompleted",
  "TaskCreated",
  "TeammateIdle",
  "UserPromptExpansion",
  "WorktreeCreate",
  "WorktreeRemove",
];
