// One JSON request to a model's endpoint.
import { fail, type Failure } from "../../../core/assist/models/failure.ts";
import type { Endpoint } from "../../../core/assist/models/members.ts";
import { checkUrl, readReply, retryDelay } from "../../../core/assist/models/replies.ts";
import { shownAddress } from "../../../core/lib/http.ts";
import type { JsonObject } from "../../../core/lib/json.ts";
import { decodeText } from "../../../core/lib/text.ts";
import { directClient, networkFault, post, readBody } from "../../os/http.ts";
import { pause } from "../../os/system.ts";

const MAX_REPLY_BYTES = 8 * 1024 * 1024;

export interface Limits {
  /** For all attempts together. */
  seconds: number;
  /** Two unless set. */
  attempts?: number;
}

type Result = { body: JsonObject } | Failure & { retryAfter?: string | null };

async function send(url: URL, request: RequestInit, mask: (text: string) => string): Promise<Result> {
  const { response, leadsTo } = await post(url, request);
  const { status, headers } = response;
  if (leadsTo) return fail("redirect", `HTTP ${status} leads to ${shownAddress(leadsTo)}, which was not followed`);
  const bytes = await readBody(response, MAX_REPLY_BYTES);
  if (bytes.length > MAX_REPLY_BYTES) return fail("malformed-reply", "the reply is over 8 MB");
  return { ...readReply(status, mask(decodeText(bytes))), retryAfter: headers.get("retry-after") };
}

/** Never throws. */
export async function postJson({ url: address, key }: Endpoint, body: JsonObject, limits: Limits): Promise<Result> {
  const url = checkUrl(address);
  if ("failure" in url) return url;
  if (key && /[^!-~]/.test(key)) return fail("key", "the key holds a space, a line break or a character outside ASCII");
  const { seconds, attempts = 2 } = limits;
  const deadline = Date.now() + seconds * 1000;
  const signal = AbortSignal.timeout(seconds * 1000);
  const client = directClient(url);
  const headers = { "content-type": "application/json", ...key && { authorization: `Bearer ${key}` } };
  const request = { headers, body: JSON.stringify(body), signal, client };
  // Some servers quote the key that they reject.
  const mask = (text: string): string => key && key.length >= 12 ? text.replaceAll(key, "[redacted]") : text;
  try {
    for (let attempt = 1;; attempt++) {
      const result = await send(url, request, mask).catch((error): Result =>
        signal.aborted
          ? fail("timeout", `no answer in ${seconds} seconds`)
          : fail("network", `${url.origin}: ${networkFault(error)}`)
      );
      if ("body" in result) return { body: result.body };
      const { retryAfter = null, ...failure } = result;
      const delay = retryDelay(failure, retryAfter, Date.now());
      if (delay === undefined || attempt >= attempts || signal.aborted) return failure;
      if (Date.now() + delay >= deadline) {
        const wait = retryAfter === null ? "" : `; it asks for a wait of ${Math.ceil(delay / 1000)} seconds`;
        return { ...failure, detail: failure.detail + wait };
      }
      await pause(delay);
    }
  } finally {
    client?.close();
  }
}
