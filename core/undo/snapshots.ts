// Paths here are relative to the top of the work tree, with forward slashes.

export interface Change {
  path: string;
  status: "added" | "modified" | "deleted";
}

export interface Mark {
  reason: "prompt" | "work-loss" | "undo";
  /** A redacted excerpt of a command. Never a prompt. */
  label?: string;
}

/** A snapshot that `tlc undo` can go back to. */
export interface Point extends Mark {
  tree: string;
  /** Milliseconds since the epoch. */
  at: number;
  /** The commit that was checked out, where that was cheap to know. */
  head?: string;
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
  /** Makes a snapshot an undo point. */
  mark(tree: string, point: Mark): Promise<void>;
}

/** A `stub` stands for a file whose content is not stored. */
export type EntryKind = "file" | "executable" | "symlink" | "stub";

/** One path in two snapshots. A side is undefined where the path is absent. */
export interface Difference {
  path: string;
  from: EntryKind | undefined;
  to: EntryKind | undefined;
}
