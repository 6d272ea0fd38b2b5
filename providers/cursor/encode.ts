import type { HandlerName } from "../../core/session/event.ts";
import { explain, type Reply } from "../../core/session/verdict.ts";

/** Always exactly one object: anything else can block the call. */
export function encode({ objection, followUp, context, notice, replacement }: Reply, handler: HandlerName): string {
  if (objection) {
    // The model reads `user_message`, the reverse of the docs. So the reason goes in both.
    const reason = explain(objection);
    return JSON.stringify({ permission: objection.verdict, user_message: reason, agent_message: reason });
  }
  return JSON.stringify({
    continue: handler === "prompt-submit" && (notice || context) ? true : undefined,
    followup_message: followUp,
    additional_context: context,
    user_message: notice,
    updated_mcp_tool_output: replacement?.body,
  });
}
