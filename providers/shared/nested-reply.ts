// The reply that Claude Code reads, and that other hosts have taken over.
import type { JsonObject } from "../../core/lib/json.ts";
import type { HandlerName } from "../../core/session/event.ts";
import { explain, type Reply } from "../../core/session/verdict.ts";
import { eventOf, type Subscription } from "./provider.ts";

/** A null field or a wrong `hookEventName` makes these hosts drop the whole reply, a deny included. */
export function nestedReply(
  { objection, followUp, context, notice, replacement }: Reply,
  handler: HandlerName,
  subscriptions: readonly Subscription[],
): string {
  const output: JsonObject = followUp ? { decision: "block", reason: followUp } : {};
  if (objection || context || replacement) {
    output.hookSpecificOutput = {
      hookEventName: eventOf(handler, subscriptions),
      permissionDecision: objection?.verdict,
      permissionDecisionReason: objection && explain(objection),
      additionalContext: context,
      updatedToolOutput: replacement?.body,
    };
  }
  if (notice) output.systemMessage = notice;
  return Object.keys(output).length === 0 ? "" : JSON.stringify(output);
}
