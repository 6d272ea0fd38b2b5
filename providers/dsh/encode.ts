import type { HandlerName } from "../../core/session/event.ts";
import type { Reply } from "../../core/session/verdict.ts";
import { nestedReply } from "../shared/nested-reply.ts";
import { SUBSCRIPTIONS } from "./events.ts";
import { marked } from "./prompt.ts";

export function encode({ objection, followUp, context }: Reply, handler: HandlerName): string {
  const reply = { objection, followUp: followUp && marked(followUp), context: context && marked(context) };
  return nestedReply(reply, handler, SUBSCRIPTIONS);
}
