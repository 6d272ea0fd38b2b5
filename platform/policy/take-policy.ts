// A session's first look at the operator's files, and every look after they have changed.
import type { Source } from "../../core/config/source.ts";
import { obeyedSources } from "../../core/policy/integrity.ts";
import type { Policy } from "../../core/policy/policy.ts";
import type { Session } from "../../core/session/session.ts";
import type { Machine } from "../os/system.ts";
import { isProjectFile } from "../session/project-files.ts";
import type { Project } from "../session/project.ts";
import { approvalsSince } from "./approvals.ts";
import { readSources, switchesFile } from "./config.ts";
import type { HeldPolicy, SessionPolicy } from "./held-policy.ts";
import { policyFrom } from "./policy.ts";

export async function takePolicy(
  session: Session,
  project: Project,
  machine: Machine,
  digests: readonly string[],
  held: HeldPolicy | undefined,
): Promise<Pick<HeldPolicy, "sources" | "seen"> & { policy: SessionPolicy }> {
  const compile = (sources: readonly Source[]): Policy => policyFrom(sources, project, machine, digests);
  const approvals = held && session.attempt("read the accepted changes", () => approvalsSince(machine, held.since));
  const { sources, diverged } = await obeyedSources(held?.sources, approvals ?? [], {
    read: (config) => readSources(project, machine, config),
    configOf: (layers) => compile(layers).config,
    layerOf: (file) => file === switchesFile(project, machine) ? 2 : isProjectFile(file) ? 1 : 0,
  });
  const policy = compile(sources);
  if (diverged.length === 0) return { sources, seen: undefined, policy };
  const task = policy.task && { ...policy.task, diverged: diverged.includes(policy.task.file) };
  return { sources, seen: readSources(project, machine, policy.config), policy: { ...policy, task, diverged } };
}
