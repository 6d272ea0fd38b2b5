import type { Store } from "../os/store.ts";
import { buildId, now } from "../os/system.ts";
import { readSources } from "./config.ts";
import {
  decisionStamp,
  type HeldPolicy,
  heldPolicyStore,
  type SessionPolicy,
} from "./held-policy.ts";
import { heldPolicyFile } from "../session/project.ts";
import type { AnyHook } from "../../core/session/session.ts";

export function heldPolicyOf(hook: AnyHook): Store<HeldPolicy> {
  return heldPolicyStore(
    heldPolicyFile(hook.project, hook.key),
    (why) => hook.fault(why),
  );
}

/** The last policy that any session here compiled. */
export function latestPolicyOf(hook: AnyHook): Store<HeldPolicy> {
  return heldPolicyStore(`${hook.project.privateDir}/latest-policy.json`);
}

function isCurrent(
  { build, policy, sources, seen = sources, decided }: HeldPolicy,
  { project, machine }: AnyHook,
): boolean {
  return policy !== undefined && build === buildId() && decided === decisionStamp(machine) &&
    JSON.stringify(readSources(project, machine, policy.config)) === JSON.stringify(seen);
}

/** While the operator's files are as the session last saw them, this is one read and a comparison. */
export async function sessionPolicy(hook: AnyHook): Promise<SessionPolicy> {
  const store = heldPolicyOf(hook);
  const held = hook.attempt("read the session's policy", () => store.read());
  if (held?.since && isCurrent(held, hook)) return held.policy!;

  const since = now().getTime();
  const latest = held?.since === 0
    ? hook.attempt("read the last policy", () => latestPolicyOf(hook).read())
    : undefined;
  // Another repository may have taken this one's place, with the same files.
  if (latest && isCurrent(latest, hook) && String(latest.digests) === String(await trustOf(hook))) {
    const taken = { ...latest, since, seen: undefined };
    hook.attempt("save the session's policy", () => store.update((state) => Object.assign(state, taken)));
    return latest.policy!;
  }
  return (await import("./take-policy.ts")).takePolicy(hook, store, held);
}

/** Trust that cannot be read is none. */
export async function trustOf(hook: AnyHook): Promise<string[]> {
  const { trustedDigests } = await import("../../hooks/cold/trust.ts");
  return hook.attempt("read what you have trusted", () => trustedDigests(hook.project, hook.machine)) ?? [];
}
