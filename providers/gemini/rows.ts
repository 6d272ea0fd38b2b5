// What the host's transcript says that its payloads do not. A message is written again each time it changes.
import { asObject, asText, isObject, type JsonObject, parseObject } from "../../core/lib/json.ts";
import { isFollowUp } from "../shared/follow-up.ts";

/** The host puts this in the model's mouth after each summary. */
const AFTER_SUMMARY = "Got it. Thanks for the additional context!";

/** Content is a string, a part or a list of either. */
export function textOf(content: unknown): string {
  return [content].flat().map((part) => asText(part) ?? asText(asObject(part).text) ?? "").join("");
}

/** Headless, the host glues what session-start hooks said in front of the prompt. It escapes any `<` inside. */
export function withoutHookContext(prompt: string): string {
  return prompt.replace(/^<hook_context>[^<]*<\/hook_context>\s*/, "");
}

/** The host's own nudges, and tool results, which have no text. */
export function isAutomatic(prompt: string): boolean {
  return prompt === "" || prompt === "Please continue." || prompt.startsWith("System: ");
}

/** The newest form of each message, newest first. */
export function* messagesIn(lines: Iterable<string>): Generator<JsonObject> {
  const seen = new Set<unknown>();
  for (const line of lines) {
    const row = parseObject(line);
    if (!row || (row.type !== "user" && row.type !== "gemini") || seen.has(row.id)) continue;
    seen.add(row.id);
    yield row;
  }
}

/** Whether the newest prompt is one of our follow-ups. */
export function wasSentBack(lines: Iterable<string>): boolean {
  for (const { type, content } of messagesIn(lines)) {
    if (type === "user" && !isAutomatic(textOf(content))) return isFollowUp(textOf(content));
  }
  return false;
}

/**
 * Whether exactly one request has been answered since a summary, which holds once for each compaction. What the summary
 * kept is written again after it, but without token counts.
 */
export function wasJustCompacted(lines: Iterable<string>): boolean {
  let requests = 0;
  for (const { type, content, tokens, toolCalls } of messagesIn(lines)) {
    if (type !== "gemini") continue;
    if (!isObject(tokens)) {
      if (textOf(content) === AFTER_SUMMARY) return requests === 1;
      continue;
    }
    // A subagent's requests come with the parent's transcript, in which its call is still open.
    const isOpen = Array.isArray(toolCalls) && toolCalls.some((call) => !asObject(call).result);
    if (isOpen || ++requests > 1) return false;
  }
  return false;
}
