// Going back to an undo point. It needs only the store, so it works after the repository itself is gone.
import { dirname, join } from "../../core/lib/paths.ts";
import { foldersOf } from "../../core/undo/names.ts";
import { chosen, type DiskListing, type Plan, planUndo } from "../../core/undo/plan.ts";
import type { Difference, Point } from "../../core/undo/snapshots.ts";
import { kindOf, makeDirectory, writeAtomic } from "../os/files.ts";
import type { Project } from "../session/project.ts";
import { Disk } from "./disk.ts";
import { addPoint, pointsIn } from "./history.ts";
import { differences, isWhole, NotStored, readTexts } from "./objects.ts";
import { restore } from "./restore.ts";
import { snapshotDirectory, SnapshotStore } from "./snapshot-store.ts";
import { capture } from "./upkeep.ts";

const SECONDS = 600;

export interface History {
  directory: string;
  root: string;
  /** Newest first. */
  points: Point[];
  /** Where a damaged store was set aside, if one was. */
  damaged: string | undefined;
}

export interface UndoResult extends Plan {
  point: Point;
  /** The snapshot of the tree as it was before; set only if the steps were carried out. */
  saved?: string;
  failures: string[];
}

export function historyOf(project: Project): History {
  const directory = snapshotDirectory(project.privateDir);
  const { root, points } = pointsIn(directory).read();
  return { directory, root, points, damaged: kindOf(`${directory}.damaged`) && `${directory}.damaged` };
}

function listingAt(root: string): DiskListing {
  const disk = new Disk(root);
  return {
    kind: (path) => disk.isFolder(path) ? "folder" : disk.info(path) && "other",
    names: (folder) => Array.from(Deno.readDirSync(join(root, folder)), ({ name }) => name),
  };
}

/** A file such as `.env` looks new once its ignore rule is gone. The snapshot's own rules tell the two apart. */
async function ignoredIn(store: SnapshotStore, tree: string, paths: readonly string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  const folders = [...new Set(paths.flatMap(foldersOf))];
  const rules = await readTexts(store, tree, [".gitignore", ...folders.map((folder) => `${folder}/.gitignore`)]);
  return await store.withScratch(async (scratch) => {
    makeDirectory(scratch);
    for (const [path, text] of rules) {
      makeDirectory(dirname(`${scratch}/${path}`));
      writeAtomic(`${scratch}/${path}`, text);
    }
    return new Set(await store.ignored(paths, scratch));
  });
}

async function planFor(store: SnapshotStore, tree: string, found: readonly Difference[]): Promise<Plan> {
  if (!await isWhole(store, tree)) throw new NotStored(tree);
  const newer = found.filter(({ to }) => to === undefined).map(({ path }) => path);
  return planUndo(found, await ignoredIn(store, tree, newer), listingAt(store.root));
}

/** Plans the way back to the first of `points` that differs from the present in `paths`, and takes it if `apply`. */
export function goBack(
  { directory, root }: History,
  { points, paths, apply }: { points: readonly Point[]; paths: readonly string[]; apply: boolean },
): Promise<UndoResult | undefined> {
  const store = new SnapshotStore(directory, root, SECONDS);
  return store.locked(async () => {
    const present = await capture(store, { verify: apply });
    for (const point of points) {
      const all = await differences(store, present, point.tree).catch((error) => {
        throw error instanceof NotStored ? new NotStored(point.tree) : error;
      });
      const found = chosen(all, paths);
      if (found.length === 0) continue;
      const plan = await planFor(store, point.tree, found);
      if (!apply || plan.steps.length === 0) return { ...plan, point, failures: [] };
      addPoint(directory, root, present, { reason: "undo" });
      return { ...plan, point, saved: present, failures: await restore(store, point.tree, plan.steps) };
    }
    return undefined;
  });
}
