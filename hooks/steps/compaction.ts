import type { AnyHook } from "../../core/session/session.ts";

/** True once after each compaction, on a host that has no event of its own for what follows one. */
export function takeCompaction(hook: AnyHook): boolean {
  const { restartsAfterCompaction, contextOn } = hook.provider.capabilities;
  if (restartsAfterCompaction || !contextOn.includes(hook.event.kind)) return false;
  return hook.attempt(
    "read the session's state",
    () =>
      hook.session.read().compacted && hook.session.update((state) => {
        const { compacted } = state;
        state.compacted = false;
        return compacted;
      }),
  ) ?? false;
}
