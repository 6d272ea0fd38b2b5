// A rail that judges a turn when it ends.
import type { Finding } from "../checks/findings/index.ts";
import type { CheckResult, Failure } from "../checks/result.ts";
import type { JsonObject } from "../lib/json.ts";
import type { Session } from "../session/session.ts";
import type { Change } from "../undo/snapshots.ts";
import type { WorkTree } from "../undo/work-tree.ts";
import type { Rail, RailContext } from "./rail.ts";
import type { ResearchFiles } from "./research-files.ts";

/** Paths start at the project root. */
export interface TurnFacts extends RailContext {
  /** What this turn changed. Empty where that is unknown, and a rail that `readsChanges` is then skipped. */
  changes: readonly Change[];
  /** Those of them that the active task does not allow. */
  strays: readonly Change[];
  /** The text of files as the turn found them. Absent and binary files, and those over 1 MB, are left out. */
  before(paths: readonly string[]): Promise<Map<string, string>>;
  /** The same, as they are now. Each call starts one process. */
  after(paths: readonly string[]): Promise<Map<string, string>>;
  /** What has changed since a snapshot that was taken at that time. Undefined if the snapshot is gone. */
  since(tree: string, at: number): Promise<ChangedFiles | undefined>;
  /** The session, its files, and their snapshot at this stop. */
  checkout: { session: Session; work?: WorkTree; tree?: string };
  /** Every file that git does not ignore. */
  files(): Promise<string[]>;
  /** Takes an absolute path. */
  modifiedAt(path: string): number | undefined;
  research: ResearchFiles;
  /** The commit that the turn's own commits are on top of. Empty if that is unknown. */
  startCommit: string;
  /** Of the gates, and of the rails before this one. */
  results: readonly CheckResult[];
  /** How often the agent has been sent back in this turn, and whether it has made any call. */
  sendBacks: number;
  acted: boolean;
  /** When the session's first turn began. */
  sessionStartedAt: number;
  /** The share of the context window in use, where the host says. */
  contextUsed?: number;
}

export type ChangedFiles = Pick<TurnFacts, "changes" | "before" | "after">;

/** The headline is recorded, so it holds nothing from the user's files but their names. */
export type Breach =
  & Pick<Failure, "headline" | "need">
  & Partial<Pick<Failure, "rule" | "remarks" | "advisory" | "maxSendBacks">>
  & { findings?: Finding[] };

/** Undefined when the turn gave a rail nothing to judge, and empty when it passed. `skipped` says why it could not. */
export type Checked = Breach[] | { skipped: string } | undefined;

export interface TurnExample {
  /** Merged over the rail's own example config. */
  config?: JsonObject;
  /** Committed before the session starts. */
  files?: Record<string, string>;
  /** The plan of the active task. */
  task?: string;
  /** Written in an earlier turn of the session. */
  earlier?: Record<string, string>;
  /** Written in this turn, in order. Null deletes. */
  changes?: Record<string, string | null>;
  /** Shell commands reported as having run in this turn. */
  ran?: string[];
  /** The agent's messages in this turn. */
  says?: string[];
  /** The id that the follow-up must give, if not the rail's. */
  rule?: string;
}

export interface StopRail extends Rail {
  category: Failure["category"];
  readsChanges: boolean;
  /** Set for a rail that only reacts to open work, and so leaves none of its own for the handoff. */
  leavesNoGap?: boolean;
  check(facts: TurnFacts): Checked | Promise<Checked>;
  /** Run as tests through the real hooks of each host. */
  examples: { config: JsonObject; catches: TurnExample[]; passes: TurnExample[] };
}
