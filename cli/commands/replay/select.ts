// Which transcripts a replay covers.
import { resolve } from "../../../core/lib/paths.ts";
import { messageOf } from "../../../core/lib/text.ts";
import { kindOf, realPath } from "../../../platform/os/files.ts";
import { git } from "../../../platform/os/git.ts";
import { currentDirectory, type Machine } from "../../../platform/os/system.ts";
import { findRoot } from "../../../platform/session/project.ts";
import { CommandError } from "../../kit/command.ts";
import { shortPath } from "../../kit/format.ts";
import { filesAt, identify, type Reader, subagentFolders, type Transcript } from "./transcripts.ts";

export interface Selection {
  transcripts: (Transcript & { root: string })[];
  /** The `.jsonl` files that hold no session. */
  skipped: string[];
  problems: string[];
}

function survey(paths: readonly string[], readers: readonly Reader[], machine: Machine, into: Selection): void {
  // A subagent starts wherever its parent had got to, so a session's first transcript says where it was opened.
  const roots = new Map(into.transcripts.map(({ session, root }) => [session, root]));
  for (const path of paths) {
    try {
      const found = identify(path, readers);
      if (!found) {
        into.skipped.push(path);
        continue;
      }
      const root = roots.get(found.session) ?? findRoot(realPath(resolve("/", found.directory)), machine);
      roots.set(found.session, root);
      into.transcripts.push({ ...found, root });
    } catch (error) {
      into.problems.push(`${shortPath(path, machine)} cannot be read (${messageOf(error)}), so it is left out.`);
    }
  }
}

export async function selectNamed(names: string[], readers: readonly Reader[], machine: Machine): Promise<Selection> {
  const places = names.map((name) => realPath(resolve(currentDirectory(), name)));
  const absent = places.find((place) => kindOf(place) !== "file" && kindOf(place) !== "directory");
  if (absent) throw new CommandError(`${shortPath(absent, machine)} is not a file or a folder. Name a transcript.`);
  const selection: Selection = { transcripts: [], skipped: [], problems: [] };
  const files = filesAt(places);
  survey(files, readers, machine, selection);
  const titles = readers.map(({ provider }) => provider.title).join(" or ");
  for (const path of selection.skipped.filter((each) => places.includes(each))) {
    selection.problems.push(`${shortPath(path, machine)} is not a transcript of ${titles}, so it is left out.`);
  }
  const folders = await Promise.all(selection.transcripts.map(subagentFolders));
  survey(filesAt(folders.flat(), files), readers, machine, selection);
  return selection;
}

/** From the hosts' own folders: the sessions of one project and its worktrees, or of all. */
export function selectKept(root: string | undefined, readers: readonly Reader[], machine: Machine): Selection {
  const selection: Selection = { transcripts: [], skipped: [], problems: [] };
  survey(filesAt(readers.flatMap(({ replay }) => replay.folders(machine))), readers, machine, selection);
  if (root === undefined) return selection;
  const transcripts = selection.transcripts.filter((each) => git.mainOf(each.root) === git.mainOf(root));
  return { ...selection, transcripts, skipped: [] };
}
