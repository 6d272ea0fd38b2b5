import { deliver } from "../core/context/deliver.ts";
import { offersFor } from "../core/context/gather.ts";
import { atOpening } from "../core/context/opening.ts";
import type { Offer } from "../core/context/source.ts";
import type { Hook } from "../core/session/session.ts";
import { defineHook, type Entry } from "./runner/run.ts";
import { beginTurn, isFromUser } from "./steps/begin-turn.ts";
import { takeCompaction } from "./steps/compaction.ts";
import { pinConstraints } from "../core/context/constraints/pin.ts";

async function contextFor(hook: Hook<"prompt-submit">, fromUser: boolean, opens: boolean): Promise<string | undefined> {
  const restored = opens || takeCompaction(hook) ? await offersFor(hook, opens ? "new" : "compact") : undefined;
  const prompted = fromUser ? await offersFor(hook, "prompt", hook.event.prompt) : [];
  const isNews = ({ text }: Offer): boolean => !restored?.some((offer) => offer.text === text);
  return deliver(hook, restored ? "session" : "prompt", [...restored ?? [], ...prompted.filter(isNews)]);
}

export const main: Entry = defineHook("prompt-submit", async (hook) => {
  const fromUser = isFromUser(hook);
  hook.record("prompt.submit", { automatic: !fromUser });
  if (fromUser) {
    await beginTurn(hook, { undoable: true });
    await hook.attemptAsync("pin your constraints", () => pinConstraints(hook, hook.event.prompt));
  }
  const postponed = hook.attempt(
    "read the session's state",
    () => hook.session.read().postponed.length > 0 ? hook.session.update((state) => state.postponed.splice(0)) : [],
  );
  const isFirst = fromUser && hook.attempt("read the turn's state", () => hook.turn.read().number) === 1;
  const speak = (opens: boolean): Promise<string | undefined> => contextFor(hook, fromUser, opens);
  return { notice: postponed?.join("\n"), context: await (isFirst ? atOpening(hook, speak) : speak(false)) };
});

if (import.meta.main) await main();
