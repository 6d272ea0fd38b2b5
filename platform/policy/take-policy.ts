// A session's first look at the operator's files, and every look after they have changed.
import type { Source } from "../../core/config/source.ts";
import { obeyedSources } from "../../core/policy/integrity.ts";
import type { Policy } from "../../core/policy/policy.ts";
import type { Store } from "../os/store.ts";
import { buildId, now } from "../os/system.ts";
import { approvalsSince } from "./approvals.ts";
import { readSources, switchesFile } from "./config.ts";
import { decisionStamp, type HeldPolicy, type SessionPolicy } from "./held-policy.ts";
import { policyFrom } from "./policy.ts";
import { isProjectFile } from "../session/project-files.ts";
import type { AnyHook } from "../../core/session/session.ts";
import { latestPolicyOf, trustOf } from "./session-policy.ts";

export async function takePolicy(hook: AnyHook, store: Store<HeldPolicy>, held?: HeldPolicy): Promise<SessionPolicy> {
  const { project, machine } = hook;
  const [since, decided] = [now().getTime(), decisionStamp(machine)];
  const digests = await trustOf(hook);
  const compile = (sources: readonly Source[]): Policy => policyFrom(sources, project, machine, digests);
  const approvals = held?.since
    ? hook.attempt("read the accepted changes", () => approvalsSince(machine, held.since)) ?? []
    : [];
  const { sources, diverged } = await obeyedSources(held?.since ? held.sources : undefined, approvals, {
    read: (config) => readSources(project, machine, config),
    configOf: (layers) => compile(layers).config,
    layerOf: (file) => file === switchesFile(project, machine) ? 2 : isProjectFile(file) ? 1 : 0,
  });
  const policy: SessionPolicy = { ...compile(sources), diverged: diverged.length > 0 ? diverged : undefined };
  const taken = {
    // The approvals of a file that is not obeyed yet must still count later.
    since: policy.diverged ? held!.since : since,
    sources,
    seen: policy.diverged && readSources(project, machine, policy.config),
    digests,
    decided,
    build: buildId(),
    policy,
  };
  // A problem may be mended outside these files, so the next session looks for itself.
  const stores = policy.problems.length === 0 && !policy.diverged ? [store, latestPolicyOf(hook)] : [store];
  const keep = (state: HeldPolicy): HeldPolicy => Object.assign(state, taken);
  // Where the state cannot even be read, that has been reported already.
  if (held) hook.attempt("save the session's policy", () => stores.forEach((each) => each.update(keep)));
  return policy;
}
