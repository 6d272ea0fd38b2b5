import type { HandlerName } from "../../core/session/event.ts";
import type { Reply } from "../../core/session/verdict.ts";
import { nestedReply } from "../shared/nested-reply.ts";
import { reasonInPlaceOfResult } from "../shared/replacement.ts";
import { SUBSCRIPTIONS } from "./events.ts";

/** Codex runs the call after an ask, after a deny with no reason, and after any field that it does not know. */
export function encode(reply: Reply, handler: HandlerName): string {
  const followUp = reasonInPlaceOfResult(reply);
  if (followUp) return nestedReply({ followUp, notice: reply.notice }, handler, SUBSCRIPTIONS);
  const objection = reply.objection && { ...reply.objection, verdict: "deny" as const };
  return nestedReply({ ...reply, objection }, handler, SUBSCRIPTIONS);
}
