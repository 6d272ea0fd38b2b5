// What an endpoint's reply means.
import { isLoopback, retryAfterMs } from "../../lib/http.ts";
import { asObject, asText, type JsonObject, parseObject } from "../../lib/json.ts";
import { fail, type Failure, type FailureKind } from "./failure.ts";

export interface Prompt {
  system: string;
  user: string;
  /** Asks for one JSON object. */
  json?: boolean;
}

export type Answer = { text: string } | Failure;

const STATUSES: Record<number, FailureKind> = { 401: "key", 402: "credit", 408: "timeout", 429: "rate-limit" };
const PAUSE_MS = 500;

export function chatBody(model: string, { system, user, json }: Prompt): JsonObject {
  const messages = [{ role: "system", content: system }, { role: "user", content: user }];
  return { model, messages, stream: false, ...json && { temperature: 0, response_format: { type: "json_object" } } };
}

export function checkUrl(text: string): URL | Failure {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) return fail("bad-url", `"${text}" is not an http or https URL`);
  return url.protocol === "https:" || isLoopback(url) ? url : fail("plain-http", `${url.origin} is not encrypted`);
}

function failureFor(status: number, message: string): Failure {
  return fail(STATUSES[status] ?? (status >= 500 ? "server" : "rejected"), message);
}

/** An error that arose after the model had begun comes with status 200, and has its own code. */
function errorWithin(error: unknown): Failure {
  const { code, message } = asObject(error);
  const status = Number(code) >= 400 ? Number(code) : 500;
  return failureFor(status, `an error inside a 200: ${asText(message) ?? asText(error) ?? "no message"}`);
}

export function readReply(status: number, text: string): { body: JsonObject } | Failure {
  const body = parseObject(text);
  if (status >= 300) {
    const said = [asObject(body?.error).message, body?.error, body?.message, body?.detail].map(asText).find(Boolean);
    return failureFor(status, `HTTP ${status}${said ? `, ${said}` : ""}`);
  }
  if (body) return body.error ? errorWithin(body.error) : { body };
  return text.trim() === "" ? fail("empty", "the reply has no body") : fail("malformed-reply", "the reply is not JSON");
}

export function readChat({ choices }: JsonObject): Answer {
  if (!Array.isArray(choices)) return fail("malformed-reply", "the reply has no choices");
  const { error, message, finish_reason: finish } = asObject(choices[0]);
  if (error) return errorWithin(error);
  if (finish === "length") return fail("truncated", "the model ran out of tokens");
  if (finish === "content_filter") return fail("filtered", "the provider's filter stopped the answer");
  if (finish === "error" || finish === "insufficient_system_resource" || finish === "aborted") {
    return fail("server", `the answer was broken off (${finish})`);
  }
  const { content, refusal } = asObject(message);
  if (asText(refusal)) return fail("filtered", String(refusal));
  const text = Array.isArray(content) ? content.map((part) => asText(asObject(part).text) ?? "").join("") : content;
  return typeof text === "string" && text.trim() ? { text: text.trim() } : fail("empty", "the model said nothing");
}

/** How long to wait before trying again. Undefined when that would not help. */
export function retryDelay({ failure }: Failure, retryAfter: string | null, now: number): number | undefined {
  const asked = retryAfterMs(retryAfter, now);
  const passes = ["rate-limit", "server", "network", "timeout"].includes(failure);
  // A 402 with the header is a budget for requests in flight, which frees itself.
  if (asked !== undefined && (passes || failure === "credit")) return asked;
  return passes ? PAUSE_MS : undefined;
}

/** Models wrap JSON in a fence or a sentence even when told not to. */
export function objectIn(text: string): JsonObject | undefined {
  return parseObject(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
}
