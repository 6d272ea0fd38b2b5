import { type JsonObject, parseObject, salvageObject } from "../../core/lib/json.ts";
import { decodeText } from "../../core/lib/text.ts";
import { readStdin } from "../../platform/os/system.ts";

const MAX_PAYLOAD_MEGABYTES = 16;
/** Enough of an oversized payload to learn who sent it and what for. */
const SALVAGE_BYTES = 64 * 1024;

export interface Payload {
  fields: JsonObject;
  /** Set when `fields` is not all that the host meant to send. */
  flaw?: { message: string; hidesInput: boolean };
}

export function readPayload(): Payload {
  const { bytes, overflowed } = readStdin(MAX_PAYLOAD_MEGABYTES * 1024 * 1024);
  const text = decodeText(overflowed ? bytes.subarray(0, SALVAGE_BYTES) : bytes);
  const whole = overflowed ? undefined : parseObject(text);
  if (whole) return { fields: whole };
  const fields = salvageObject(text);
  if (overflowed) {
    return {
      fields: fields ?? {},
      flaw: { message: `the payload is over ${MAX_PAYLOAD_MEGABYTES} MB`, hidesInput: true },
    };
  }
  if (fields) return { fields, flaw: { message: "the payload is cut off or malformed", hidesInput: true } };
  const message = text.trim() === "" ? "the payload is empty" : "the payload is not a JSON object";
  return { fields: {}, flaw: { message, hidesInput: false } };
}
