import { shortHash } from "../../core/lib/text.ts";
import { nextTurn } from "../../core/session/turn.ts";
import { headOf } from "../../platform/os/git.ts";
import { now } from "../../platform/os/system.ts";
import { WorkTree } from "../../platform/undo/work-tree.ts";
import type { AnyHook, Hook } from "../../core/session/session.ts";
import { captureTree, markTree } from "./capture.ts";

/** Some hosts hand our follow-up back as a prompt. Taken for the user's, it would reset the loop cap for ever. */
export function isFromUser(hook: Hook<"prompt-submit">): boolean {
  const { automatic, prompt } = hook.event;
  return !automatic &&
    hook.attempt("read the turn's state", () => hook.turn.read().followUp) !== shortHash(prompt.trim());
}

/** Notes the tree as the turn finds it, and starts the turn's counts afresh. */
export async function beginTurn(hook: AnyHook, { undoable }: { undoable: boolean }): Promise<void> {
  const { config, checksTurns } = await hook.policy();
  const startedAt = now().getTime();
  const work = checksTurns || (undoable && config.undo.enabled) ? WorkTree.of(hook.project) : undefined;
  const tree = await captureTree(hook, work);
  const start = { startedAt, baseline: tree ?? "", head: (checksTurns && headOf(hook.project.root)) || "" };
  hook.attempt(
    "save the turn's state",
    () => hook.turn.update((turn) => Object.assign(turn, nextTurn(turn, start))),
  );
  if (undoable) await markTree(hook, work, tree, { reason: "prompt" });
}
