import { CONSTRAINTS, nonePinned } from "../context/constraints/constraint.ts";
import { survivors } from "../context/constraints/restate.ts";
import { sha256 } from "../lib/text.ts";
import type { SessionAt } from "../session/session.ts";
import type { Reply } from "../session/verdict.ts";

export async function compactBefore(session: SessionAt<"compact-before">): Promise<Reply> {
  const { trigger, summary } = session.event;
  if (summary === undefined) {
    session.record("compact", { trigger });
    if (!session.host.capabilities.restartsAfterCompaction) session.state.update((state) => state.compacted = true);
    return {};
  }
  const { constraints } = session.own(CONSTRAINTS, nonePinned).read();
  session.record("compact.summary", {
    trigger,
    length: summary.length,
    digest: (await sha256(summary)).slice(0, 12),
    constraints: constraints.length,
    constraints_survived: survivors(constraints, summary).length,
  });
  return {};
}
