// How one check at the end of a turn came out.
import type { GateKind } from "../config/gates.ts";
import type { Finding } from "./findings/index.ts";

/** What hosts are told to allow the stop hook. Past it, they kill the hook and let the agent stop. */
export const STOP_HOOK_SECONDS = 600;

export type FailureCategory =
  | "verification"
  | "stagnation"
  | "config"
  | "ship-evidence"
  | "budget"
  | "policy"
  | "agent-quality";

/** What the checks came to at a stop, best first. */
export const OUTCOMES = ["passed", "known-failures", "unchecked", "checks-changed", "failed", "blocked"] as const;

export type Outcome = typeof OUTCOMES[number];

export interface CheckChange {
  /** Only "changed", which is an expectation, does not send the agent back. */
  kind: "removed" | "skipped" | "loosened" | "changed";
  /** A clause for people and the agent, such as `the test "adds two numbers" was deleted`. Redacted, bounded. */
  what: string;
  test?: string;
  file?: string;
  /** The few old and new lines that show it. Redacted, bounded. */
  before: string[];
  after: string[];
}

/** What a stop found out about one gate. */
export interface GateReport {
  gate: string;
  kind: GateKind;
  /** The project's root in the worktree where it ran. */
  root: string;
  outcome: Outcome;
  /** Why it is `unchecked`, as a clause. */
  reason?: string;
  tests?: number;
  durationMs: number;
  /** What newly fails, what also failed before the agent's work, and what failed once and then passed. */
  findings: Finding[];
  known: Finding[];
  flaky: Finding[];
  /** How many known failures there are beyond those in `known`. */
  moreKnown?: number;
  changedChecks: CheckChange[];
}

interface Checked {
  /** Set for a gate at a stop. */
  report?: GateReport;
  /** The id that records and follow-ups give: `grind`, `docs`, `evidence`. */
  rule: string;
  /** What was checked: a gate's name, or the rule's own. */
  check: string;
  /** More for the record. */
  facts?: Record<string, string | number | boolean | undefined>;
}

export interface Failure extends Checked {
  status: "fail";
  category: FailureCategory;
  /** What is wrong, as a clause: "the test gate failed". It holds no tool output, so it may be recorded. */
  headline: string;
  findings: Finding[];
  /** The command that was run, and how it ended. */
  tried?: string;
  output?: string;
  /** What else is known about this failure, a sentence each. */
  remarks?: string[];
  /** What would settle it. */
  need: string;
  /** The user is told, and the agent is not sent back. */
  advisory?: boolean;
  /** It only reacts to open work, and is not itself something left open. */
  leavesNoGap?: boolean;
  /** A cap of its own, below the turn's. */
  maxSendBacks?: number;
}

export interface Skip extends Checked {
  status: "skipped";
  /** Why it did not run, with the fix if there is one. */
  reason: string;
  category?: "config";
}

export type CheckResult = Failure | Skip | (Checked & { status: "pass" });

export function failuresIn(results: readonly CheckResult[]): Failure[] {
  return results.filter((result) => result.status === "fail");
}
