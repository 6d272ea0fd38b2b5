// Many commands only look around. The hook before one says so, which spares the hook after it the shell parser.
import { mayRunGate } from "../checks/evidence/runs.ts";
import { writingSteps } from "../checks/writing.ts";
import { gatesOf } from "../config/gates.ts";
import { shortHash } from "../lib/text.ts";
import type { Policy } from "../policy/policy.ts";
import { watchedTags } from "../rails/watched.ts";
import type { ToolCall } from "../session/event.ts";
import type { Session } from "../session/session.ts";
import type { Analysis } from "../shell/effects.ts";

/** A stamp costs a tenth of a document, so the call's hash is kept as one: whole seconds, long ago. */
function markOf({ cwd }: Session, { action }: ToolCall): number {
  return (parseInt(shortHash(JSON.stringify([cwd, action])).slice(0, 8), 16) % 2 ** 30 + 1) * 1000;
}

/** Whether the hook after it would find nothing to note, if it succeeds. */
function onlyLooks(session: Session, call: ToolCall, analysis: Analysis, { watches, config }: Policy): boolean {
  const { effects, gaps } = analysis;
  return gaps.length === 0 && effects.every(({ cwd }) => cwd === session.cwd) && writingSteps(effects).length === 0 &&
    !effects.some((effect) => effect.kind === "run" && effect.check) && !mayRunGate(analysis, gatesOf(config)) &&
    !watchedTags(session, call, analysis, watches.after);
}

export function noteLooking(session: Session, call: ToolCall, analysis: Analysis, policy: Policy): void {
  if (call.action.kind !== "shell") return;
  const mark = markOf(session, call);
  if (onlyLooks(session, call, analysis, policy)) session.looking.set(mark);
  // The same words may do something else by now.
  else if (session.looking.read() === mark) session.looking.set(0);
}

export function wasLooking(session: Session, call: ToolCall): boolean {
  return call.action.kind === "shell" && session.looking.read() === markOf(session, call);
}
