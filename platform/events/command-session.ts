// Sessions for commands and for the library, which have no event of their own.
import { evaluate } from "../../core/events/evaluate.ts";
import { resolve } from "../../core/lib/paths.ts";
import type { Policy } from "../../core/policy/policy.ts";
import type { HookEvent } from "../../core/session/event.ts";
import type { StateStore } from "../../core/session/ports.ts";
import { Session } from "../../core/session/session.ts";
import type { WorkTreePort } from "../../core/undo/work-tree.ts";
import { PROVIDERS } from "../../providers/registry.ts";
import type { Provider } from "../../providers/shared/provider.ts";
import { realPath } from "../os/files.ts";
import { Store } from "../os/store.ts";
import { currentDirectory, type Machine, thisMachine } from "../os/system.ts";
import { loadPolicy } from "../policy/policy.ts";
import { type Project, projectAt, projectFor } from "../session/project.ts";
import { locate, type OpenSession, openSession, sessionPorts, type Storage } from "./open-session.ts";

/** It takes the policy as it is, starts from the stored state, and stores nothing. */
export function draftSession<Event extends HookEvent>(
  event: Event,
  provider: Provider,
  machine: Machine,
): OpenSession<Event> & WorkTreePort {
  const { cwd, roots } = locate(event, provider, machine);
  const project = projectAt(roots[0], machine);
  const drafts = new Map<string, unknown>();
  const storage: Storage = {
    store<Document extends object>(path: string, empty: () => Document): StateStore<Document> {
      const read = (): Document => {
        if (!drafts.has(path)) drafts.set(path, new Store(path, empty).read());
        return drafts.get(path) as Document;
      };
      return { read, update: (change) => change(read()) };
    },
    stamp: () => ({ read: () => 0, set() {} }),
    append() {},
  };
  const session = new Session(event, provider, cwd, sessionPorts(roots, machine, storage));
  let loaded: Policy | undefined;
  const policy = (): Promise<Policy> => Promise.try(() => loaded ??= loadPolicy(project, machine));
  return { session, provider, project, machine, policy, workTree: () => Promise.resolve(undefined) };
}

export function newSessionIn({ root }: Project): HookEvent<"session-start"> {
  return { kind: "session-start", source: "new", session: crypto.randomUUID(), cwd: root, workspaces: [root] };
}

/** For a command that uses the checkout's documents. It records nothing, and `tell` hears its warnings at once. */
export function commandSession(project: Project, machine: Machine, tell: (message: string) => void): Session {
  const { session } = openSession(newSessionIn(project), PROVIDERS[0]!, machine);
  return Object.assign(session, { warn: tell });
}

/** What a new session would be told if it ran this command. */
export async function evaluateCommand(
  command: string,
  directory: string,
  dialect: "bash" | "powershell",
): Promise<Awaited<ReturnType<typeof evaluate>> & { policy: Policy }> {
  const machine = thisMachine();
  const cwd = realPath(resolve(currentDirectory(), directory));
  const draft = draftSession({ ...newSessionIn(projectFor(cwd, machine)), cwd }, PROVIDERS[0]!, machine);
  const call = { tool: "shell", action: { kind: "shell", command, dialect, background: false } } as const;
  return { ...await evaluate(draft.session, draft, { call, canAsk: true }), policy: await draft.policy() };
}
