import { excerpt } from "../../core/secrets/excerpt.ts";
import { describeCall, type ToolCall } from "../../core/session/event.ts";
import { WorkTree } from "../../platform/undo/work-tree.ts";
import type { AnyHook } from "../../core/session/session.ts";
import { captureTree, markTree } from "../steps/capture.ts";

export { beginTurn } from "../steps/begin-turn.ts";

/** If the user says yes to losing this work, `tlc undo` can still bring it back. */
export async function saveWork(hook: AnyHook, call: ToolCall): Promise<void> {
  if (!(await hook.config()).undo.enabled) return;
  const work = WorkTree.of(hook.project);
  const label = excerpt(describeCall(call), 120);
  await markTree(hook, work, await captureTree(hook, work), { reason: "work-loss", label });
}

export function presentTree(hook: AnyHook): Promise<string | undefined> {
  return captureTree(hook, WorkTree.of(hook.project));
}
