// What one capture leaves for the next. Losing it costs only time.
import type { Growth } from "../../core/undo/retention.ts";
import { Store } from "../os/store.ts";
import type { SnapshotStore } from "./snapshot-store.ts";

export interface State {
  /** The work tree that the index describes. */
  root: string;
  /** The id of the index's content; empty while an update is unfinished. */
  tree: string;
  /** The user's files that ignore rules and tracked paths come from, each with the stamp that it had. */
  ruleFiles: [string, string][];
  indexFiles: [string, string][];
  /** Submodules and nested repositories. */
  nested: string[];
  /** Tracked, though ignored. */
  forced: string[];
  /** Paths that a scan cannot judge (stubs, and forced files that are absent), each with its signature. */
  watched: [string, string][];
  /** Names the table of unusual permissions. Empty until every file has been looked at. */
  modes: string;
  growth: Growth;
  /** The tree's objects have not been checked since the last pruning began. */
  unchecked: boolean;
  /** A read has failed since the last capture. */
  doubted: boolean;
}

export function emptyState(root = ""): State {
  const growth = { prunedAt: Date.now(), trees: 0, bytes: 0 };
  return {
    root,
    tree: "",
    ruleFiles: [],
    indexFiles: [],
    nested: [],
    forced: [],
    watched: [],
    modes: "",
    growth,
    unchecked: false,
    doubted: false,
  };
}

export function stateIn(directory: string): Store<State> {
  return new Store(`${directory}/state.json`, emptyState);
}

export function saveState({ directory }: SnapshotStore, state: State): void {
  stateIn(directory).update((stored) => Object.assign(stored, state));
}
