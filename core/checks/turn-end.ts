import type { Change } from "./changes.ts";
import type { CheckResult } from "./result.ts";
import type { Config } from "../config/schema.ts";
import type { Settings } from "../rails/rail.ts";
import type { Turn } from "../session/turn.ts";
import type { IncomingCommits } from "../undo/incoming.ts";
import type { WorkTree } from "../../platform/undo/work-tree.ts";
import type { Hook } from "../session/session.ts";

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
