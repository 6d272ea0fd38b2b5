import type { Change } from "../../core/checks/changes.ts";
import type { CheckResult } from "../../core/checks/result.ts";
import type { Config } from "../../core/config/schema.ts";
import type { Settings } from "../../core/rails/rail.ts";
import type { Turn } from "../../core/session/turn.ts";
import type { IncomingCommits } from "../../core/undo/incoming.ts";
import type { WorkTree } from "../../platform/undo/work-tree.ts";
import type { Hook } from "../runner/hook.ts";

/** What the checks at the end of a turn are given. */
export interface Stop {
  hook: Hook<"stop">;
  config: Config;
  turn: Turn;
  /** Absent without git. */
  work?: WorkTree;
  /** The snapshot of the tree as it is now. A check that may write files brings it up to date. */
  tree?: string;
  /** What this turn changed. Absent when that cannot be known. */
  changes?: Change[];
  /** Older work that the turn brought in. It is among `changes` only if the turn merged it or committed on top of it. */
  incoming?: IncomingCommits;
  /** Of the checks so far. */
  results: CheckResult[];
}

export interface StopCheck {
  rule: string;
  isOn(settings: Settings): boolean;
  /** No result means that the turn gave it nothing to check. */
  run(stop: Stop): Promise<CheckResult[]>;
}
