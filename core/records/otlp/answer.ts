// What a collector's response means for the batch that it was sent.
import { retryAfterMs } from "../../lib/http.ts";
import { asCount, asObject, asText, parseObject } from "../../lib/json.ts";
import { decodeFields } from "./protobuf.ts";

const RETRYABLE = [429, 502, 503, 504];
const FIRST_BACKOFF_MS = 500;
const MAX_RETRY_AFTER_MS = 60 * 60 * 1000;
const KEY_HINT = ", so check the key in OTEL_EXPORTER_OTLP_HEADERS (for a hook, with TLC_ in front)";

export type CollectorAnswer =
  /** The batch is done with, and must not be sent again. `rejected` of its records were not kept. */
  | { kind: "settled"; rejected: number; message?: string }
  | { kind: "too-large"; message: string }
  | { kind: "retry"; message: string; afterMs?: number }
  /** Trying again now would not help, and the records are not at fault. */
  | { kind: "failed"; message: string };

export interface HttpReply {
  status: number;
  header(name: string): string | null;
  body: Uint8Array;
}

/** From an export response or, on a failure, a `google.rpc.Status`. */
function detailsIn({ status, header, body }: HttpReply): { rejected?: number; message?: string } {
  const type = header("content-type") ?? "";
  const succeeded = status < 300;
  if (type.includes("json")) {
    const reply = parseObject(new TextDecoder().decode(body)) ?? {};
    if (!succeeded) return { message: asText(reply.message) };
    const { rejectedLogRecords, errorMessage } = asObject(reply.partialSuccess);
    return { rejected: asCount(Number(rejectedLogRecords)), message: asText(errorMessage) };
  }
  if (!type.includes("protobuf")) return {};
  const bytesOf = (value: unknown): Uint8Array => value instanceof Uint8Array ? value : new Uint8Array();
  const fields = decodeFields(succeeded ? bytesOf(decodeFields(body).get(1)) : body);
  return { rejected: asCount(fields.get(1)), message: asText(new TextDecoder().decode(bytesOf(fields.get(2)))) };
}

export function answerIn(reply: HttpReply, batchSize: number, now: number): CollectorAnswer {
  const { status, header } = reply;
  const { rejected = 0, message: said } = detailsIn(reply);
  if (status < 300) {
    return header("content-type")?.includes("html")
      ? { kind: "failed", message: "it answered with a web page, so it is not an OTLP endpoint" }
      : { kind: "settled", rejected: Math.min(rejected, batchSize), message: said };
  }
  const message = `it answered ${status}${said ? ` (${said})` : ""}`;
  if (RETRYABLE.includes(status)) {
    const asked = retryAfterMs(header("retry-after"), now);
    return { kind: "retry", message, afterMs: asked ? Math.min(asked, MAX_RETRY_AFTER_MS) : undefined };
  }
  if (status === 413) return { kind: "too-large", message };
  // A 400 with no Status in it comes from something in between, such as a TLS port that was sent plain HTTP.
  if (status === 400 && said) return { kind: "settled", rejected: batchSize, message };
  const hint = status === 401 || status === 403 ? KEY_HINT : "";
  return { kind: "failed", message: message + hint };
}

/** Doubles with each attempt. `random` is from 0 to 1, and keeps clients from returning together. */
export function backoffMs(attempt: number, random: number): number {
  return FIRST_BACKOFF_MS * 2 ** (attempt - 1) * (0.8 + 0.4 * random);
}
