import { REVIEWER } from "../../core/checks/review/reviewer.ts";
import { explain, type Reply } from "../../core/session/verdict.ts";
import { reasonInPlaceOfResult } from "../shared/replacement.ts";

/** The verdict stands at the top level: nested as Claude Code has it, it is ignored. An ask could hang, so it denies. */
export function encode({ objection, followUp, context, notice, replacement, prompt }: Reply): string {
  const reason = reasonInPlaceOfResult({ replacement, context });
  if (reason) return JSON.stringify({ decision: "deny", reason, systemMessage: notice });
  const text = JSON.stringify({
    decision: objection ? "deny" : followUp ? "block" : undefined,
    reason: objection ? explain(objection) : followUp,
    hookSpecificOutput: context || prompt
      ? { additionalContext: context, tool_input: prompt && { agent_name: REVIEWER, prompt } }
      : undefined,
    systemMessage: notice,
  });
  return text === "{}" ? "" : text;
}
