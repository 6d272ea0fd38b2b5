import type { FloorRule } from "../rule.ts";
import { checkBypass } from "./check-bypass.ts";
import { defaultBranchRewrite } from "./default-branch-rewrite.ts";
import { historyRewrite } from "./history-rewrite.ts";
import { infraDestruction } from "./infra-destruction.ts";
import { machineControl } from "./machine-control.ts";
import { outsideProjectDestruction } from "./outside-project-destruction.ts";
import { policySurfaceWrite } from "./policy-surface-write.ts";
import { protectionRemoval } from "./protection-removal.ts";
import { publishing } from "./publishing.ts";
import { remoteDestruction } from "./remote-destruction.ts";
import { secretAccess } from "./secret-access.ts";
import { unprovableDestruction } from "./unprovable-destruction.ts";
import { unprovableExecution } from "./unprovable-execution.ts";
import { workLoss } from "./work-loss/rule.ts";

/** Among equal verdicts, the first is the one reported. */
export const FLOOR_RULES: readonly FloorRule[] = [
  policySurfaceWrite,
  outsideProjectDestruction,
  unprovableDestruction,
  secretAccess,
  historyRewrite,
  machineControl,
  unprovableExecution,
  checkBypass,
  workLoss,
  infraDestruction,
  remoteDestruction,
  publishing,
  protectionRemoval,
  defaultBranchRewrite,
];
