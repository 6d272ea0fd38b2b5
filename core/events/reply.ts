// The last step of every event: add what the user has yet to hear, and fit it all to the host.
import { fitReply } from "../session/capabilities.ts";
import type { HandlerName } from "../session/event.ts";
import type { Session } from "../session/session.ts";
import type { Reply } from "../session/verdict.ts";

/** `warnings` are for the host's hook log, which is all there is on an event that carries no notice. */
export function finishReply(
  session: Session,
  handler: HandlerName,
  draft: Reply,
): { reply: Reply; warnings: string[] } {
  const { event, host } = session;
  const fit = (reply: Reply): Reply =>
    fitReply(reply, handler, event.kind === "tool-before" && event.canAsk, host.capabilities);
  const isHeard = fit({ ...draft, notice: "?" }).notice !== undefined && (event.kind !== handler || session.isHeard);
  // What a stop has to tell the user does not come up again, so it waits for the next prompt.
  const postpones = !isHeard && handler === "stop";
  const warnings = session.takeWarnings(isHeard || postpones);
  const notice = [draft.notice || [], warnings].flat().join("\ntlc: ");
  if (postpones && notice) {
    session.attempt("keep a notice", () => session.postpone(notice));
  }
  session.flushRecords();
  return { reply: fit({ ...draft, notice: notice && `tlc: ${notice}` }), warnings };
}
