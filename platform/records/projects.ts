// Every project on this machine in which a hook has run, and what a report needs to know of each.
import { attempt } from "../../core/lib/attempt.ts";
import type { UndoPoints } from "../../core/records/report/turn-story.ts";
import { idOf } from "../../core/undo/snapshots.ts";
import { kindOf, listNames } from "../os/files.ts";
import type { Machine } from "../os/system.ts";
import { type Project, projectAt } from "../session/project.ts";
import { stampStore } from "../session/prune-stamp.ts";
import { latestRefusals } from "../session/refusals.ts";
import { pointsIn } from "../undo/history.ts";
import { snapshotDirectory } from "../undo/snapshot-store.ts";

/** A folder's name gives only a hash of its root. A session's start and its stops write the root down. */
export function knownProjects(machine: Machine): Project[] {
  const folder = `${machine.tlcHome}/state/projects`;
  const roots = listNames(folder).map((name) => `${folder}/${name}`).map((directory) =>
    attempt(() => stampStore(directory).read().root || pointsIn(snapshotDirectory(directory)).read().root)
  );
  const refused = attempt(() => latestRefusals(machine).map(({ root }) => root)) ?? [];
  return [...new Set([...roots, ...refused])].flatMap((root) => root ? projectAt(root, machine) : []);
}

export function undoPointsOf({ root, privateDir }: Project): UndoPoints {
  if (!kindOf(root)) return { ids: new Set(), obstacle: "The project's folder is gone." };
  const points = attempt(() => pointsIn(snapshotDirectory(privateDir)).read().points);
  if (!points) return { ids: new Set(), obstacle: "The undo points cannot be read." };
  return { ids: new Set(points.map(idOf)), undoneAt: points.find(({ reason }) => reason === "undo")?.at };
}
