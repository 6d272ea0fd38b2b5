import { asCount, asObject, asText, isObject, parseObject } from "../../core/lib/json.ts";
import type { Transcript, TurnReader } from "../shared/provider.ts";

/** Our follow-ups and injected context are user messages to the model, but only a real prompt is a `UserMessage`. */
const readTurn: TurnReader = (lines) => {
  const messages: string[] = [];
  let contextTokens: number | undefined;
  for (const line of lines) {
    const row = parseObject(line);
    const { type, item, usage } = asObject(row?.payload);
    if (row?.type === "token_usage_record") contextTokens ||= asCount(asObject(usage).input_tokens);
    if (type === "task_started") break;
    if (type !== "item_completed" || !isObject(item)) continue;
    if (item.type === "UserMessage") break;
    if (item.type !== "AgentMessage" || !Array.isArray(item.content)) continue;
    messages.push(item.content.map((block) => asText(asObject(block).text) ?? "").join(""));
  }
  return { messages: messages.reverse(), contextTokens };
};

export const transcript: Transcript = {
  readTurn,
  // `token_count` events repeat these rows, without the model.
  usageIn(row) {
    const { response_id: id, model, usage } = asObject(row.payload);
    if (row.type !== "token_usage_record" || !isObject(usage) || typeof id !== "string") return undefined;
    const [cacheRead, cacheWrite] = [asCount(usage.cached_input_tokens), asCount(usage.cache_write_input_tokens)];
    const input = asCount(asCount(usage.input_tokens) - cacheRead - cacheWrite);
    return { id, model: asText(model), input, output: asCount(usage.output_tokens), cacheRead, cacheWrite };
  },
};
