import type { Session } from "../../session/session.ts";

/** How far a transcript has been read. */
export interface Bookmark {
  /** The end of the last whole line. */
  offset: number;
  /** Changes with any write to the file. */
  stamp: string;
  inode: number | null;
}

/** What one session has used so far. */
export interface Meter {
  bookmarks: Record<string, Bookmark>;
  /** The sum of what has a price. */
  usd: number;
  /** Some tokens had no price, so the true sum is higher. */
  unpriced: boolean;
  /** How many, by model. Those that can never get one are under the empty name. */
  unpricedTokens: Record<string, number>;
  alerted: boolean;
}

export function newMeter(): Meter {
  return { bookmarks: {}, usd: 0, unpriced: false, unpricedTokens: {}, alerted: false };
}

export function newBookmark(): Bookmark {
  return { offset: 0, stamp: "", inode: null };
}

/** A subagent's transcript, from a host that keeps it apart from the session's, is counted with the next stop. */
export function followTranscript(session: Session, path: string | undefined): void {
  if (path === undefined) return;
  session.attempt(
    "note the subagent's transcript",
    () => session.own("usage", newMeter).update(({ bookmarks }) => bookmarks[path] ??= newBookmark()),
  );
}
