// What needs the user, and the sessions with their turns, over any number of projects. Every list is capped.
import { compareText } from "../../lib/text.ts";
import { byUrgency, findingsIn, type Need, needOf } from "./needs.ts";
import type { ProjectView, SessionName } from "./project-view.ts";
import type { LoggedSession } from "./session-log.ts";
import type { Cost } from "./spend.ts";
import { outcomeOf, type TurnStory, turnStory } from "./turn-story.ts";

const MAX_NEEDS = 200;
const MAX_SESSIONS = 500;
const MAX_TURNS = 5000;
const MAX_SESSION_TURNS = 500;

/** Published by `tlc obs report --json`. */
export interface SessionStory extends SessionName {
  from: string;
  to: string;
  /** How many of the things that need the user last happened here. */
  needs: number;
  refusals: number;
  /** Of the whole session. */
  cost: Cost;
  /** The command that shows this session alone. */
  open: string;
  /** How many of its turns in the period had each outcome. */
  outcomes: Record<string, number>;
  turnCount: number;
  /** The latest of them, oldest first. */
  turns: TurnStory[];
}

export interface Selection {
  /** An ISO time. */
  since: string;
  session?: string;
  now: number;
}

function latest(count: number, turns: TurnStory[]): TurnStory[] {
  return turns.slice(Math.max(0, turns.length - count));
}

function storyOf(view: ProjectView, session: LoggedSession, since: string, room: number, needs: number): SessionStory {
  const { from, to, cost } = session;
  const turns = session.turns.filter((turn) => turn.to >= since && (turn.prompted || turn.stop || turn.refusals))
    .map((turn) => ({ turn, outcome: outcomeOf(turn, turn === session.turns.at(-1)) }));
  const counts = [...Map.groupBy(turns, ({ outcome }) => outcome)].sort(([a], [b]) => compareText(a, b)).map((
    [outcome, group],
  ) => [outcome, group.length]);
  return {
    ...view.nameOf(session),
    from,
    to,
    needs,
    refusals: turns.reduce((sum, { turn }) => sum + (turn.refusals?.length ?? 0), 0),
    cost,
    open: view.opening(session),
    outcomes: Object.fromEntries(counts),
    turnCount: turns.length,
    turns: turns.slice(Math.max(0, turns.length - room)).map(({ turn, outcome }) =>
      turnStory(turn, outcome, view.undo(turn))
    ),
  };
}

function newestFirst(a: { to: string }, b: { to: string }): number {
  return compareText(b.to, a.to);
}

export class Digest {
  needsYouCount = 0;
  needsYou: Need[] = [];
  sessionLog: SessionStory[] = [];

  /** Keeps nothing of the project's log, so only one project's is ever in memory. */
  add(view: ProjectView, { since, session: wanted, now }: Selection): void {
    const sessions = [...view.log.sessions.values()]
      .filter(({ session, to }) => to >= since && (wanted === undefined || session === wanted)).sort(newestFirst);
    const findings = findingsIn(view, sessions, since, now);
    this.needsYouCount += findings.length;
    this.needsYou = [...this.needsYou, ...findings.slice(0, MAX_NEEDS).map((finding) => needOf(view, finding))]
      .sort(byUrgency).slice(0, MAX_NEEDS);

    const bySession = Map.groupBy(findings, ({ session }) => session);
    let room = MAX_TURNS;
    for (const session of sessions.slice(0, MAX_SESSIONS)) {
      const story = storyOf(
        view,
        session,
        since,
        Math.min(room, MAX_SESSION_TURNS),
        bySession.get(session)?.length ?? 0,
      );
      room -= story.turns.length;
      this.sessionLog.push(story);
    }
    this.sessionLog = this.sessionLog.sort(newestFirst).slice(0, MAX_SESSIONS);
    room = MAX_TURNS;
    for (const story of this.sessionLog) room -= (story.turns = latest(room, story.turns)).length;
  }
}
