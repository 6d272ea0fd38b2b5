import { resolve } from "../lib/paths.ts";
import type { SessionAt } from "../session/session.ts";
import { remember } from "../session/state.ts";
import type { Reply } from "../session/verdict.ts";

const MAX_ADDED_DIRS = 100;
const RULE = "policy-surface-write";

export interface SessionChangePorts {
  /** A session that kept its hooks through an uninstall would have every call refused. */
  isUninstalling(): boolean;
}

export function sessionChange(session: SessionAt<"session-change">, ports: SessionChangePorts): Reply {
  const { addedDir, hooksOff } = session.event;
  if (addedDir !== undefined) {
    const path = session.world.files.real(resolve(session.cwd, addedDir));
    session.state.update((state) => state.addedDirs = remember(state.addedDirs, [path], MAX_ADDED_DIRS));
  }
  if (hooksOff === undefined || ports.isUninstalling()) return {};

  const seen = `${hooksOff}, which would switch tlc off.`;
  const instead = "This session keeps its earlier settings, but the next one is unguarded until that is undone.";
  session.record("policy.deny", { permission: "deny", rule: RULE, command: "a change of settings", seen });
  session.attempt("keep a notice", () => session.warnSurely(`${seen} ${instead}`));
  return { objection: { rule: RULE, verdict: "deny", seen, instead } };
}
