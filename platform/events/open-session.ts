// A session on this machine, with its live adapters.
import { dirname, resolve } from "../../core/lib/paths.ts";
import { divergenceNotices, waitingNotices } from "../../core/policy/notices.ts";
import type { Policy, PolicyPort } from "../../core/policy/policy.ts";
import { type HookEvent, pathsOf } from "../../core/session/event.ts";
import type { SessionPorts } from "../../core/session/ports.ts";
import { makeRow } from "../../core/session/record.ts";
import { sessionKey } from "../../core/session/session-key.ts";
import { Session } from "../../core/session/session.ts";
import type { WorkTreePort } from "../../core/undo/work-tree.ts";
import type { Provider } from "../../providers/shared/provider.ts";
import { modifiedAt, realPath, stamp } from "../os/files.ts";
import { headOf } from "../os/git.ts";
import { Store } from "../os/store.ts";
import { type Machine, now } from "../os/system.ts";
import type { SessionPolicy } from "../policy/held-policy.ts";
import { sessionPolicy } from "../policy/session-policy.ts";
import { appendRows, appendToSpool } from "../records/records.ts";
import { type Project, projectAt, sessionRoots } from "../session/project.ts";
import { worldFor } from "../session/world.ts";

/** What the other adapters are made from. */
export interface OpenSession<Event extends HookEvent = HookEvent> extends PolicyPort {
  session: Session<Event>;
  provider: Provider;
  project: Project;
  machine: Machine;
}

/** Where an event happened, and the ports that only read. */
export function locate(
  event: HookEvent,
  provider: Provider,
  machine: Machine,
): { cwd: string; project: Project; ports: Pick<SessionPorts, "world" | "now" | "head"> } {
  const opened = resolve("/", event.workspaces[0] ?? machine.home);
  const cwd = realPath(resolve(opened, event.cwd ?? "."));
  // With no working directory, the file that a call names says which of several workspaces it is in.
  const [path] = event.cwd === undefined && "call" in event ? pathsOf(event.call.action) : [];
  const focus = path && event.workspaces.length > 0 ? realPath(dirname(resolve(opened, path))) : cwd;
  const roots = sessionRoots(event.workspaces, focus, machine, sessionKey(provider.name, event.session));
  const ports = { world: worldFor(roots, machine), now: () => now().getTime(), head: () => headOf(roots[0]) };
  return { cwd, project: projectAt(roots[0], machine), ports };
}

export function openSession<Event extends HookEvent>(
  event: Event,
  provider: Provider,
  machine: Machine,
): OpenSession<Event> {
  const { cwd, project, ports } = locate(event, provider, machine);
  let loaded: SessionPolicy | undefined;
  const session: Session<Event> = new Session(event, provider, cwd, {
    ...ports,
    store: (name, empty) => new Store(`${project.privateDir}/${name}.json`, empty, (why) => session.fault(why)),
    stamp(name) {
      const path = `${project.privateDir}/${name}`;
      return { read: () => modifiedAt(path) ?? 0, set: (time) => stamp(path, time) };
    },
    append(drafts) {
      const [obs, diverged] = [loaded?.config.obs, loaded?.diverged && true];
      const rows = drafts.map((row) => makeRow({ ...row, attrs: { ...row.attrs, diverged } }, obs?.maxAttrChars));
      appendRows(project, rows, (why) => session.warn(why));
      if (obs?.globalSpool) appendToSpool(machine, project, "obs", rows);
    },
  });
  async function policy(): Promise<Policy> {
    if (loaded) return loaded;
    loaded = await sessionPolicy(session, project, machine);
    for (const notice of [...loaded.problems, ...waitingNotices(loaded), ...divergenceNotices(loaded.diverged)]) {
      session.warn(notice);
    }
    return loaded;
  }
  return { session, provider, project, machine, policy };
}

export function workTreePort({ project }: OpenSession): WorkTreePort {
  return { workTree: async () => (await import("../undo/git-work-tree.ts")).workTreeOf(project) };
}
