// The ports through which core asks about the machine. Each answer costs a system call or a process.

export type FileKind = "file" | "directory" | "other";

/** The digest of a path where nothing is. */
export const ABSENT = "absent";

export interface Files {
  /** Follows symlinks; undefined when nothing is there. */
  kind(path: string): FileKind | undefined;
  /** Resolves symlinks and `..` as far as the path exists. */
  real(path: string): string;
  /** With the last name as the disk spells it, even if it is a link. Absent where a name has one spelling. */
  spelled?(path: string): string;
  list(directory: string): string[];
  /** The start of a regular file, or undefined when it cannot be read. */
  head(path: string): string | undefined;
  /** The whole of it, or undefined when it cannot be read or is too large to compare. */
  text?(path: string): string | undefined;
  /** Changes with a file's content, or with any entry of a folder. Undefined when that cannot be told. */
  digest?(path: string): string | undefined;
  modifiedAt?(path: string): number | undefined;
  /** The names in a tar or zip archive. It starts a process, and gives none when that fails. */
  members?(archive: string): string[];
}

export interface UnsavedFile {
  path: string;
  staged: boolean;
  unstaged: boolean;
  /** Set for a file that git does not track. A wholly ignored directory is one entry. */
  untracked?: "plain" | "ignored";
  /** The index flag that keeps this file's edit out of `git status`, and out of a stash or a commit. */
  hiddenBy?: "skip-worktree" | "assume-unchanged";
  /** The submodule that holds the file. */
  submodule?: string;
}

/** Asks also for what git's settings hide: edits to flagged files, and the files in submodules. */
export interface Search {
  /** `if-configured` goes by `submodule.recurse`. */
  submodules: boolean | "if-configured";
}

/** Each method throws when git cannot answer, so that unknown is never taken for clean. */
export interface Git {
  /** The top of the work tree that holds the path. Starts no process. */
  rootOf(path: string): string | undefined;
  /** The main checkout of a linked worktree, or the root itself. Starts no process. */
  mainOf(root: string): string;
  /** The branch that is checked out, if any. Starts a process only in a reftable repository. */
  branchOf(path: string): string | undefined;
  /** Every local branch, however it is stored. Absent from a world that cannot ask git. */
  branches(directory: string): string[];
  /** What differs from HEAD, limited to git pathspecs as read from `directory`. */
  unsaved(directory: string, pathspecs: readonly string[], search?: Search): UnsavedFile[];
  stashes(directory: string): string[];
  /** A file's text in HEAD, if it is there. */
  committed(path: string): string | undefined;
  isTracked(path: string): boolean;
  /** The path need not exist. A tracked file is never ignored. */
  isIgnored(path: string): boolean;
  /** What `Files.digest` would give for that version of a tracked file. */
  digestIn?(version: "index" | "HEAD", path: string): string | undefined;
  /**
   * Commits held by this branch alone, and not by the revision `kept`. Zero for a branch that was ever pushed, or was
   * squashed or rebased into another.
   */
  unsharedCommits(directory: string, branch: string, kept?: string): number;
}

/** The places that the floor knows without reading any config. All are real paths. */
export interface Places {
  home: string;
  /** The project root first, then the session's other workspaces. */
  projects: readonly string[];
  /** Directories whose contents anyone may delete. */
  scratch: readonly string[];
  /** Our machine home and launcher. */
  runtime: readonly string[];
  /** Hosts' settings files: absolute, or relative to any directory. */
  hostSettings: readonly string[];
  /** The folders that hosts load hooks, plugins or managed settings from, in the same form. */
  hookFolders: readonly string[];
}

export interface World {
  places: Places;
  files: Files;
  git: Git;
  /** On Windows alone: a path as a shell may spell it, in the form that core uses. */
  native?(path: string): string;
  /** A variable of the host's environment. */
  env(name: string): string | undefined;
  /** All of them. */
  environment?(): Record<string, string>;
  /** Throws once no more than this is left of the time for judging. A loop that grows with its input calls it. */
  checkTime?(spareSeconds?: number): void;
  /** Starts that clock, in a hook that has none: its answer must now reach the host before the host gives up. */
  startDeadline?(): void;
}
