import type { Config } from "../config/schema.ts";
import { deliver } from "../context/deliver.ts";
import { offersFor } from "../context/gather.ts";
import { atOpening } from "../context/opening.ts";
import type { ContextPorts } from "../context/source.ts";
import type { PolicyPort } from "../policy/policy.ts";
import type { SessionAt } from "../session/session.ts";
import type { Reply } from "../session/verdict.ts";
import type { WorkTreePort } from "../undo/work-tree.ts";
import { beginTurn } from "./begin-turn.ts";

export interface SessionStartPorts extends PolicyPort, WorkTreePort, ContextPorts {
  /** In the background, if the indexer is installed. */
  startIndexing(config: Config["codeGraph"]): void;
}

export async function sessionStart(session: SessionAt<"session-start">, ports: SessionStartPorts): Promise<Reply> {
  const { source } = session.event;
  const { alwaysPrompts, contextOn } = session.host.capabilities;
  session.record("session.start", { source });
  const policy = await ports.policy();
  // A host that may fire no prompt hook may also fire this one late, after the turn has begun.
  if (!alwaysPrompts && session.attempt("read the turn's state", () => session.turn.read().startedAt) === 0) {
    await beginTurn(session, ports, policy, { undoable: false });
  }
  const context = await atOpening(session, ports, async (opens) => {
    const speaks = source === "new" ? opens : contextOn.includes("session-start");
    return speaks ? deliver(session, "session", await offersFor({ kind: source, session, ports, policy })) : undefined;
  });
  const { codeGraph } = policy.config;
  if (codeGraph.enabled) session.attempt("start the code-graph worker", () => ports.startIndexing(codeGraph));
  return { context };
}
