// A session on this machine, with its live adapters.
import { knownSecrets } from "../../core/events/masking/known.ts";
import { attempt } from "../../core/lib/attempt.ts";
import { dirname, resolve } from "../../core/lib/paths.ts";
import { divergenceNotices, waitingNotices } from "../../core/policy/notices.ts";
import type { Policy, PolicyPort } from "../../core/policy/policy.ts";
import { mask } from "../../core/secrets/mask.ts";
import type { KnownSecret } from "../../core/secrets/values.ts";
import { type HookEvent, pathsOf } from "../../core/session/event.ts";
import type { SessionPorts } from "../../core/session/ports.ts";
import { makeRow } from "../../core/session/record.ts";
import { sessionKey } from "../../core/session/session-key.ts";
import { Session } from "../../core/session/session.ts";
import { inMainCheckout } from "../../core/session/worktrees.ts";
import type { WorkTreePort } from "../../core/undo/work-tree.ts";
import type { Provider } from "../../providers/shared/provider.ts";
import { modifiedAt, realPath, stamp } from "../os/files.ts";
import { git, headOf } from "../os/git.ts";
import { hostEnvironment } from "../os/host-environment.ts";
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

/** Where an event happened: its working directory, and the session's roots with the project's first. */
export function locate(
  event: HookEvent,
  provider: Provider,
  machine: Machine,
): { cwd: string; roots: [string, ...string[]] } {
  const opened = resolve("/", event.workspaces[0] ?? machine.home);
  const cwd = realPath(resolve(opened, event.cwd ?? "."));
  // With no working directory, the file that a call names says which of several workspaces it is in.
  const [path] = event.cwd === undefined && "call" in event ? pathsOf(event.call.action) : [];
  const focus = path && event.workspaces.length > 0 ? realPath(dirname(resolve(opened, path))) : cwd;
  return { cwd, roots: sessionRoots(event.workspaces, focus, machine, sessionKey(provider.name, event.session)) };
}

/** How a session keeps things, by their paths. */
export type Storage = Pick<SessionPorts, "store" | "stamp" | "append" | "hideKnown">;

export function sessionPorts(roots: readonly [string, ...string[]], machine: Machine, storage: Storage): SessionPorts {
  const [root] = roots;
  const { privateDir } = projectAt(root, machine);
  return {
    world: worldFor(roots, machine),
    now: () => now().getTime(),
    head: () => headOf(root),
    store: (name, empty) => storage.store(`${privateDir}/${name}.json`, empty),
    repositoryStore: (name, empty) =>
      storage.store(`${projectAt(inMainCheckout(root, git), machine).privateDir}/${name}.json`, empty),
    stamp: (name) => storage.stamp(`${privateDir}/${name}`),
    append: storage.append,
    hideKnown: storage.hideKnown,
    at: (other) => sessionPorts([other, ...roots], machine, storage),
  };
}

export function openSession<Event extends HookEvent>(
  event: Event,
  provider: Provider,
  machine: Machine,
): OpenSession<Event> {
  const { cwd, roots } = locate(event, provider, machine);
  const project = projectAt(roots[0], machine);
  let loaded: SessionPolicy | undefined;
  let known: KnownSecret[] | undefined;
  const storage: Storage = {
    hideKnown(text) {
      // Past the deadline no file can be read, and the record of that must still be written.
      known ??= attempt(() => knownSecrets(session.world, { variables: hostEnvironment }, [cwd])) ?? [];
      return mask(text, known, { formats: false }).text;
    },
    store: (path, empty) => new Store(path, empty, (why) => session.fault(why)),
    stamp: (path) => ({ read: () => modifiedAt(path) ?? 0, set: (time) => stamp(path, time) }),
    append(drafts) {
      const [obs, diverged] = [loaded?.config.obs, loaded?.diverged && true];
      const rows = drafts.map((row) => makeRow({ ...row, attrs: { ...row.attrs, diverged } }, obs?.maxAttrChars));
      appendRows(project, rows, (why) => session.warn(why));
      if (obs?.globalSpool) appendToSpool(machine, project, "obs", rows);
    },
  };
  const session: Session<Event> = new Session(event, provider, cwd, sessionPorts(roots, machine, storage));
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

export function workTreePort({ machine }: Pick<OpenSession, "machine">): WorkTreePort {
  return {
    workTree: async ({ root }) => (await import("../undo/git-work-tree.ts")).workTreeOf(projectAt(root, machine)),
  };
}
