import type { HandlerName } from "../../core/session/event.ts";
import type { Reply } from "../../core/session/verdict.ts";
import { nestedReply } from "../shared/nested-reply.ts";
import { SUBSCRIPTIONS } from "./events.ts";

export function encode(reply: Reply, handler: HandlerName): string {
  return nestedReply(reply, handler, SUBSCRIPTIONS);
}
