import type { WorkTree } from "../../platform/undo/work-tree.ts";
import type { AnyHook } from "../../core/session/session.ts";

/** Within the shortest time that a host gives a hook that takes snapshots. */
const CAPTURE_SECONDS = 20;

/** The id of the tree as it is now. Undefined without git, and after a fault that the user is told of. */
export function captureTree(hook: AnyHook, work: WorkTree | undefined): Promise<string | undefined> {
  return hook.attemptAsync("take a snapshot", () => work?.snapshots.capture({ seconds: CAPTURE_SECONDS }));
}

/** Makes a snapshot a point that `tlc undo` can go back to. */
export async function markTree(
  hook: AnyHook,
  work: WorkTree | undefined,
  tree: string | undefined,
  point: Parameters<WorkTree["snapshots"]["mark"]>[1],
): Promise<void> {
  if (!work || !tree || !(await hook.config()).undo.enabled) return;
  await hook.attemptAsync("keep a point to undo to", () => work.snapshots.mark(tree, point));
}
