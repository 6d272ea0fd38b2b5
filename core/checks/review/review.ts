// The reviews of a checkout, and where they leave a piece of work.
import type { StateStore } from "../../session/ports.ts";
import type { Session } from "../../session/session.ts";

export const MAX_ROUNDS = 2;

/** One brief, and what came of it. */
export interface Round {
  /** Ends the brief. The verdict must quote it. */
  code: string;
  /** A task, or the user's turn. */
  scope: string;
  session: string;
  tree: string;
  /** The diff held all the unpushed work, and not only a task's. */
  isWhole: boolean;
  /** Where the brief is. */
  brief: string;
  /** The host has reported the reviewer's start. */
  started?: boolean;
  /** Absent until the host reports the reviewer's stop. */
  verdict?: "approve" | "changes" | "void";
  findings: string[];
  /** Why it is void, as a clause. */
  flaw?: string;
}

export interface Review {
  /** `stale` is an approval of another tree. `changes` stands until a later verdict. */
  state: "none" | "approved" | "changes" | "stale";
  rounds: number;
  /** There is no approval, and no round is left: the user decides. */
  isSpent: boolean;
  findings: string[];
  /** The state as a clause, with the cause if the last round gave no verdict. */
  summary: string;
}

/** Oldest first. */
export function roundStore(session: Session): StateStore<{ rounds: Round[] }> {
  return session.shared("reviews", () => ({ rounds: [] as Round[] }));
}

/** With no task, the rounds are counted for each of the user's turns. */
export function scopeOf(
  task: { id: string; created: string } | undefined,
  session: string,
  turnStartedAt: number,
): string {
  return task ? task.id + task.created : `${session} ${turnStartedAt}`;
}

function isJudged({ verdict }: Round): boolean {
  return verdict === "approve" || verdict === "changes";
}

/** A command does not know which host it runs under. A stop does, and must not ask for what cannot be had. */
function lacksReviewer({ event, host: { agents }, world: { files, env, places: { home } } }: Session): boolean {
  return event.kind === "stop" && !(agents && files.kind(agents.file({ home, env })));
}

const SUMMARIES: Record<Review["state"], string> = {
  none: "the work has not been reviewed",
  approved: "the reviewer approved this tree",
  changes: "the reviewer asked for changes",
  stale: "files have changed since the reviewer approved",
};

/** `counts` picks the rounds whose verdict may stand. By default they are the scope's own. */
export function reviewOf(
  session: Session,
  scope: string,
  tree: string,
  counts = (round: Round): boolean => round.scope === scope,
): Review {
  const { rounds: all } = roundStore(session).read();
  const own = all.filter((round) => round.scope === scope);
  const judged = all.filter((round) => counts(round) && isJudged(round));
  const last = judged.findLast((round) => round.tree === tree) ?? judged.findLast((round) => round.scope === scope);
  const state = !last ? "none" : last.verdict === "changes" ? "changes" : last.tree === tree ? "approved" : "stale";
  const latest = state === "approved" ? undefined : own.at(-1);
  const flaw = latest &&
    (latest.flaw ?? (latest.verdict ? undefined : "it is still at work, or the host has not reported its end"));
  const isOutOfReach = state !== "approved" && lacksReviewer(session);
  return {
    state,
    rounds: own.length,
    isSpent: isOutOfReach || (state !== "approved" && own.length >= MAX_ROUNDS),
    findings: last?.findings ?? [],
    summary: isOutOfReach
      ? `${session.host.title} has no reviewer`
      : flaw
      ? `the last review does not count, as ${flaw}`
      : SUMMARIES[state],
  };
}
