import { deliver } from "../../core/context/deliver.ts";
import { offersFor } from "../../core/context/gather.ts";
import { contextPorts } from "./context-ports.ts";
import type { OpenSession } from "./open-session.ts";

export async function restoreContext(open: OpenSession): Promise<string | undefined> {
  const { session } = open;
  return deliver(
    session,
    "session",
    await offersFor({ kind: "compact", session, ports: contextPorts(open), policy: await open.policy() }),
  );
}
