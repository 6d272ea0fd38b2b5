// A capture with the care around it: retries, repair of a damaged store, and pruning.
import { isPruneDue } from "../../core/undo/retention.ts";
import { lstat, remove } from "../os/files.ts";
import { GitFailure } from "../os/git.ts";
import { refresh } from "./capture.ts";
import { keepRecent, noteSeen } from "./history.ts";
import { repayLoan, takeLoan } from "./loan.ts";
import { isWhole } from "./objects.ts";
import { isCollecting, prune, removeEmptyObjects } from "./prune.ts";
import { OutOfTime } from "./run-git.ts";
import { isOtherWorktree } from "./scan.ts";
import type { SnapshotStore } from "./snapshot-store.ts";
import { emptyState, saveState, type State, stateIn } from "./state.ts";
import { joinRepository, removeUnwanted, setAside } from "./stores.ts";

const ATTEMPTS = 4;
/** Time for a collection to announce itself. */
const COLLECTION_START_MS = 5000;

/** Other failures, such as a full disk or a file that changed while it was read, are no reason to give up history. */
const DAMAGE =
  /^(error|fatal): .*?(index file|index uses|bad signature|is corrupt|invalid object|not a git repository|bad config|inflate:|\/[\da-f]{38} is empty|packed-refs)/m;

class Damaged extends Error {
  constructor() {
    super("the store of snapshots is damaged, and could not be rebuilt");
  }
}

/** Without an index every file is read again, which also writes back any object that was lost. */
function startOver(store: SnapshotStore, state: State): State {
  if (state.tree !== "") keepRecent(store, state.tree);
  const fresh = {
    ...emptyState(store.root),
    growth: state.growth,
    forced: state.root === store.root ? state.forced : [],
  };
  saveState(store, fresh);
  for (const name of ["index", "packed-refs", "borrowed"]) remove(store.path(name), { recursive: true });
  removeEmptyObjects(store);
  return fresh;
}

async function captureOnce(store: SnapshotStore, verify: boolean): Promise<string> {
  joinRepository(store);
  let state = stateIn(store.directory).read();
  const isNew = state.root === "";
  const lostIndex = (state.tree !== "" || state.watched.length > 0) && lstat(store.path("index")) === undefined;
  const holdsWorktree = state.nested.some((folder) => isOtherWorktree(store.root, folder));
  if (state.root !== store.root || lostIndex || holdsWorktree) state = startOver(store, state);
  const before = JSON.stringify(state);
  const started = Date.now();
  if (isNew) await takeLoan(store, state);
  await refresh(store, state);
  if (!await repayLoan(store, state.tree)) throw new Damaged();
  noteSeen(store, state.tree, started);

  // A collection can remove an old object just as a capture comes to need it again.
  const collected = state.unchecked && !isCollecting(store) && Date.now() - state.growth.prunedAt > COLLECTION_START_MS;
  if ((verify || collected || state.doubted) && !await isWhole(store, state.tree)) throw new Damaged();
  if (collected) state.unchecked = false;
  state.doubted = false;

  const due = isPruneDue(state.growth, Date.now());
  if (due) Object.assign(state, { growth: emptyState().growth, unchecked: true });
  if (JSON.stringify(state) !== before) saveState(store, state);
  if (due) {
    await prune(store).catch((error) => {
      if (!(error instanceof OutOfTime)) throw error;
    });
  } else if (isNew) {
    // Stores that are used for less than a day never prune.
    removeUnwanted(store);
  }
  return state.tree;
}

/** A snapshot could not be read. In case that was damage, the next capture checks its objects. */
export function markForCheck(directory: string): void {
  if (lstat(directory)) stateIn(directory).update((state) => state.doubted = true);
}

/** The caller holds the lock. `verify` makes sure that every object of the snapshot exists. */
export async function capture(store: SnapshotStore, { verify = false } = {}): Promise<string> {
  for (let attempts = 1, repairs = 0;; attempts++) {
    try {
      return await captureOnce(store, verify || repairs > 0);
    } catch (error) {
      if (attempts === ATTEMPTS || !(error instanceof GitFailure || error instanceof Damaged)) throw error;
      if (error instanceof GitFailure && !DAMAGE.test(error.stderr)) continue;
      if (repairs++ === 0) startOver(store, stateIn(store.directory).read());
      else setAside(store);
    }
  }
}
