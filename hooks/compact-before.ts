import { sha256 } from "../core/lib/text.ts";
import { defineHook, type Entry } from "./runner/run.ts";
import { survivingConstraints } from "../core/context/constraints/pin.ts";

export const main: Entry = defineHook("compact-before", async (hook) => {
  const { trigger, summary } = hook.event;
  if (summary === undefined) {
    hook.record("compact", { trigger });
    if (!hook.provider.capabilities.restartsAfterCompaction) hook.session.update((state) => state.compacted = true);
  } else {
    const { pinned, survived } = survivingConstraints(hook, summary);
    const digest = (await sha256(summary)).slice(0, 12);
    hook.record("compact.summary", {
      trigger,
      length: summary.length,
      digest,
      constraints: pinned,
      constraints_survived: survived,
    });
  }
  return {};
});

if (import.meta.main) await main();
