// Sending one batch to an OTLP collector.
import { shownAddress } from "../../core/lib/http.ts";
import { messageOf } from "../../core/lib/text.ts";
import { answerIn, backoffMs, type CollectorAnswer } from "../../core/records/otlp/answer.ts";
import type { LogsRequest } from "../../core/records/otlp/logs.ts";
import { encodeRequest } from "../../core/records/otlp/protobuf.ts";
import type { Settings } from "../../core/records/otlp/settings.ts";
import { excerpt } from "../../core/secrets/excerpt.ts";
import { directClient, networkFault, post, readBody } from "../os/http.ts";
import { pause } from "../os/system.ts";

const MAX_ATTEMPTS = 5;
const MAX_RESPONSE_BYTES = 64 * 1024;

function clientFor({ authority, certificate, key }: Settings["tls"]): Deno.HttpClient | undefined {
  if (!authority && !certificate && !key) return undefined;
  try {
    const read = (path?: string): string | undefined => path && Deno.readTextFileSync(path);
    const caCerts = authority ? [read(authority)!] : [];
    return Deno.createHttpClient({ caCerts, cert: read(certificate), key: read(key) });
  } catch (error) {
    throw new Error(
      `could not load the files in the OTEL_EXPORTER_OTLP_*CERTIFICATE and *KEY variables: ${messageOf(error)}`,
    );
  }
}

export class Collector {
  private readonly client?: Deno.HttpClient;

  constructor(private readonly settings: Settings, private readonly userAgent: string) {
    this.client = directClient(settings.url) ?? clientFor(settings.tls);
  }

  /** Retries for as long as the timeout allows, and gives the last answer. */
  async send(request: LogsRequest, batchSize: number, onRetry: (why: string) => void): Promise<CollectorAnswer> {
    const { protocol, gzip, timeoutMs } = this.settings;
    const plain = new Blob([protocol === "http/json" ? JSON.stringify(request) : encodeRequest(request)]);
    const body = gzip ? await new Response(plain.stream().pipeThrough(new CompressionStream("gzip"))).blob() : plain;
    const [deadline, signal] = [Date.now() + timeoutMs, AbortSignal.timeout(timeoutMs)];
    for (let attempt = 1;; attempt++) {
      const answer = await this.attempt(await body.arrayBuffer(), batchSize, signal)
        .catch((error): CollectorAnswer => ({ kind: "retry", message: networkFault(error) }));
      answer.message &&= this.withoutKeys(answer.message);
      if (answer.kind !== "retry") return answer;
      const wait = answer.afterMs ?? backoffMs(attempt, Math.random());
      if (attempt === MAX_ATTEMPTS || Date.now() + wait >= deadline) return answer;
      onRetry(answer.message);
      await pause(wait);
    }
  }

  private async attempt(body: ArrayBuffer, batchSize: number, signal: AbortSignal): Promise<CollectorAnswer> {
    const { url, protocol, gzip } = this.settings;
    const headers = {
      "user-agent": this.userAgent,
      ...this.settings.headers,
      "content-type": protocol === "http/json" ? "application/json" : "application/x-protobuf",
      ...gzip ? { "content-encoding": "gzip" } : {},
    };
    const request = { headers, body, signal, client: this.client };
    const { response, leadsTo } = await post(url, request);
    if (leadsTo) {
      const message = `it redirects to ${shownAddress(leadsTo)}. If that is your collector, name it as the endpoint`;
      return { kind: "failed", message };
    }
    const reply = {
      status: response.status,
      header: (name: string) => response.headers.get(name),
      body: await readBody(response, MAX_RESPONSE_BYTES),
    };
    return answerIn(reply, batchSize, Date.now());
  }

  /** A server may quote the key that it refuses. */
  private withoutKeys(message: string): string {
    const { headers, url } = this.settings;
    const keys = [
      ...Object.values(headers).flatMap((value) => value.split(" ")),
      url.password,
      ...url.searchParams.values(),
    ];
    return excerpt(
      keys.filter((key) => key.length >= 8).reduce((text, key) => text.replaceAll(key, "…"), message),
      300,
    );
  }
}
