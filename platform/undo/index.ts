// Snapshots of the work tree. They tell what a turn changed, key the gates' verdicts, and are what undo goes back to.
import { isWithin } from "../../core/lib/paths.ts";
import type { Snapshots } from "../../core/undo/snapshots.ts";
import { git, isIgnored } from "../os/git.ts";
import { thisMachine } from "../os/system.ts";
import type { Project } from "../session/project.ts";
import { graft } from "./graft.ts";
import { addPoint, pinnedIn } from "./history.ts";
import { addHoldingPoint } from "./hold.ts";
import { differences, readTexts } from "./objects.ts";
import { snapshotDirectory, SnapshotStore } from "./snapshot-store.ts";
import { capture, markForCheck } from "./upkeep.ts";

const DEFAULT_SECONDS = 20;

/** Undefined outside a git work tree, or in a folder that it ignores. A home that is a repository, as with dotfiles, does not count as one. */
export function snapshotsOf(project: Project): Snapshots | undefined {
  const root = git.rootOf(project.root);
  if (root === undefined || isWithin(root, thisMachine().home)) return undefined;
  if (root !== project.root && isIgnored(project.root)) return undefined;
  const directory = snapshotDirectory(project.privateDir);
  const open = (seconds = DEFAULT_SECONDS): SnapshotStore => new SnapshotStore(directory, root, seconds);
  return {
    root,
    capture({ seconds } = {}) {
      const store = open(seconds);
      return store.locked(() => capture(store));
    },
    async changes(from, to) {
      const found = await differences(open(), from, to).catch((error) => {
        markForCheck(directory);
        throw error;
      });
      return found.map(({ path, from, to }) => ({ path, status: !from ? "added" : !to ? "deleted" : "modified" }));
    },
    read: (tree, paths) => readTexts(open(), tree, paths),
    graft: (tree, paths, source) => graft(open(), tree, paths, source),
    pin: (trees) => void pinnedIn(directory).update((stored) => stored.trees = [...trees]),
    mark: (tree, point) => Promise.try(() => addPoint(directory, root, { ...point, tree })),
    hold: (tree, point, paths) => addHoldingPoint(open(), tree, point, paths),
  };
}
