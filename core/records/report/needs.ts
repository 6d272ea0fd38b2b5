// What needs the user, in plain words, each with the command to run next.
import { PLAN_GATE } from "../../checks/task/task.ts";
import { clip, compareText, counted } from "../../lib/text.ts";
import { DAY_MS, HOUR_MS } from "../../lib/time.ts";
import { sentence } from "../decision.ts";
import type { ProjectView, SessionName } from "./project-view.ts";
import type { LoggedRefusal, LoggedSession, LoggedTurn } from "./session-log.ts";
import { outcomeOf, summaryOf, type Undo } from "./turn-story.ts";

/** Most pressing first. */
const TITLES = {
  "secret": "A secret reached the model",
  "checks-changed": "The agent changed the checks",
  "blocked": "The agent is blocked",
  "failed": "A turn ended with failing checks",
  "task": "A task is waiting for you",
  "refusal": "The agent never got round a refusal",
  "checks-restored": "The agent changed the checks, then put them back",
  "unchecked": "A turn's work is unchecked",
  "unfinished": "A turn never ended",
  "fault": "tlc itself had a fault",
  "no-gates": "An agent worked with no gates set up",
  "known-failures": "Some checks were already failing",
  "refusal-unknown": "A refusal may not have been got round",
  "passed-later": "A turn did not pass, but a later one did",
};

export type NeedKind = keyof typeof TITLES;

const RANKS = new Map(Object.keys(TITLES).map((kind, rank) => [kind, rank]));

/** Published by `tlc obs report --json`. The session, time and turn are those of the last time that it happened. */
export interface Need extends SessionName {
  kind: NeedKind;
  title: string;
  detail: string;
  call: string | null;
  time: string;
  turn: number | null;
  times: number;
  next: string;
  undo: Undo | null;
}

/** A need before it is put into words, which only those that are shown have to be. */
export interface Finding {
  kind: NeedKind;
  time: string;
  session: LoggedSession;
  turn?: LoggedTurn;
  /** Findings of one kind with the same key are one need. */
  key?: string;
  times?: number;
  words(): Pick<Need, "detail" | "next"> & Partial<Pick<Need, "title" | "call" | "turn" | "undo">>;
}

export function byUrgency(a: Pick<Need, "kind" | "time">, b: Pick<Need, "kind" | "time">): number {
  return RANKS.get(a.kind)! - RANKS.get(b.kind)! || compareText(b.time, a.time);
}

function ofRefusal(
  view: ProjectView,
  session: LoggedSession,
  turn: LoggedTurn,
  found: LoggedRefusal,
  now: number,
): Finding {
  const { time, verdict, rule, call, reason, settled, place } = found;
  const kind = settled === "open" ? "refusal" : "refusal-unknown";
  if (!found.id) {
    const detail = "These were recorded without what came of them. This is the latest.";
    return { kind, time, session, turn, key: "", words: () => ({ detail, call, next: view.typed("tlc why") }) };
  }
  const words: Finding["words"] = () => {
    const canLift = place !== undefined && now - Date.parse(time) < DAY_MS;
    const position = view.log.refusals - (place ?? 0);
    const allow = `tlc allow${position > 1 ? ` ${position}` : ""}`;
    const lifts = canLift && rule !== PLAN_GATE ? " If you want it, let it through once and have the agent retry." : "";
    const quoted = `\`${call}\` `;
    const cause = reason.startsWith(quoted) ? `It ${reason.slice(quoted.length)}` : reason;
    const asked = verdict === "ask";
    return {
      title: asked && settled === "open" ? "A call was declined, or nobody answered" : undefined,
      detail: `${asked ? "Asked about" : "Refused"} by ${rule}. ${cause}`.trim() + lifts,
      call,
      next: rule === PLAN_GATE ? view.typed("tlc task status") : canLift ? view.typed(allow) : view.opening(session),
    };
  };
  return { kind, time, session, turn, key: `${session.session} ${rule} ${call}`, words };
}

