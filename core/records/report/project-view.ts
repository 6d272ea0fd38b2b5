// One project's log beside what is true of the project now: its undo points, its task, and where the reader is.
import { compareText, quoteWord } from "../../lib/text.ts";
import type { LoggedSession, LoggedTurn, SessionLog } from "./session-log.ts";
import { type Undo, undoOf, type UndoPoints } from "./turn-story.ts";

const SHORT_ID = 8;

export interface ProjectFacts {
  root: string;
  name: string;
  /** The root as a word for the shell. Absent if commands work as they are, where the reader is. */
  folder?: string;
  /** Its folder has been removed, and only the records in tlc's home are left. */
  isGone: boolean;
  points: UndoPoints;
  isActiveTask(id: string): boolean;
  hostTitle(name: string): string;
}

/** What a session is known by. */
export interface SessionName {
  project: string;
  projectName: string;
  branch: string | null;
  host: string;
  hostTitle: string;
  session: string;
  task: string | null;
  taskTitle: string | null;
}

export class ProjectView {
  private readonly sharingPrefix: Map<string, LoggedSession[]>;
  /** When each turn that may have changed files was last heard of, in order. */
  private readonly changeTimes: string[];

  constructor(readonly log: SessionLog, readonly facts: ProjectFacts) {
    const sessions = [...log.sessions.values()];
    this.sharingPrefix = Map.groupBy(sessions, ({ session }) => session.slice(0, SHORT_ID));
    this.changeTimes = sessions.flatMap(({ turns }) =>
      turns.filter(({ fileCount, prompted, stop }) => fileCount !== 0 && (prompted || stop)).map(({ to }) => to)
    ).sort(compareText);
  }

  typed(command: string): string {
    return this.facts.folder ? `cd ${this.facts.folder} && ${command}` : command;
  }

  nameOf({ branch, host, session, task, taskTitle }: LoggedSession): SessionName {
    const { root, name, hostTitle } = this.facts;
    return {
      project: root,
      projectName: name,
      branch: branch ?? null,
      host,
      hostTitle: hostTitle(host),
      session,
      task: task ?? null,
      taskTitle: taskTitle ?? null,
    };
  }

  /** The command that shows a session's turns. Some hosts' ids begin with the time, and so begin alike. */
  opening({ session }: LoggedSession): string {
    if (this.facts.isGone) return `tlc obs report ${quoteWord(session)} --all`;
    const short = session.slice(0, SHORT_ID);
    return this.typed(`tlc obs report ${quoteWord(this.sharingPrefix.get(short)!.length > 1 ? session : short)}`);
  }

  undo(turn: LoggedTurn): Undo | null {
    const { changeTimes } = this;
    let [low, high] = [0, changeTimes.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (changeTimes[middle]! < turn.from) low = middle + 1;
      else high = middle;
    }
    const others = Math.max(0, changeTimes.length - low - 1);
    return undoOf(turn, this.facts.points, others, (command) => this.typed(command));
  }
}
