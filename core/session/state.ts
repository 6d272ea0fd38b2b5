/** What one session remembers between hooks. */
export interface SessionState {
  /** Hashes of the notices that the user has had. */
  told: string[];
  /** Files that the agent made itself, newest last. */
  created: string[];
  /** Where recent calls that change directory began. Once they have run, a host reports where they ended. */
  starts: { call: string; cwd: string }[];
  /** Folders that the user has added to the session since it began. */
  addedDirs: string[];
  /** Notices from an event that could not carry them. */
  postponed: string[];
  /** Raised by rails that want to see later calls. */
  flags: string[];
  /** A compaction has happened, and the model has not been told again what it lost. */
  compacted: boolean;
}

/** Raised once a session has read anything untrusted. */
export const UNTRUSTED_FLAG = "untrusted";

export function emptySession(): SessionState {
  return { told: [], created: [], starts: [], addedDirs: [], postponed: [], flags: [], compacted: false };
}

/** Adds to a bounded list, dropping the oldest. */
export function remember<Item>(list: readonly Item[], added: readonly Item[], limit: number): Item[] {
  return [...new Set([...list, ...added])].slice(-limit);
}