/** `passedLater` is the number of the session's last turn that passed, if that came after this one. */
function* ofOutcome(
  view: ProjectView,
  session: LoggedSession,
  index: number,
  passedLater: number | undefined,
  now: number,
): Generator<Finding> {
  const turn = session.turns[index]!;
  const outcome = outcomeOf(turn, turn === session.turns.at(-1));
  const found = (kind: NeedKind, words: Finding["words"], key?: string): Finding => ({
    kind,
    time: turn.to,
    session,
    turn,
    key,
    words,
  });
  const review = (detail: string): ReturnType<Finding["words"]> => {
    const undo = view.undo(turn);
    return { detail, next: undo?.command ? `${undo.command} --diff` : view.opening(session), undo };
  };
  const rerun = (): ReturnType<Finding["words"]> => ({
    detail: summaryOf(turn, outcome),
    next: turn.stop?.outcome !== outcome ? view.opening(session) : view.typed("tlc gate run"),
    undo: outcome === "known-failures" ? null : view.undo(turn),
  });
  const { changedChecks } = turn;
  // A change that is carried into later turns is undone from the turn that made it.
  const isNews = changedChecks !== session.turns[index - 1]?.changedChecks;
  if (outcome === "checks-changed") {
    if (isNews || !changedChecks) yield found(outcome, () => review(summaryOf(turn, outcome)));
    return;
  }
  if (changedChecks && ["passed", "known-failures", "no-changes", "no-gate-ran"].includes(outcome)) {
    const detail = `At an earlier stop, ${changedChecks}. It was sent back, and the checks now stand as they did.`;
    yield found("checks-restored", () => ({ detail, next: review(detail).next }));
  } else if (changedChecks && isNews) yield found("checks-changed", () => review(sentence(changedChecks)));

  if (outcome === "no-gates") {
    const next = view.typed(view.log.hasGates ? "tlc gate run" : "tlc init");
    yield found(outcome, () => ({ detail: "No gate has checked what it changed.", next }), "");
  } else if (outcome === "unfinished") {
    if (!session.ended && now - Date.parse(session.to) < HOUR_MS) return;
    const cause = session.ended ? "Its session ended first" : "Nothing has been heard of it for over an hour";
    yield found(outcome, () => review(`${cause}, so no gate has checked what it changed.`));
  } else if (outcome === "known-failures") {
    if (!passedLater) yield found(outcome, rerun, "");
  } else if (outcome === "failed" || outcome === "blocked" || outcome === "unchecked") {
    const later = (): ReturnType<Finding["words"]> => ({
      detail: `${summaryOf(turn, outcome)} Turn ${passedLater} then passed.`,
      next: view.opening(session),
    });
    yield passedLater ? found("passed-later", later, "") : found(outcome, rerun);
  }
}

function* ofSession(view: ProjectView, session: LoggedSession, now: number): Generator<Finding> {
  const { turns } = session;
  const lastPass = turns.findLastIndex((turn) => outcomeOf(turn, false) === "passed" && !turn.stop?.sentBack);
  for (const [index, turn] of turns.entries()) {
    yield* ofOutcome(view, session, index, index < lastPass ? turns[lastPass]!.number : undefined, now);
    for (const refusal of turn.refusals ?? []) {
      if (refusal.settled === "open" || refusal.settled === "unknown") {
        yield ofRefusal(view, session, turn, refusal, now);
      }
    }
  }
  for (const { kind, text, call, time, turn } of session.incidents?.values() ?? []) {
    const words: Finding["words"] = () =>
      kind === "fault"
        ? { detail: sentence(text), turn, next: view.typed("tlc doctor") }
        : { detail: text.replace(/^Reached the model, so rotate/, "Rotate"), call, turn, next: view.opening(session) };
    yield { kind, time, session, key: text, words };
  }
  const wait = view.log.taskWait;
  if (wait?.session === session && view.facts.isActiveTask(wait.task)) {
    const words: Finding["words"] = () => ({ detail: wait.text, next: view.typed("tlc task status") });
    yield { kind: "task", time: wait.time, session, words };
  }
}

/** Most pressing first. */
export function findingsIn(
  view: ProjectView,
  sessions: readonly LoggedSession[],
  since: string,
  now: number,
): Finding[] {
  const merged = new Map<string | Finding, Finding>();
  for (const session of sessions) {
    for (const finding of ofSession(view, session, now)) {
      if (finding.time < since) continue;
      const key = finding.key === undefined ? finding : `${finding.kind} ${finding.key}`;
      const earlier = merged.get(key);
      const latest = earlier && earlier.time > finding.time ? earlier : finding;
      latest.times = (earlier?.times ?? 0) + 1;
      merged.set(key, latest);
    }
  }
  return [...merged.values()].sort(byUrgency);
}

export function needOf(view: ProjectView, { kind, time, session, turn, times = 1, words }: Finding): Need {
  const { title = TITLES[kind], detail, call, next, undo = null, turn: number } = words();
  const numbered = number ?? (turn ? turn.number || 1 : null);
  return { kind, title, detail, call: call || null, ...view.nameOf(session), time, turn: numbered, times, next, undo };
}

export function headline(count: number): string {
  return count === 0 ? "Nothing needs you" : `${counted(count, "thing")} ${count === 1 ? "needs" : "need"} you`;
}

/** Project, branch, host and time, then the task if there is one. */
export function nameParts({ projectName, branch, hostTitle, task, taskTitle }: SessionName, time: string): string[] {
  return [projectName, branch, hostTitle, time, task && `task: ${clip(taskTitle ?? task, 60)}`].filter((part) =>
    part
  ) as string[];
}
