// What the rail asks of the disk and of git. Paths start at the project root, and git's faults are thrown.

/** `unread` says why, as a clause. Undefined where there is no file. */
export type Content = { text: string } | { unread: string } | undefined;

export interface Revision {
  path: string;
  /** When it was authored, in milliseconds since the epoch, to the second. */
  at: number;
  /** The commit only moved the file. */
  isMove: boolean;
}

export interface Addition {
  commit: string;
  /** Those that came into being in it, or ceased to be empty. */
  paths: string[];
  /** A shallow clone's history ends here. */
  isCutOff: boolean;
}

export interface ResearchFiles {
  /** Follows no link out of the project. */
  read(path: string): Content;
  /** Also true where nothing is. */
  isEmpty(path: string): boolean;
  textAt(commit: string, path: string): string | undefined;
  /** The files of HEAD that are gone from the work tree. */
  removed(): string[];
  /** The commits that changed a file, newest first, through its renames. */
  revisions(path: string): Revision[];
  /** The commits that added files to these folders, oldest first. */
  additions(folders: readonly string[]): Addition[];
  /** The commits between this one and HEAD. */
  descendants(commit: string): Set<string>;
  /** The files in the folder that HEAD has and this commit has not, under any name. */
  addedSince(commit: string, folder: string): string[];
}
