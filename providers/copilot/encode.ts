import { explain, type Reply } from "../../core/session/verdict.ts";

/** Everything stands at the top level: context nested as Claude Code has it is dropped. */
export function encode({ objection, followUp, context, replacement }: Reply): string {
  const text = JSON.stringify({
    permissionDecision: objection?.verdict,
    permissionDecisionReason: objection && explain(objection),
    decision: followUp ? "block" : undefined,
    reason: followUp,
    additionalContext: context,
    modifiedResult: replacement && { resultType: "success", textResultForLlm: replacement.body },
  });
  return text === "{}" ? "" : text;
}
