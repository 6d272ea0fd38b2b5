// The tree on which each of the agent's running checks began.
import { shortHash } from "../../lib/text.ts";
import { describeCall, type ToolCall } from "../../session/event.ts";
import type { StateStore } from "../../session/ports.ts";
import type { Session } from "../../session/session.ts";

const MAX_STARTS = 10;

interface CheckStart {
  call: string;
  tree: string;
  at: number;
}

function startsOf(session: Session): StateStore<{ starts: CheckStart[] }> {
  return session.own("check-starts", () => ({ starts: [] as CheckStart[] }));
}

export function keepCheckStart(session: Session, call: ToolCall, tree: string): void {
  const start = { call: shortHash(describeCall(call)), tree, at: session.now() };
  startsOf(session).update((log) =>
    log.starts = [...log.starts.filter((other) => other.call !== start.call), start].slice(-MAX_STARTS)
  );
}

/** Each start is used once. */
export function takeCheckStart(session: Session, call: ToolCall): CheckStart | undefined {
  const isIt = (start: CheckStart): boolean => start.call === shortHash(describeCall(call));
  const found = startsOf(session).read().starts.find(isIt);
  if (found) startsOf(session).update((log) => log.starts = log.starts.filter((start) => !isIt(start)));
  return found;
}
