import { asCount, asObject, asText, isObject } from "../../core/lib/json.ts";
import { dirname } from "../../core/lib/paths.ts";
import { isFollowUp } from "../shared/follow-up.ts";
import type { Transcript } from "../shared/provider.ts";
import { isAutomatic, messagesIn, textOf } from "./rows.ts";

export const transcript: Transcript = {
  readTurn(lines) {
    const messages: string[] = [];
    let contextTokens: number | undefined;
    for (const { type, content, tokens } of messagesIn(lines)) {
      const text = textOf(content);
      if (type === "user") {
        if (isAutomatic(text) || isFollowUp(text)) continue;
        break;
      }
      if (text) messages.push(text);
      contextTokens ||= asCount(asObject(tokens).input);
    }
    return { messages: messages.reverse(), contextTokens };
  },
  usageIn({ type, id, model, tokens }) {
    if (type !== "gemini" || typeof id !== "string" || !isObject(tokens)) return undefined;
    const cacheRead = asCount(tokens.cached);
    return {
      id,
      model: asText(model),
      input: Math.max(0, asCount(tokens.input) - cacheRead) + asCount(tokens.tool),
      // Thinking is counted apart, and billed as output.
      output: asCount(tokens.output) + asCount(tokens.thoughts),
      cacheRead,
      cacheWrite: 0,
    };
  },
  subagentFolder: (path, session) => `${dirname(path)}/${session.replace(/[^\w-]/g, "_")}`,
};
