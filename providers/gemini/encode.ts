import { explain, type Reply } from "../../core/session/verdict.ts";

/** The verdict stands at the top level: nested as Claude Code has it, it is ignored. An ask could hang, so it denies. */
export function encode({ objection, followUp, context, notice }: Reply): string {
  const text = JSON.stringify({
    decision: objection ? "deny" : followUp ? "block" : undefined,
    reason: objection ? explain(objection) : followUp,
    hookSpecificOutput: context ? { additionalContext: context } : undefined,
    systemMessage: notice,
  });
  return text === "{}" ? "" : text;
}
