import type { RailContext } from "../../core/rails/rail.ts";
import { headOf } from "../../platform/os/git.ts";
import { now } from "../../platform/os/system.ts";
import type { AnyHook } from "../../core/session/session.ts";

/** A hook, as rails see it. */
export async function railContext(hook: AnyHook): Promise<RailContext> {
  const { config, rules } = await hook.policy();
  const { root } = hook.project;
  return {
    config,
    rules,
    root,
    world: hook.world,
    now: now().getTime(),
    host: hook.provider.name,
    session: hook.key,
    turnStartedAt: () => hook.turn.read().startedAt,
    own: (name, empty) => hook.store(name, empty),
    shared: (name, empty) => hook.projectStore(name, empty),
    head: () => headOf(root),
    warn: (message) => hook.warn(message),
  };
}
