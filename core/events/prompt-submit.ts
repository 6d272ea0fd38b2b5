import { pinConstraints } from "../context/constraints/pin.ts";
import { deliver, takeCompaction } from "../context/deliver.ts";
import { offersFor } from "../context/gather.ts";
import { atOpening } from "../context/opening.ts";
import type { ContextPorts } from "../context/source.ts";
import { shortHash } from "../lib/text.ts";
import type { PolicyPort } from "../policy/policy.ts";
import type { Session, SessionAt } from "../session/session.ts";
import type { Reply } from "../session/verdict.ts";
import type { WorkTreePort } from "../undo/work-tree.ts";
import { beginTurn } from "./begin-turn.ts";

/** Some hosts hand our follow-up back as a prompt. Taken for the user's, it would reset the loop cap for ever. */
function isFromUser(session: SessionAt<"prompt-submit">): boolean {
  const { automatic, prompt } = session.event;
  return !automatic &&
    session.attempt("read the turn's state", () => session.turn.read().followUp) !== shortHash(prompt.trim());
}

function takePostponed({ state }: Session): string[] {
  return state.read().postponed.length > 0 ? state.update(({ postponed }) => postponed.splice(0)) : [];
}

export async function promptSubmit(
  session: SessionAt<"prompt-submit">,
  ports: PolicyPort & WorkTreePort & ContextPorts,
): Promise<Reply> {
  const { prompt } = session.event;
  const fromUser = isFromUser(session);
  session.record("prompt.submit", { automatic: !fromUser });
  const policy = await ports.policy();
  if (fromUser) {
    await beginTurn(session, ports, policy, { undoable: true });
    session.attempt("pin your constraints", () => pinConstraints(session, policy.config, prompt));
  }
  const postponed = session.attempt("read the session's state", () => takePostponed(session));

  async function speak(opens: boolean): Promise<string | undefined> {
    const kind = opens ? "new" : takeCompaction(session) ? "compact" : undefined;
    const offered = kind ? await offersFor({ kind, session, ports, policy }) : [];
    const prompted = fromUser ? await offersFor({ kind: "prompt", session, ports, policy, prompt, offered }) : [];
    const news = prompted.filter(({ text }) => !offered.some((offer) => offer.text === text));
    return deliver(session, kind ? "session" : "prompt", [...offered, ...news]);
  }
  const isFirst = fromUser && session.attempt("read the turn's state", () => session.turn.read().number) === 1;
  return {
    notice: postponed?.join("\ntlc: "),
    context: await (isFirst ? atOpening(session, ports, speak) : speak(false)),
  };
}
