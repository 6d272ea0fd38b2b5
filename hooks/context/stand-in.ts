import type { HandlerName } from "../../core/session/event.ts";
import { kindOf } from "../../platform/os/files.ts";
import { DraftStore, type Store } from "../../platform/os/store.ts";
import type { Machine } from "../../platform/os/system.ts";
import type { SessionPolicy } from "../../platform/policy/held-policy.ts";
import { loadPolicy } from "../../platform/policy/policy.ts";
import type { Project } from "../../platform/session/project.ts";
import { PROVIDERS } from "../../providers/registry.ts";
import type { Provider } from "../../providers/shared/provider.ts";
import { type AnyHook, Hook } from "../../core/session/session.ts";
import { gather, writeRulesFiles } from "../../core/context/gather.ts";

/** A session for a command that needs to see what one would get. It takes the policy as it is, and stores nothing. */
export class StandIn<Kind extends HandlerName> extends Hook<Kind> {
  private readonly drafts = new Map<string, unknown>();

  override policy(): Promise<SessionPolicy> {
    return Promise.resolve(this.loadedPolicy ??= loadPolicy(this.project, this.machine));
  }

  override projectStore<Document extends object>(name: string, empty: () => Document): Store<Document> {
    if (!this.drafts.has(name)) this.drafts.set(name, new DraftStore(super.projectStore(name, empty).path, empty));
    return this.drafts.get(name) as Store<Document>;
  }
}

export function standInSession(provider: Provider, { root }: Project, machine: Machine): AnyHook {
  const origin = { session: crypto.randomUUID(), cwd: root, workspaces: [root] };
  return new StandIn<"session-start">({ kind: "session-start", source: "new", ...origin }, provider, machine);
}

/** A host reads its rules files before any hook runs, so a change is written at once. Returns what to tell the user. */
export async function syncRulesFiles(project: Project, machine: Machine): Promise<string[]> {
  const told: string[] = [];
  for (const provider of PROVIDERS.filter((each) => each.rulesFile && kindOf(each.configDir(machine)))) {
    const hook = standInSession(provider, project, machine);
    writeRulesFiles(hook, (await gather(hook, "new")).map(({ name, text, file }) => ({ name, text, file })));
    told.push(...hook.takeWarnings(false));
  }
  return [...new Set(told)];
}
