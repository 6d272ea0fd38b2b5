// Retention, at most once an hour and never on a tool call.
import { counted } from "../../core/lib/text.ts";
import { settleOwnCache } from "../os/deno-cache.ts";
import { MAX_SIGNAL_MEGABYTES, prune, pruneAbandoned } from "./retention.ts";
import type { AnyHook } from "../../core/session/session.ts";

export async function keepUp(hook: AnyHook): Promise<void> {
  const { project, machine } = hook;
  await hook.attemptAsync("prune old records", async () => {
    const { unexported } = await prune(project, machine, await hook.policy(), false);
    if (unexported > 0) {
      hook.fault(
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
