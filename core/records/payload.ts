// What the debug and audit planes may keep of a host's payload, when the operator asks for it.
import { isObject } from "../lib/json.ts";
import { excerpt } from "../secrets/excerpt.ts";
import { redact } from "../secrets/redact.ts";
import { describeCall, type HookEvent } from "../session/event.ts";
import type { Attributes } from "../session/record.ts";

const MAX_VALUES = 200;
const MAX_DEPTH = 8;
const MAX_KEY_CHARS = 80;

export function textsOf(event: HookEvent): Attributes {
  if ("call" in event) {
    return { tool_input: describeCall(event.call), tool_output: "result" in event ? event.result.output : undefined };
  }
  if (event.kind === "prompt-submit") return { prompt: event.prompt };
  return { text: event.kind === "stop" ? event.reply : event.kind === "response-after" ? event.text : undefined };
}

/** Whether a value would be masked if it stood after this name in a text, as `password` or `--token` would have it. */
function labelsSecret(name: string): boolean {
  const label = name.slice(-MAX_KEY_CHARS);
  return ["=", ": ", " "].some((joint) => !redact(`${label}${joint}x1`).endsWith("x1"));
}

/** A copy with every text redacted and cut, and with a bounded number of values. */
export function scrubbed(payload: unknown, limit: number): unknown {
  let left = MAX_VALUES;
  const copy = (value: unknown, depth: number, label?: unknown): unknown => {
    if (left-- <= 0 || depth > MAX_DEPTH) return "…";
    if (typeof label === "string" && labelsSecret(label)) return "[redacted]";
    if (typeof value === "string") return excerpt(value, limit);
    if (Array.isArray(value)) return value.slice(0, left).map((item, index) => copy(item, depth + 1, value[index - 1]));
    if (!isObject(value)) return value;
    return Object.fromEntries(
      Object.entries(value).slice(0, left).map(([key, item]) => [
        excerpt(key, MAX_KEY_CHARS),
        // Variables and headers often come as `{ name, value }`.
        copy(item, depth + 1, key === "value" ? value.name ?? value.key : key),
      ]),
    );
  };
  return copy(payload, 0);
}
