import type { HandlerName } from "../../core/session/event.ts";
import { explain, type Reply } from "../../core/session/verdict.ts";
import { nestedReply } from "../shared/nested-reply.ts";
import { SUBSCRIPTIONS } from "./events.ts";

export function encode(reply: Reply, handler: HandlerName, event?: unknown): string {
  const { objection, notice } = reply;
  if (handler === "session-change") {
    return objection ? JSON.stringify({ decision: "block", reason: explain(objection) }) : "";
  }
  if (event !== "PreSkillShellCommand") return nestedReply(reply, handler, SUBSCRIPTIONS);
  return nestedReply({ objection, notice }, handler, [{ event, handler }]);
}
