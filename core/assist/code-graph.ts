// How far the index of a repository can be trusted.

export interface IndexState {
  /** When the last run that succeeded ended, or 0. */
  indexedAt: number;
  /** The commit at which that run began. Empty if it was not known. */
  head: string;
  /** Why the last run failed. Empty if it did not. */
  failure: string;
}

export type IndexStatus = "fresh" | "stale" | "failed" | "none";

export function noIndex(): IndexState {
  return { indexedAt: 0, head: "", failure: "" };
}

export function indexStatusOf(state: IndexState, head: string | undefined, hasIndex: boolean): IndexStatus {
  if (state.failure) return "failed";
  if (!hasIndex) return "none";
  return state.indexedAt > 0 && state.head === head ? "fresh" : "stale";
}

/** The failure's own text is left out: it may quote the repository, and this goes to the agent as our words. */
export const INDEX_NOTES: Record<IndexStatus, string> = {
  fresh: "the code graph is fresh: it was indexed at this commit. `codegraph callers <symbol>` asks it.",
  stale: "the code graph is stale: it was not indexed at this commit. Confirm what it says with a text search.",
  failed: "indexing the code graph failed last time, so search the text instead. `tlc graph` says why.",
  none: "the code graph has no index yet, so search the text until it has.",
};
