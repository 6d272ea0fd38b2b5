// Whether git tracks a file, for hooks: git is asked about a folder once for each version of its index.
import { dirname, relative } from "../../core/lib/paths.ts";
import { kindOf, stampOf } from "../os/files.ts";
import { git, gitDirOf, runGit } from "../os/git.ts";
import { Store } from "../os/store.ts";
import type { Project } from "./project.ts";

/** By folder: the index that was asked, and the folder's files in it. */
type Listings = Record<string, { index: string; files: string[] }>;

function listFolder(root: string, folder: string): string[] {
  const prefix = folder === root ? "" : `${relative(root, folder).replace(/[\\*?[]/g, "\\$&")}/`;
  // Some file systems take two spellings for one name.
  return runGit(root, ["-c", "core.fsmonitor=false", "ls-files", "-z", "--", `:(glob,icase)${prefix}*`])
    .toLowerCase().split("\0").filter(Boolean);
}

/** Undefined when git cannot say. The path must hold no link. */
export function isTracked({ privateDir }: Project, path: string): boolean | undefined {
  const folder = dirname(path);
  const root = git.rootOf(folder);
  const index = root && stampOf(`${gitDirOf(root)}/index`);
  if (!index) return false;
  const store = new Store(`${privateDir}/tracked.json`, () => ({ folders: {} as Listings }));
  let files: string[] | undefined;
  try {
    const known = store.read().folders[folder];
    if (known?.index === index && Array.isArray(known.files)) files = known.files;
  } catch {
    // It is a cache, so git is asked.
  }
  try {
    if (!files) {
      const listing = { index, files: files = listFolder(root, folder) };
      // A command that only reads leaves no folder behind.
      if (kindOf(privateDir)) store.update(({ folders }) => folders[folder] = listing);
    }
  } catch {
    // An answer that could not be saved still stands.
  }
  return files?.includes(relative(root, path).toLowerCase());
}
