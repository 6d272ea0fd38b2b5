// A session's opening text comes from its start hook or, on some hosts, from its first prompt's.
import type { Session } from "../session/session.ts";
import type { ContextPorts } from "./source.ts";

/** Past this, saying something twice is better than saying nothing. */
const WAIT_MS = 5000;

/**
 * Runs `speak` for the start hook or the first prompt's, and tells it whether it is the one to open the session.
 * Where the two run at once they take turns, so that the second knows what the first has said.
 */
export async function atOpening<Value>(
  session: Session,
  ports: ContextPorts,
  speak: (opens: boolean) => Promise<Value>,
): Promise<Value> {
  const { contextOn, startsLate } = session.host.capabilities;
  if (!startsLate) return speak(contextOn.includes("session-start") === (session.event.kind === "session-start"));
  const store = session.own("opening", () => ({ opened: false }));
  const lock = await session.attemptAsync(
    "wait for the session's start",
    () => ports.lock(`sessions/${session.key}.opening.turn`, WAIT_MS),
  );
  try {
    const opens = session.attempt("read the session's state", () => !store.read().opened) ?? true;
    const said = await speak(opens);
    session.attempt("save the session's state", () => store.update((state) => state.opened = true));
    return said;
  } finally {
    lock?.close();
  }
}
