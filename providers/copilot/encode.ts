import { explain, type Reply } from "../../core/session/verdict.ts";

/** Everything stands at the top level: context nested as Claude Code has it is dropped. */
export function encode({ objection, followUp, context, notice, replacement }: Reply): string {
  const text = JSON.stringify({
    permissionDecision: objection?.verdict,
    permissionDecisionReason: objection && explain(objection),
    decision: followUp ? "block" : undefined,
    reason: followUp,
    additionalContext: context,
    modifiedResult: replacement && { resultType: "success", textResultForLlm: replacement.body },
  });
  // The host shows such a line to the user, and reads what is left as the reply.
  const shown = notice ? `${JSON.stringify({ type: "progress", message: notice })}\n` : "";
  return shown + (text === "{}" ? "" : text);
}
