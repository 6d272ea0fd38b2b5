import { asCount, asObject, asObjects, asText, isObject, type JsonObject, parseObject } from "../../core/lib/json.ts";
import { isRate } from "../../core/records/cost/rates.ts";
import type { Transcript, TurnReader } from "../shared/provider.ts";

function textsOf({ content }: JsonObject): string[] {
  if (typeof content === "string") return [content];
  return asObjects(content).flatMap((block) => block.type === "text" ? asText(block.text) ?? [] : []);
}

/** Tool results, our own follow-ups, a subagent's report and a compaction's summary are all user rows too. */
export function isPrompt(row: JsonObject): boolean {
  const [text] = textsOf(asObject(row.message));
  return row.type === "user" && !row.isMeta && !row.isCompactSummary && !row.toolUseResult && text !== undefined &&
    !/^(Stop hook feedback|<task-notification>)/.test(text);
}

function sumOf(counts: unknown[]): number {
  return counts.reduce((sum: number, count) => sum + asCount(count), 0);
}

const readTurn: TurnReader = (lines) => {
  const messages: string[] = [];
  let contextTokens: number | undefined;
  for (const line of lines) {
    const row = parseObject(line);
    if (!row || row.isSidechain) continue;
    if (isPrompt(row)) break;
    if (row.type !== "assistant") continue;
    const message = asObject(row.message);
    messages.push(...textsOf(message).reverse());
    const { input_tokens, cache_read_input_tokens, cache_creation_input_tokens } = asObject(message.usage);
    contextTokens ||= sumOf([input_tokens, cache_read_input_tokens, cache_creation_input_tokens]);
  }
  return { messages: messages.reverse(), contextTokens };
};

export const transcript: Transcript = {
  readTurn,
  usageIn(row) {
    const { id, model, usage } = asObject(row.message);
    if (row.type !== "assistant" || !isObject(usage) || typeof id !== "string") return undefined;
    return {
      id,
      model: asText(model),
      input: asCount(usage.input_tokens),
      output: asCount(usage.output_tokens),
      cacheRead: asCount(usage.cache_read_input_tokens),
      cacheWrite: asCount(usage.cache_creation_input_tokens),
      cacheWriteHour: asCount(asObject(usage.cache_creation).ephemeral_1h_input_tokens),
    };
  },
  // Written as a session ends. For a model that it does not know, the host guesses.
  costsIn(row) {
    if (row.type !== "cost-state" || row.hasUnknownModelCost === true) return [];
    return Object.entries(asObject(row.modelUsage)).flatMap(([name, used]) => {
      const { costUSD: usd, inputTokens, outputTokens, cacheReadInputTokens, cacheCreationInputTokens } = asObject(
        used,
      );
      const tokens = sumOf([inputTokens, outputTokens, cacheReadInputTokens, cacheCreationInputTokens]);
      // Requests name the model without its context size, as in `[1m]`.
      return isRate(usd) ? { model: name.replace(/\[\w+\]$/, ""), tokens, usd } : [];
    });
  },
  subagentFolder: (path) => `${path.replace(/\.jsonl$/, "")}/subagents`,
};
