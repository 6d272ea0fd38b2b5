/** The stretch of work that one prompt from the user began. Times are in milliseconds since the epoch. */
export interface Turn {
  /** How many turns the session has had, this one too. */
  number: number;
  startedAt: number;
  /** When the session's first turn began. */
  firstStartedAt: number;
  /** The snapshot of the tree as the turn found it. Empty when there is none. */
  baseline: string;
  /** The commit that was checked out then. Empty if that is unknown. */
  head: string;
  /** How often the agent has been sent back: in all, and for each rail. */
  sendBacks: number;
  sendBacksBy: Record<string, number>;
  /** The tree at the last send-back, and how many in a row have been for that same tree. */
  sentBackOn: string;
  sentBackUnchanged: number;
  /** A hash of our last follow-up, which some hosts hand back as if the user had typed it. */
  followUp: string;
  /** Whether the agent has made any call. */
  acted: boolean;
}

export function newTurn(): Turn {
  return {
    number: 0,
    startedAt: 0,
    firstStartedAt: 0,
    baseline: "",
    head: "",
    sendBacks: 0,
    sendBacksBy: {},
    sentBackOn: "",
    sentBackUnchanged: 0,
    followUp: "",
    acted: false,
  };
}

export function nextTurn({ number, firstStartedAt }: Turn, start: Pick<Turn, "startedAt" | "baseline" | "head">): Turn {
  return { ...newTurn(), ...start, number: number + 1, firstStartedAt: firstStartedAt || start.startedAt };
}
