// Permissions, of which git keeps only the execute bit. A table of the unusual ones is stored once, under its hash.
import { shortHash } from "../../core/lib/text.ts";
import { foldersOf } from "../../core/undo/names.ts";
import { lstat } from "../os/files.ts";
import { Store } from "../os/store.ts";
import { IS_WINDOWS } from "../os/system.ts";
import type { Disk } from "./disk.ts";

/** By the path of a file or folder. */
export type Modes = Map<string, number>;

/** What git gives under the two common umasks. */
const USUAL = new Set([0o644, 0o664, 0o755, 0o775]);

function tableIn(directory: string, name: string): Store<{ modes: [string, number][] }> {
  return new Store(`${directory}/modes/${name}.json`, () => ({ modes: [] as [string, number][] }));
}

export function readModes(directory: string, name: string | undefined): Modes {
  return new Map(name ? tableIn(directory, name).read().modes : []);
}

/** Returns the table's name. */
export function saveModes(directory: string, table: Modes): string {
  const modes = [...table].sort(([a], [b]) => a < b ? -1 : 1);
  const name = shortHash(JSON.stringify(modes));
  const stored = tableIn(directory, name);
  if (!lstat(stored.path)) stored.write({ modes });
  return name;
}

export function noteMode(table: Modes, path: string, info: Deno.FileInfo | undefined): void {
  const mode = info && !info.isSymlink && !IS_WINDOWS ? info.mode! & 0o7777 : undefined;
  if (mode === undefined || USUAL.has(mode)) table.delete(path);
  else table.set(path, mode);
}

/** Brings the table up to date for these files and their folders. */
export function withModes(table: Modes, disk: Disk, paths: readonly string[]): Modes {
  for (const path of [...new Set(paths.flatMap(foldersOf)), ...paths]) noteMode(table, path, disk.info(path));
  return table;
}
