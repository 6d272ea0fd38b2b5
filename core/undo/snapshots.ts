// Paths here are relative to the top of the work tree, with forward slashes.
import { shortHash } from "../lib/text.ts";

export interface Change {
  path: string;
  status: "added" | "modified" | "deleted";
}

export interface Mark {
  reason: "prompt" | "work-loss" | "undo";
  /** A redacted excerpt of a command. Never a prompt. */
  label?: string;
  /** The host's name and the session's key, where an agent's hook made the point. */
  host?: string;
  session?: string;
}

/** Files that a point keeps beside its snapshot. Their paths start at the root of the file system. */
export interface Held {
  tree: string;
  modes: string;
  /** On the point before an undo: the tree of such files that the undo wrote. */
  written?: string;
}

/** Why a point lacks something that a call would destroy. */
export interface Shortfall {
  /** Absolute. */
  path: string;
  reason: "too-large" | "repository" | "harness" | "unreadable";
}

/** A snapshot that `tlc undo` can go back to. */
export interface Point extends Mark {
  tree: string;
  /** Milliseconds since the epoch. */
  at: number;
  /** The commit that was checked out, where that was cheap to know. */
  head?: string;
  /** Names the table of the files' unusual permissions. */
  modes?: string;
  held?: Held;
  /** The first of the absolute paths that the command would destroy. */
  named?: string[];
}

/** Two points may have one snapshot, and hold different files beside it. */
export function idOf({ tree, held }: Pick<Point, "tree" | "held">): string {
  return held ? shortHash(`${tree}${held.tree}${held.written}`) : tree;
}

export interface Snapshots {
  /** The top of the work tree, which may lie above the project. */
  readonly root: string;
  /** The id of the present tree. Throws if git is missing or time runs out; a later call goes on from there. */
  capture(options?: { seconds?: number }): Promise<string>;
  /** Throws if either snapshot is no longer stored. */
  changes(from: string, to: string): Promise<Change[]>;
  /** The text of files in a snapshot. Binary, absent and oversized ones are left out. */
  read(tree: string, paths: readonly string[]): Promise<Map<string, string>>;
  /** The id of a snapshot that is `tree` with these files as they are in `source`. */
  graft(tree: string, paths: readonly string[], source: string): Promise<string>;
  /** Keeps these snapshots however old they get, in place of those that it was last given. */
  pin(trees: readonly string[]): void;
  /** Makes a snapshot an undo point. */
  mark(tree: string, point: Mark): Promise<void>;
  /** Like `mark`, for a point that also holds these absolute paths. Returns what it could not hold. */
  hold(tree: string, point: Mark, paths: readonly string[]): Promise<Shortfall[]>;
}

/** A `stub` stands for a file whose content is not stored. */
export type EntryKind = "file" | "executable" | "symlink" | "stub";

/** One path in two snapshots. A side is undefined where the path is absent. */
export interface Difference {
  path: string;
  from: EntryKind | undefined;
  to: EntryKind | undefined;
}
