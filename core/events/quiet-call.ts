// Many commands leave nothing to note. The hook before one says so, which spares the hook after it the shell parser.
import { isNotedCheck } from "../checks/evidence/runs.ts";
import { writingSteps } from "../checks/writing.ts";
import { shortHash } from "../lib/text.ts";
import type { Policy } from "../policy/policy.ts";
import { watchedTags } from "../rails/watched.ts";
import type { ToolCall } from "../session/event.ts";
import type { Session } from "../session/session.ts";
import type { Analysis } from "../shell/effects.ts";

/** A stamp costs far less than a document, so the call's hash is kept as one: whole seconds, long ago. */
function markOf({ cwd }: Session, { action }: ToolCall): number {
  return (parseInt(shortHash(JSON.stringify([cwd, action])).slice(0, 8), 16) % 2 ** 30 + 1) * 1000;
}

/** That a program may have written matters only where turns are checked. */
function isQuiet(session: Session, call: ToolCall, analysis: Analysis, policy: Policy): boolean {
  const { effects, gaps } = analysis;
  return gaps.length === 0 && effects.every(({ cwd }) => cwd === session.cwd) &&
    writingSteps(effects).every(({ effect }) => effect.kind === "run" && !policy.checksTurns) &&
    !isNotedCheck(analysis, policy.config) && !watchedTags(session, call, analysis, policy.watches.after);
}

/** `isFollowed` says that the floor wants to see what the call leaves at a path that it names. */
export function noteIfQuiet(
  session: Session,
  call: ToolCall,
  analysis: Analysis,
  policy: Policy,
  isFollowed: boolean,
): void {
  if (call.action.kind !== "shell") return;
  const mark = markOf(session, call);
  if (!isFollowed && isQuiet(session, call, analysis, policy)) session.quietCall.set(mark);
  // The same words may do something else by now.
  else if (session.quietCall.read() === mark) session.quietCall.set(0);
}

export function wasQuiet(session: Session, call: ToolCall): boolean {
  return call.action.kind === "shell" && session.quietCall.read() === markOf(session, call);
}
