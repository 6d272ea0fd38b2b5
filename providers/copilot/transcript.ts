import { asCount, asObject, asText, isObject, parseObject } from "../../core/lib/json.ts";
import { isFollowUp } from "../shared/follow-up.ts";
import type { Transcript } from "../shared/provider.ts";

/** A subagent's rows are in the same file, marked by `agentId`. */
export const transcript: Transcript = {
  readTurn(lines) {
    const messages: string[] = [];
    let contextTokens: number | undefined;
    for (const line of lines) {
      const row = parseObject(line);
      if (!row || row.agentId) continue;
      const { content, usage } = asObject(row.data);
      const text = asText(content) ?? "";
      if (row.type === "user.message" && !isFollowUp(text) && !text.startsWith("<system_notification>")) break;
      if (row.type === "assistant.message" && text) messages.push(text);
      if (row.type === "session.usage_record") contextTokens ||= asCount(asObject(usage).inputTokens);
    }
    return { messages: messages.reverse(), contextTokens };
  },
  timeOf: ({ timestamp }) => Date.parse(asText(timestamp) ?? ""),
  usageIn({ type, id, data }) {
    const { usage } = asObject(data);
    if (type !== "session.usage_record" || typeof id !== "string" || !isObject(usage)) return undefined;
    const [cacheRead, cacheWrite] = [asCount(usage.cacheReadTokens), asCount(usage.cacheWriteTokens)];
    const input = Math.max(0, asCount(usage.inputTokens) - cacheRead - cacheWrite);
    return { id, model: asText(usage.model), input, output: asCount(usage.outputTokens), cacheRead, cacheWrite };
  },
};
