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
  alerted: boolean;
}

export function newMeter(): Meter {
  return { bookmarks: {}, usd: 0, unpriced: false, alerted: false };
}
