import { deliver } from "../core/context/deliver.ts";
import { offersFor } from "../core/context/gather.ts";
import { atOpening } from "../core/context/opening.ts";
import { defineHook, type Entry } from "./runner/run.ts";
import { startIndexWorker } from "./steps/code-graph.ts";

export const main: Entry = defineHook("session-start", async (hook) => {
  const { source } = hook.event;
  hook.record("session.start", { source });
  // A host that may fire no prompt hook may also fire this one late, after the turn has begun.
  if (
    !hook.provider.capabilities.alwaysPrompts &&
    hook.attempt("read the turn's state", () => hook.turn.read().startedAt) === 0
  ) {
    await (await import("./cold/snapshot.ts")).beginTurn(hook, { undoable: false });
  }
  const listens = hook.provider.capabilities.contextOn.includes("session-start");
  const context = await atOpening(
    hook,
    async (opens) =>
      (source === "new" ? opens : listens) ? deliver(hook, "session", await offersFor(hook, source)) : undefined,
  );
  await hook.attemptAsync("start the code-graph worker", () => startIndexWorker(hook));
  return { context };
});

if (import.meta.main) await main();
