// Who is running the command: the operator, or an agent.
import type { Author } from "../../../core/context/lessons/authored.ts";
import { HOUR_MS } from "../../../core/lib/time.ts";
import { untrustedContent } from "../../../core/rails/call/untrusted/rail.ts";
import { watchedAfter } from "../../../core/rails/tool-rail.ts";
import { emptySession, UNTRUSTED_FLAG } from "../../../core/session/state.ts";
import { listNames, modifiedAt } from "../../../platform/os/files.ts";
import { Store } from "../../../platform/os/store.ts";
import { hasTerminal } from "../../../platform/os/terminal.ts";
import { heldPolicyStore } from "../../../platform/policy/held-policy.ts";
import { HELD_POLICY_SUFFIX } from "../../../platform/session/project.ts";
import { CommandError, isInAgentShell } from "../../kit/command.ts";
import { warn } from "../../kit/progress.ts";
import type { LessonsContext } from "./context.ts";

/** A host that crashes never reports the end of its session. */
const LIVE_MS = 12 * HOUR_MS;

interface Session {
  key: string;
  untrusted: Author["untrusted"];
}

function liveSessions({ project, stores }: LessonsContext): Session[] {
  const folder = `${project.privateDir}/sessions`;
  return listNames(folder).filter((name) => name.endsWith(HELD_POLICY_SUFFIX)).flatMap((name): Session[] => {
    const key = name.slice(0, -HELD_POLICY_SUFFIX.length);
    const lastActive = Math.max(...[name, `${key}.turn.json`].map((file) => modifiedAt(`${folder}/${file}`) ?? 0));
    if (stores.present.now - lastActive > LIVE_MS) return [];
    const { since, policy } = heldPolicyStore(`${folder}/${name}`, warn).read();
    if (!since) return [];
    if (new Store(`${folder}/${key}.json`, emptySession, warn).read().flags.includes(UNTRUSTED_FLAG)) {
      return [{ key, untrusted: true }];
    }
    const isWatched = policy && watchedAfter(untrustedContent, policy).length > 0;
    // Where nothing would have raised the flag, its absence shows nothing.
    return [{ key, untrusted: isWatched ? undefined : "unknown" }];
  });
}

export function authorOf(context: LessonsContext): Author {
  const { flags, machine } = context;
  const isHosted = isInAgentShell(machine);
  if (flags.yes || (!isHosted && hasTerminal())) return { isAgent: false };
  const live = liveSessions(context);
  if (!isHosted && live.length === 0) return { isAgent: false };
  // Where the host does not name the session, it may be any of them.
  const id = machine.env("CLAUDE_CODE_SESSION_ID");
  const suspects = id ? live.filter(({ key }) => key.slice(key.indexOf("-") + 1, key.lastIndexOf("-")) === id) : live;
  const marks = suspects.length > 0 ? suspects.map(({ untrusted }) => untrusted) : ["unknown" as const];
  return { isAgent: true, untrusted: marks.includes(true) || marks.find(Boolean) };
}

/** The floor refuses these first. This is for a command line that it could not read. */
export function refuseAgent({ isAgent }: Author, what: string): void {
  if (!isAgent) return;
  throw new CommandError(
    `${what} is for the user, and this looks like an agent's session. Run it in your own terminal, or add --yes.`,
  );
}
