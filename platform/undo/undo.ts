// Going back to an undo point. It needs only the store, so it works after the repository itself is gone.
import { isAbsolute, join, relative } from "../../core/lib/paths.ts";
import { emptyWriteLog, type Write } from "../../core/session/writes.ts";
import { authorship } from "../../core/undo/authors.ts";
import { type DiskListing, type Plan, planUndo, type Skip, type Step } from "../../core/undo/plan.ts";
import { type Held, idOf, type Point } from "../../core/undo/snapshots.ts";
import { kindOf } from "../os/files.ts";
import { Store } from "../os/store.ts";
import type { Project } from "../session/project.ts";
import { type Comparison, Present } from "./compare.ts";
import { Disk } from "./disk.ts";
import { addPoint, pointsIn } from "./history.ts";
import { storeFiles } from "./hold.ts";
import { readModes } from "./modes.ts";
import { isWhole, NotStored, writeTree } from "./objects.ts";
import { patchOf } from "./patch.ts";
import { restore } from "./restore.ts";
import { snapshotDirectory, SnapshotStore } from "./snapshot-store.ts";
import { spared } from "./spared.ts";
import { capture } from "./upkeep.ts";

const SECONDS = 600;

export interface History {
  directory: string;
  root: string;
  /** Newest first. */
  points: Point[];
  writes: Write[];
  /** Where a damaged store was set aside, if one was. */
  damaged: string | undefined;
}

export interface ShownStep extends Step {
  /** The point holds it beside its snapshot. */
  held: boolean;
  /** Whether the point's agent was seen to write it. Undefined for a point that no agent made. */
  byAgent: boolean | undefined;
}

/** Paths start at the top of the work tree, or are absolute outside it. */
export interface UndoResult {
  point: Point;
  steps: ShownStep[];
  skipped: Skip[];
  /** What the steps do, as a patch, if that was asked for. */
  patch?: string;
  /** The id of the point for how things were before; set only if the steps were carried out. */
  saved?: string;
  failures: string[];
}

export interface Request {
  points: readonly Point[];
  /** Absolute. */
  paths: readonly string[];
  apply: boolean;
  diff: boolean;
}

export function historyOf(project: Project): History {
  const directory = snapshotDirectory(project.privateDir);
  const { root, points } = pointsIn(directory).read();
  const { writes } = new Store(`${project.privateDir}/writes.json`, emptyWriteLog).read();
  return { directory, root, points, writes, damaged: kindOf(`${directory}.damaged`) && `${directory}.damaged` };
}

function listingAt(root: string): DiskListing {
  const disk = new Disk(root);
  return {
    kind: (path) => disk.isFolder(path) ? "folder" : disk.info(path) && "other",
    names: (folder) => Array.from(Deno.readDirSync(join(root, folder)), ({ name }) => name),
  };
}

function atPresent<Value>(
  { directory, root, points, writes }: History,
  verify: boolean,
  action: (store: SnapshotStore, present: Present) => Promise<Value>,
): Promise<Value> {
  const store = new SnapshotStore(directory, root, SECONDS);
  return store.locked(async () => action(store, new Present(store, await capture(store, { verify }), points, writes)));
}

function heldNamer({ root, outer }: SnapshotStore): (path: string) => string {
  return (path) => relative(root, join(outer.root, path));
}

/** For each point, the files that differ now. Undefined for one that is no longer stored. */
export function changedSince(history: History): Promise<(string[] | undefined)[]> {
  return atPresent(history, false, async (store, present) => {
    const name = heldNamer(store);
    const changed: (string[] | undefined)[] = [];
    for (const point of history.points) {
      const found = await present.compare(point, []).catch((error) => {
        if (!(error instanceof NotStored)) throw error;
      });
      changed.push(
        found ? [...found.inTree.map(({ path }) => path), ...found.beside.map(({ path }) => name(path))] : undefined,
      );
    }
    return changed;
  });
}

/** Saves the present as a point, and then changes the files. */
async function carryOut(
  store: SnapshotStore,
  present: string,
  point: Point,
  { wanted, modes }: Comparison,
  [inTree, beside]: [Plan, Plan],
): Promise<Pick<UndoResult, "saved" | "failures">> {
  const { directory, root, outer } = store;
  let held: Held | undefined;
  if (beside.steps.length > 0) {
    const touched = new Set(beside.steps.map(({ path }) => path));
    const written = await writeTree(outer, wanted.filter(({ path }) => touched.has(path)));
    held = { ...await storeFiles(outer, beside.steps.filter(({ from }) => from).map(({ path }) => path)), written };
  }
  addPoint(directory, root, { reason: "undo", tree: present, held });
  const failures = await restore(store, point.tree, inTree.steps, readModes(directory, point.modes));
  if (held?.written) failures.push(...await restore(outer, held.written, beside.steps, modes));
  return { saved: idOf({ tree: present, held }), failures };
}

/** Plans the way back to the first of `points` that differs from the present in `paths`, and takes it if `apply`. */
export function goBack(history: History, { points, paths, apply, diff }: Request): Promise<UndoResult | undefined> {
  return atPresent(history, apply, async (store, present) => {
    for (const point of points) {
      const found = await present.compare(point, paths);
      if (found.inTree.length + found.beside.length === 0) continue;
      for (const tree of [point.tree, ...point.held ? [point.held.tree] : []]) {
        if (!await isWhole(store, tree)) throw new NotStored(idOf(point));
      }
      const newer = found.inTree.filter(({ to }) => to === undefined).map(({ path }) => path);
      const inTree = planUndo(found.inTree, await spared(store, present.tree, point, newer), listingAt(store.root));
      const beside = planUndo(found.beside, new Map(), listingAt(store.outer.root));

      const [name, isAgents] = [heldNamer(store), authorship(history.writes, point, history.points)];
      const steps = [
        ...inTree.steps.map((step) => ({ ...step, held: false })),
        ...beside.steps.map((step) => ({ ...step, path: name(step.path), held: true })),
      ].map((step) => ({
        ...step,
        byAgent: isAgents?.(isAbsolute(step.path) ? step.path : join(store.root, step.path)),
      }));
      const skipped = [...inTree.skipped, ...beside.skipped.map((skip) => ({ ...skip, path: name(skip.path) }))];
      const patch = diff ? await patchOf(store, present.tree, point.tree, steps) : undefined;
      const done = apply && steps.length > 0 && await carryOut(store, present.tree, point, found, [inTree, beside]);
      return { point, steps, skipped, patch, failures: [], ...done };
    }
    return undefined;
  });
}
