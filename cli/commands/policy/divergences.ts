// The policy files that have changed under a running session.
import { flatten } from "../../../core/config/keys.ts";
import type { Source } from "../../../core/config/source.ts";
import { divergedFiles } from "../../../core/policy/integrity.ts";
import { compilePolicy } from "../../../core/policy/policy.ts";
import { excerpt } from "../../../core/secrets/excerpt.ts";
import { listNames, modifiedAt } from "../../../platform/os/files.ts";
import type { Machine } from "../../../platform/os/system.ts";
import { approvalsSince } from "../../../platform/policy/approvals.ts";
import { readSources } from "../../../platform/policy/config.ts";
import { heldPolicyStore } from "../../../platform/policy/held-policy.ts";
import { policyFrom } from "../../../platform/policy/policy.ts";
import { HELD_POLICY_SUFFIX, type Project } from "../../../platform/session/project.ts";

export interface Divergence {
  path: string;
  kind: Source["kind"];
  /** What a session would obey differently, a line each. */
  changes: string[];
  /** The digests of the requests that the change brings. */
  asks: string[];
}

function valuesIn(source: Source | undefined): Map<string, string> {
  const { config } = compilePolicy(source ? [source] : []);
  return new Map(flatten(config).map(([key, value]) => [key, JSON.stringify(value)]));
}

function describe(path: string, held: Source[], present: Source[], project: Project, machine: Machine): Divergence {
  const [before, after] = [held, present].map((sources) => sources.find(({ name }) => name === path));
  const { kind } = (before ?? after)!;
  const requestsOf = (sources: Source[]): string[] =>
    policyFrom(sources, project, machine).waiting.map(({ digest }) => digest);
  const without = requestsOf(present.flatMap((source) => source === after ? before ?? [] : source));
  const asks = requestsOf(present).filter((digest) => !without.includes(digest));
  if (kind !== "config") return { path, kind, asks, changes: [!before ? "added" : !after ? "removed" : "edited"] };
  const [was, is] = [valuesIn(before), valuesIn(after)];
  const changes = [...new Set([...was.keys(), ...is.keys()])].filter((key) => was.get(key) !== is.get(key))
    .map((key) => excerpt(`${key}: ${was.get(key) ?? "unset"} -> ${is.get(key) ?? "unset"}`, 300));
  return { path, kind, asks, changes };
}

/** Of the sessions that have not ended. Where several hold one file, the newest says what changed. */
export async function divergences(project: Project, machine: Machine): Promise<Divergence[]> {
  const folder = `${project.privateDir}/sessions`;
  const paths = listNames(folder).filter((name) => name.endsWith(HELD_POLICY_SUFFIX)).map((name) => `${folder}/${name}`)
    .sort((a, b) => (modifiedAt(a) ?? 0) - (modifiedAt(b) ?? 0));
  const found = new Map<string, Divergence>();
  for (const { since, sources } of paths.map((path) => heldPolicyStore(path).read()).filter(({ since }) => since > 0)) {
    const present = readSources(project, machine, policyFrom(sources, project, machine).config);
    for (const path of await divergedFiles(sources, present, approvalsSince(machine, since))) {
      found.set(path, describe(path, sources, present, project, machine));
    }
  }
  return [...found.values()];
}
