// The rails that check a call. Adding one is one new folder and one entry here.
import { attribution } from "./call/attribution/rail.ts";
import { editCollision } from "./call/edit-collision.ts";
import { englishIdentifiers } from "./call/identifiers/rail.ts";
import { maskWrite } from "./call/mask-write.ts";
import { pairedPosture } from "./call/paired-posture.ts";
import { secretWrite } from "./call/secret-write/rail.ts";
import { repeatGuard } from "./call/shell-stall.ts";
import { shortcuts } from "./call/shortcuts/rail.ts";
import { readOnlySubagent } from "./call/subagents/read-only.ts";
import { reviewerSpawn } from "./call/subagents/reviewer.ts";
import { subagentEffort, subagentModels } from "./call/subagents/spawn.ts";
import { taskPaths } from "./call/task-paths.ts";
import { uncheckedPush } from "./call/unchecked-push.ts";
import { untrustedContent } from "./call/untrusted/rail.ts";
import { userConstraint } from "./call/user-constraint.ts";
import { operatorRulesOnCalls } from "./operator/tool-rail.ts";
import type { ToolRail } from "./tool-rail.ts";

export const TOOL_RAILS: readonly ToolRail[] = [
  editCollision,
  pairedPosture,
  subagentModels,
  subagentEffort,
  readOnlySubagent,
  reviewerSpawn,
  repeatGuard,
  untrustedContent,
  userConstraint,
  taskPaths,
  shortcuts,
  maskWrite,
  secretWrite,
  attribution,
  englishIdentifiers,
  operatorRulesOnCalls,
  uncheckedPush,
];
