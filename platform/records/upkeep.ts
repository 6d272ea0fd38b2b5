// Retention, at most once an hour and never on a tool call.
import { counted } from "../../core/lib/text.ts";
import type { Policy } from "../../core/policy/policy.ts";
import type { Session } from "../../core/session/session.ts";
import { settleOwnCache } from "../os/deno-cache.ts";
import type { Machine } from "../os/system.ts";
import type { Project } from "../session/project.ts";
import { MAX_SIGNAL_MEGABYTES, prune, pruneAbandoned } from "./retention.ts";

export async function keepUp(session: Session, project: Project, machine: Machine, policy: Policy): Promise<void> {
  await session.attemptAsync("prune old records", async () => {
    const { unexported } = await prune(project, machine, policy, false);
    if (unexported > 0) {
      session.fault(
        `the record passed ${MAX_SIGNAL_MEGABYTES} MB and lost ${
          counted(unexported, "row")
        } that no export had sent. ` +
          "Run `tlc obs export` to see why",
      );
    }
    await pruneAbandoned(machine);
  });
  // If this fails, hooks are only slower.
  await settleOwnCache().catch(() => {});
}
