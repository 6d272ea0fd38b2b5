// Which of our files have outlived their use.
import { compareText } from "../lib/text.ts";

export interface Dated {
  name: string;
  modified: number;
}

const NEWEST_BACKUPS = 3;
const LEFTOVER = /\.(damaged-\d+|\d+\.tmp)$/;
const BACKUP_STAMP = /\d{8}T\d{9}Z|\d{13}/;

/** Copies of damaged state, and what a killed writer had staged. A copy is as old as the day it was set aside. */
export function staleLeftovers(files: readonly Dated[], before: number): Dated[] {
  return files.filter(({ name, modified }) =>
    LEFTOVER.test(name) && Number(/\.damaged-(\d+)$/.exec(name)?.[1] ?? modified) < before
  );
}

/** A session's files go together, and only once none of them has changed: a lock is never written to. */
export function staleSessionFiles(files: readonly Dated[], before: number): Dated[] {
  return [...Map.groupBy(files, ({ name }) => name.split(".")[0]).values()]
    .filter((group) => group.every(({ modified }) => modified < before)).flat();
}

/** The first backup of a file is how it was before tlc, so it stays, with the newest few. */
export function staleBackups(files: readonly Dated[], before: number): Dated[] {
  const ours = files.filter(({ name }) => BACKUP_STAMP.test(name)).sort((a, b) => compareText(a.name, b.name));
  return [...Map.groupBy(ours, ({ name }) => name.replace(BACKUP_STAMP, "")).values()]
    .flatMap((group) => group.slice(1, -NEWEST_BACKUPS)).filter(({ modified }) => modified < before);
}
