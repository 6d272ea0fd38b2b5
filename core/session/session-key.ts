import { shortHash } from "../lib/text.ts";

/** Names a session among those of every host. It has no dot, and starts the name of each of the session's files. */
export function sessionKey(host: string, session: string): string {
  return `${host}-${session.replace(/[^\w-]/g, "_").slice(0, 64)}-${shortHash(session).slice(8)}`;
}
