// Follows a refusal until the call runs after all, or the agent takes the route that the rule advises.
import { shortHash } from "../lib/text.ts";
import { describeCall, type ToolCall } from "../session/event.ts";
import type { StateStore } from "../session/ports.ts";
import { REFUSED_FLAG } from "../session/record.ts";
import type { Session, SessionAt } from "../session/session.ts";
import type { Objection, Verdict } from "../session/verdict.ts";
import type { Analysis } from "../shell/effects.ts";
import { aimsOf, routeFor } from "./safe-routes.ts";

const MAX_PENDING = 20;
const MAX_AIMS = 50;

/** The call and its aims are hashes, so no text of the agent's is kept. */
interface Pending {
  id: string;
  rule: string;
  verdict: Verdict;
  aims: string[];
  turn: number;
}

function pendingIn(session: Session): StateStore<{ pending: Pending[] }> {
  return session.own("refusals", () => ({ pending: [] as Pending[] }));
}

/** The flag is all that the hook after an ordinary call looks at. */
function keep(session: Session, revise: (pending: Pending[]) => Pending[]): void {
  pendingIn(session).update((stored) => {
    stored.pending = revise(stored.pending).slice(-MAX_PENDING);
    session.state.update((state) => {
      state.flags = state.flags.filter((flag) => flag !== REFUSED_FLAG);
      if (stored.pending.length > 0) state.flags.push(REFUSED_FLAG);
    });
  });
}

/** Returns the id under which its settlement will be recorded. */
export function watchRefusal(session: Session, call: ToolCall, analysis: Analysis, objection: Objection): string {
  const { rule, verdict } = objection;
  const id = shortHash(describeCall(call));
  const aims = routeFor(rule, call, analysis).slice(0, MAX_AIMS).map(shortHash);
  const added = { id, rule, verdict, aims, turn: session.turn.read().number };
  keep(session, (pending) => [...pending.filter((other) => other.id !== id), added]);
  return id;
}

export function settleRefusals(session: SessionAt<"tool-after" | "tool-failure">, analysis: Analysis): void {
  const { kind, call, result } = session.event;
  const id = shortHash(describeCall(call));
  const hasRun = kind === "tool-after" || result.exitCode !== undefined;
  const reached = new Set(kind === "tool-after" && !result.exitCode ? aimsOf(call, analysis).map(shortHash) : []);
  const settlementOf = (refusal: Pending): string | undefined => {
    // Some hosts report a call that the user declined just as they report one that ran and failed.
    if (refusal.id === id && refusal.verdict === "ask") return hasRun ? "approved" : "unknown";
    if (refusal.aims.some((aim) => reached.has(aim))) return "safe-route";
    return refusal.id === id && hasRun ? "ran" : undefined;
  };
  const settled = pendingIn(session).read().pending.filter(settlementOf);
  if (settled.length === 0) return;
  for (const each of settled) {
    session.record("policy.settled", { rule: each.rule, refusal: each.id, how: settlementOf(each) });
  }
  keep(session, (pending) => pending.filter((each) => !settled.some((other) => other.id === each.id)));
}

/** The next prompt may be the user's answer to a refusal. What comes after that is other work. */
export function forgetOldRefusals(session: Session): void {
  const { number } = session.turn.read();
  keep(session, (pending) => pending.filter(({ turn }) => turn >= number - 1));
}
