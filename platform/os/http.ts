// The network. Nothing here is reached until the operator asks for it.
import { isLoopback, shownAddress } from "../../core/lib/http.ts";
import { messageOf } from "../../core/lib/text.ts";

const MAX_REDIRECTS = 5;

/** At most `limit` bytes, and a little more if there was more. */
export async function readBody(response: Response, limit: number): Promise<Uint8Array> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let length = 0;
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    if ((length += chunk.length) > limit) break;
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** The cause of a failed request, without the address, which may hold a key. */
export function networkFault(error: unknown): string {
  if (error instanceof DOMException && error.name === "TimeoutError") return "no answer in time";
  const cause = error instanceof Error ? error.cause ?? error : error;
  return messageOf(cause).split(": ").filter((part) => !part.includes("://")).slice(-2).join(": ");
}

/** A proxy from the environment would otherwise be handed a loopback request, key and all, in the clear. */
export function directClient(url: URL): Deno.HttpClient | undefined {
  if (url.protocol !== "http:" || !isLoopback(url)) return undefined;
  const hostname = url.hostname.replace(/[[\]]/g, "");
  return Deno.createHttpClient({ proxy: { transport: "tcp", hostname, port: Number(url.port || 80) } });
}

/** Neither a key nor a body goes to an origin that the operator did not name. `leadsTo` is a redirect not followed. */
export async function post(url: URL, request: RequestInit): Promise<{ response: Response; leadsTo?: URL }> {
  for (let hops = 0;; hops++) {
    const response = await fetch(url, { ...request, method: "POST", redirect: "manual" });
    const { status, headers } = response;
    const location = status >= 300 && status < 400 && headers.get("location");
    if (!location) return { response };
    await response.body?.cancel();
    const next = new URL(location, url);
    // The other statuses ask for a GET, which cannot carry the body.
    const follows = next.origin === url.origin && (status === 307 || status === 308) && hops < MAX_REDIRECTS;
    if (!follows) return { response, leadsTo: next };
    url = next;
  }
}

/** The defaults suit the largest file that tlc fetches, which is its own binary. */
export async function download(url: URL, { megabytes = 512, seconds = 600 } = {}): Promise<Uint8Array> {
  const limit = megabytes * 1024 * 1024;
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(seconds * 1000) });
    const body = await readBody(response, response.ok ? limit : 0);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    if (body.length > limit) throw new Error(`it is over ${megabytes} MB`);
    return body;
  } catch (error) {
    throw new Error(`could not fetch ${shownAddress(url)}: ${networkFault(error)}`);
  }
}
