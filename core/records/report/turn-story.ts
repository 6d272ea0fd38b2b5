// One turn as a report tells it. Its fields are published by `tlc obs report --json`.
import { counted } from "../../lib/text.ts";
import { localTime } from "../../lib/time.ts";
import type { ChangedFile } from "../../session/record.ts";
import { sentence } from "../decision.ts";
import type { LoggedRefusal, LoggedTurn, Settlement } from "./session-log.ts";
import { type Cost, noCost } from "./spend.ts";

const MAX_REFUSALS = 20;

export interface Undo {
  /** It shows what would change, and changes nothing until `--yes` is added. Null if there is no way back. */
  command: string | null;
  /** How many other turns' changes it would take back too. */
  otherTurns: number;
  note: string | null;
}

export interface TurnStory {
  number: number;
  from: string;
  to: string;
  /** A stop's outcome, or `no-gates`, `no-gate-ran`, `no-changes`, `interrupted`, `unfinished` or `unknown`. */
  outcome: string;
  /** The outcome in a sentence or two. */
  summary: string;
  tests: string | null;
  sendBacks: number;
  /** Checks that were changed at any stop, even if they were then put back. */
  changedChecks: string | null;
  /** Null when it is not known. `files` holds the first 20. */
  fileCount: number | null;
  files: ChangedFile[];
  refusalCount: number;
  refusals: Omit<LoggedRefusal, "id" | "place">[];
  cost: Cost;
  /** Null for a turn that changed nothing. */
  undo: Undo | null;
}

/** The ways back that a project has now. */
export interface UndoPoints {
  /** Why there are none at all. */
  obstacle?: string;
  ids: ReadonlySet<string>;
  /** When `tlc undo` last changed files. */
  undoneAt?: number;
}

/** `isLast` is false once another prompt has followed. */
export function outcomeOf(turn: LoggedTurn, isLast: boolean): string {
  const { stop, fileCount } = turn;
  if (!stop) {
    return turn.interrupted || !isLast ? "interrupted" : turn.prompted || turn.begun ? "unfinished" : "unknown";
  }
  if (stop.unmet && [undefined, "passed", "known-failures"].includes(stop.outcome)) return "failed";
  if (stop.outcome) return stop.outcome;
  return fileCount === 0 ? "no-changes" : turn.hasGates === false ? "no-gates" : "no-gate-ran";
}

function failure({ stop, sendBacks }: LoggedTurn): string {
  const { outcome, failing, unmet = [], sentBack } = stop!;
  const gates = failing ?? (outcome === "failed" ? ["the gates fail"] : []);
  const end = sentBack
    ? "The agent was sent back, and no later stop was recorded."
    : `The agent was let go${sendBacks > 0 ? ` after ${counted(sendBacks, "send-back")}` : ""}.`;
  return [...[...gates, ...unmet].map(sentence), end].join(" ");
}

export function summaryOf(turn: LoggedTurn, outcome: string): string {
  const { summary, reason, tests } = turn.stop ?? {};
  const clause = summary?.replace(/^\d+ files? changed; /, "");
  const naming = (text: string, names = tests): string => sentence(names ? `${text}: ${names}` : text);
  switch (outcome) {
    case "passed":
      return sentence(clause ?? "the gates pass") +
        (turn.sendBacks > 0 ? ` It took ${counted(turn.sendBacks, "send-back")}.` : "");
    case "known-failures":
      return naming("nothing new fails, but some checks failed before the agent's work and still do");
    case "checks-changed":
      return `${sentence(turn.changedChecks ?? tests ?? "the checks were changed")} A pass after that is no proof.`;
    case "failed":
      return failure(turn);
    case "blocked":
      return `${naming("the agent says that it is blocked", reason)}${tests ? ` Failing: ${tests}.` : ""}`;
    case "unchecked":
      return reason ? naming("the work is unchecked", reason) : sentence(clause ?? "the work is unchecked");
    case "no-gates":
      return "No gates are set up, so none checked this work.";
    case "no-gate-ran":
      return turn.hasGates ? "No gate applies to these files." : "No gate ran.";
    case "no-changes":
      return "The agent left the files as they were.";
    case "interrupted":
      return "It was interrupted, so no gate ran at its end.";
    case "unfinished":
      return "No stop was recorded: it is still running, or was cut off.";
    default:
      return sentence(clause ?? "neither its prompt nor its stop was recorded");
  }
}

export function settlementText({ settled, verdict }: { settled: Settlement; verdict: string }): string {
  return {
    "open": verdict === "ask" ? "declined or never answered" : "never got round",
    "unknown": "not known what came of it",
    "allowed": "you let it through",
    "approved": "you approved it",
    "ran": "it went through later",
    "safe-route": "the agent took a safe route",
  }[settled];
}

/** `typed` gives a command as it must be typed where the reader is. */
export function undoOf(
  turn: LoggedTurn,
  { obstacle, ids, undoneAt = 0 }: UndoPoints,
  otherTurns: number,
  typed: (command: string) => string,
): Undo | null {
  const { point, fileCount, files, to } = turn;
  if (fileCount === 0) return null;
  if (!point || !ids.has(point)) {
    const why = !point ? "No undo point is recorded for this turn." : obstacle ?? "Its undo point has expired.";
    return { command: null, otherTurns: 0, note: why };
  }
  const notes = [
    otherTurns > 0 && `This also takes back what ${counted(otherTurns, "other turn")} changed since.`,
    files?.some(({ path }) => /^(\w:)?\//.test(path)) && "Files in another worktree are left alone.",
    undoneAt > Date.parse(to) && `You last ran an undo here at ${localTime(undoneAt).slice(0, 16)}.`,
  ];
  return { command: typed(`tlc undo ${point.slice(0, 8)}`), otherTurns, note: notes.filter(Boolean).join(" ") || null };
}

export function turnStory(turn: LoggedTurn, outcome: string, undo: Undo | null): TurnStory {
  const { number, from, to, stop, sendBacks, changedChecks = null, fileCount = null, files = [], refusals = [] } = turn;
  return {
    number: number || 1,
    from,
    to,
    outcome,
    summary: summaryOf(turn, outcome),
    tests: stop?.tests ?? null,
    sendBacks,
    changedChecks,
    fileCount,
    files,
    refusalCount: refusals.length,
    refusals: refusals.slice(-MAX_REFUSALS).map(({ id: _id, place: _place, ...shown }) => shown),
    cost: turn.cost ?? noCost(),
    undo,
  };
}
