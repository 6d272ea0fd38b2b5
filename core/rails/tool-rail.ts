// A rail that judges a call before it runs, learns from it afterwards, or both.
import type { Gate } from "../config/gates.ts";
import type { JsonObject } from "../lib/json.ts";
import type { Caller, ToolCall, ToolResult } from "../session/event.ts";
import type { Session } from "../session/session.ts";
import type { Objection } from "../session/verdict.ts";
import type { Analysis, ReadCommand } from "../shell/effects.ts";
import type { WorkTree } from "../undo/work-tree.ts";
import type { Rail, RailContext, Settings } from "./rail.ts";
import type { Tag } from "./tags.ts";

export interface CallFacts extends RailContext {
  call: ToolCall;
  cwd: string;
  analysis: Analysis;
  caller: Caller;
  /** For a command other than the call's own. It loads the shell parser, so ask only when there is one to read. */
  commandReader(): Promise<ReadCommand>;
  /** The id of the whole tree as it is now. It takes a snapshot, so ask last. Undefined without git. */
  tree(): Promise<string | undefined>;
  /** The session and its files in one of the repository's worktrees. */
  worktree(root: string): Promise<{ session: Session; work?: WorkTree }>;
  /** Those of the gates that the operator has trusted. */
  runnable(gates: readonly Gate[]): Gate[];
}

export interface ResultFacts extends CallFacts {
  result: ToolResult;
  failed: boolean;
  /** Raises or lowers the tag `flag:<name>` for this session's later calls. */
  flag(name: string, raised: boolean): void;
}

/** `rule` is for a rail whose objections have ids of their own. */
export type RailObjection = Omit<Objection, "rule"> & { rule?: string };

/** A call, free of any host. Paths start at the project root. */
export type ExampleCall =
  | { shell: string }
  | { write: string; text: string }
  | { read: string }
  | { fetch: string }
  | { mcp: string }
  | { spawn: { agentType?: string; model?: string; prompt?: string } };

export interface CallExample {
  /** Merged over the rail's own example config. */
  config?: JsonObject;
  /** Committed before the session starts. */
  files?: Record<string, string>;
  /** The plan of the active task. */
  task?: string;
  /** What the user said first. */
  prompt?: string;
  /** Reported as having run before the call. A write really happens. */
  earlier?: (ExampleCall & { exitCode?: number; output?: string; byAnotherSession?: boolean })[];
  call: ExampleCall;
  caller?: Caller;
  /** The id that the objection must have, if not the rail's. */
  rule?: string;
}

export interface ToolRail extends Rail {
  /** It is asked about a call that has any of these tags. */
  watches(settings: Settings): Tag[];
  check(facts: CallFacts): RailObjection[] | Promise<RailObjection[]>;
  after?: {
    /** Set where another feature needs this part even while the rail is off. */
    isOn?(settings: Settings): boolean;
    watches(settings: Settings): Tag[];
    /** May return text for the model. */
    note(facts: ResultFacts): string | void | Promise<string | void>;
  };
  /** Run as tests through the real hooks of each host. A string is a shell command. */
  examples: { config: JsonObject; catches: (string | CallExample)[]; passes: (string | CallExample)[] };
}

/** What a rail watches once a call has run: nothing, while that part of it is off. */
export function watchedAfter({ isOn, after }: ToolRail, settings: Settings): Tag[] {
  return after && (after.isOn ?? isOn)(settings) ? after.watches(settings) : [];
}
