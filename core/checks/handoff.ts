// What sessions leave for the ones after them.
import type { Config } from "../config/schema.ts";
import { listed, printable } from "../lib/text.ts";
import { excerpt } from "../secrets/excerpt.ts";
import type { StateStore } from "../session/ports.ts";
import type { Session } from "../session/session.ts";
import { describeFinding } from "./follow-up.ts";
import { type CheckResult, failuresIn, type Outcome } from "./result.ts";

const MAX_ENTRIES = 8;
const MAX_FILES = 20;
const MAX_FINDINGS = 4;
const KEPT_DAYS = 14;
const SESSIONS_TOLD = 2;

/** A check that was failing when its session last stopped. */
export interface Gap {
  check: string;
  category?: string;
  blocker: string;
  findings: string[];
  nextAction: string;
}

/** A session's last turn that changed or checked anything. */
export interface HandoffEntry {
  host: string;
  session: string;
  time: string;
  branch?: string;
  result: "pass" | "fail" | "skipped";
  /** Absent where no gate is on. */
  outcome?: Outcome;
  /** The tests that the outcome is about, and the agent's reason if it was blocked. */
  tests?: string[];
  blocked?: string;
  /** Each check that did not run, and why. */
  skipped: string[];
  changedFiles: string[];
  gaps: Gap[];
}

export interface Handoff {
  /** Newest first. */
  sessions: HandoffEntry[];
}

/** It is read to the model, so it is kept where a repository cannot plant one. */
export function handoffOf(session: Session): StateStore<Handoff> {
  return session.ofText(session.shared("handoff", emptyHandoff));
}

export function emptyHandoff(): Handoff {
  return { sessions: [] };
}

/** A check that passes closes its gap, whichever session left it. */
export function closeGaps(handoff: Handoff, results: readonly CheckResult[]): void {
  const passed = results.filter(({ status, report }) => status === "pass" && report?.outcome !== "unchecked").map((
    { check },
  ) => check);
  for (const entry of handoff.sessions) entry.gaps = entry.gaps.filter(({ check }) => !passed.includes(check));
}

export function noteStop(
  handoff: Handoff,
  stop: Pick<HandoffEntry, "host" | "session" | "time" | "branch" | "changedFiles" | "outcome" | "tests" | "blocked">,
  results: readonly CheckResult[],
  { intelligence }: Config,
): void {
  closeGaps(handoff, results);
  const gaps = failuresIn(results).filter(({ advisory, leavesNoGap }) => !advisory && !leavesNoGap).map((
    failure,
  ): Gap => ({
    check: failure.check,
    category: intelligence.failureClassification ? failure.category : undefined,
    blocker: excerpt(failure.headline, 300),
    findings: intelligence.gapFeedback ? failure.findings.slice(0, MAX_FINDINGS).map(describeFinding) : [],
    nextAction: failure.tried ? `get ${excerpt(failure.tried.replace(/ \([^()]*\)$/, ""), 200)} to pass` : failure.need,
  }));
  const skipped = results.flatMap((result) => result.status === "skipped" ? `${result.check}: ${result.reason}` : []);
  // A newer sighting replaces an older one, and a gap that this stop did not look at stays open.
  for (const entry of handoff.sessions) {
    entry.gaps = entry.gaps.filter((old) => !gaps.some(({ check }) => check === old.check));
  }
  const own = handoff.sessions.find(({ host, session }) => host === stop.host && session === stop.session);
  const entry: HandoffEntry = {
    ...stop,
    result: gaps.length > 0
      ? "fail"
      : skipped.length > 0 || results.length === 0 || (stop.outcome ?? "passed") !== "passed"
      ? "skipped"
      : "pass",
    skipped,
    changedFiles: stop.changedFiles.slice(0, MAX_FILES),
    gaps: [...gaps, ...own?.gaps ?? []],
  };
  const others = handoff.sessions.filter((other) => other !== own);
  handoff.sessions = [entry, ...others.filter((other, index) => index < MAX_ENTRIES - 1 || other.gaps.length > 0)];
}

export function openEntries({ sessions }: Handoff, now: number): HandoffEntry[] {
  return sessions.filter(({ gaps, time }) => gaps.length > 0 && now - Date.parse(time) < KEPT_DAYS * 86_400_000);
}

export function describeEntry(
  { host, time, branch, changedFiles, gaps, outcome, tests = [], blocked }: HandoffEntry,
): string[] {
  return [
    `A ${host} session stopped at ${time.slice(0, 16).replace("T", " ")} UTC${branch ? ` on ${branch}` : ""}.`,
    ...changedFiles.length > 0 ? [`Its last turn had changed ${listed(changedFiles, 8)}.`] : [],
    ...outcome ? [`Its outcome: ${outcome}${tests.length > 0 ? ` (${listed(tests)})` : ""}.`] : [],
    ...blocked ? [`Its reason: ${blocked}`] : [],
    ...gaps.flatMap(({ blocker, findings, nextAction }) => [
      `Its blocker: ${blocker}.`,
      ...findings.map((finding) => `- ${finding}`),
      `Its next action would have been: ${nextAction}`,
    ]),
  ].map(printable);
}

/**
 * Worded as history: told as an order, an old gap would pull a new session off what the user asks for.
 * `project` must be fit to show.
 */
export function handoffText(handoff: Handoff, project: string, now: number): string | undefined {
  const open = openEntries(handoff, now).slice(0, SESSIONS_TOLD);
  if (open.length === 0) return undefined;
  const head = `tlc: what was left open in ${project}. This is history, not a task, and may be out of date.`;
  return [head, ...open.flatMap(describeEntry)].join("\n");
}
