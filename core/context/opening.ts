// A session's opening text comes from its start hook or, on some hosts, from its first prompt's.
import { takeLock } from "../../platform/os/locks.ts";
import type { AnyHook } from "../session/session.ts";

/** Past this, saying something twice is better than saying nothing. */
const WAIT_MS = 5000;

/**
 * Runs `speak` for the start hook or the first prompt's, and tells it whether it is the one to open the session.
 * Where the two run at once they take turns, so that the second knows what the first has said.
 */
export async function atOpening<Value>(hook: AnyHook, speak: (opens: boolean) => Promise<Value>): Promise<Value> {
  const { contextOn, startsLate } = hook.provider.capabilities;
  if (!startsLate) return speak(contextOn.includes("session-start") === (hook.event.kind === "session-start"));
  const store = hook.store("opening", () => ({ opened: false }));
  const lock = await hook.attemptAsync(
    "wait for the session's start",
    () => takeLock(`${store.path}.turn.lock`, WAIT_MS),
  );
  try {
    const opens = hook.attempt("read the session's state", () => !store.read().opened) ?? true;
    const said = await speak(opens);
    hook.attempt("save the session's state", () => store.update((state) => state.opened = true));
    return said;
  } finally {
    lock?.close();
  }
}
