import type { Session } from "../../core/session/session.ts";
import type { Store } from "../os/store.ts";
import { buildId, type Machine } from "../os/system.ts";
import { heldPolicyFile, type Project } from "../session/project.ts";
import { readSources } from "./config.ts";
import { decisionStamp, type HeldPolicy, heldPolicyStore, type SessionPolicy } from "./held-policy.ts";

export function heldPolicyOf(session: Session, project: Project): Store<HeldPolicy> {
  return heldPolicyStore(heldPolicyFile(project, session.key), (why) => session.fault(why));
}

/** While the operator's files are as the session last saw them, this is one read and a comparison. */
export async function sessionPolicy(session: Session, project: Project, machine: Machine): Promise<SessionPolicy> {
  const isCurrent = ({ build, policy, sources, seen = sources, decided }: HeldPolicy): boolean =>
    policy !== undefined && build === buildId() && decided === decisionStamp(machine) &&
    JSON.stringify(readSources(project, machine, policy.config)) === JSON.stringify(seen);
  const own = heldPolicyOf(session, project);
  const held = session.attempt("read the session's policy", () => own.read());
  if (held?.since && isCurrent(held)) return held.policy!;

  const [since, decided] = [session.now(), decisionStamp(machine)];
  const { trustedDigests } = await import("../policy/trust-store.ts");
  // Trust that cannot be read is none.
  const digests = session.attempt("read what you have trusted", () => trustedDigests(project, machine)) ?? [];
  const keep = (taken: HeldPolicy, stores: Store<HeldPolicy>[]): SessionPolicy => {
    // Where the state cannot even be read, that has been reported already.
    if (held) session.attempt("save the session's policy", () => stores.forEach((store) => store.write(taken)));
    return taken.policy!;
  };

  // The last policy that any session here compiled. Another repository may have taken this one's place since.
  const shared = heldPolicyStore(`${project.privateDir}/latest-policy.json`);
  const latest = held?.since === 0 ? session.attempt("read the last policy", () => shared.read()) : undefined;
  if (latest && isCurrent(latest) && String(latest.digests) === String(digests)) {
    return keep({ ...latest, since, seen: undefined }, [own]);
  }

  const { takePolicy } = await import("../policy/take-policy.ts");
  const taken = await takePolicy(session, project, machine, digests, held?.since ? held : undefined);
  const { problems, diverged } = taken.policy;
  // The approvals of a file that is not obeyed yet must still count later.
  const stamps = { since: diverged ? held!.since : since, decided, digests, build: buildId() };
  // A problem may be mended outside these files, so the next session looks for itself.
  return keep({ ...taken, ...stamps }, problems.length === 0 && !diverged ? [own, shared] : [own]);
}
