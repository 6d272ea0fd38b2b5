import type { HandlerName } from "../../core/session/event.ts";
import type { Reply } from "../../core/session/verdict.ts";
import { nestedReply } from "../shared/nested-reply.ts";
import { reasonInPlaceOfResult } from "../shared/replacement.ts";
import { SUBSCRIPTIONS } from "./events.ts";
import { marked } from "./prompt.ts";

export function encode({ objection, followUp, context, replacement }: Reply, handler: HandlerName): string {
  const reason = reasonInPlaceOfResult({ replacement, context });
  if (reason) return nestedReply({ followUp: reason }, handler, SUBSCRIPTIONS);
  const reply = { objection, followUp: followUp && marked(followUp), context: context && marked(context) };
  return nestedReply(reply, handler, SUBSCRIPTIONS);
}
