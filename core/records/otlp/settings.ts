// The OTLP exporter's standard variables, as they apply to logs over HTTP.
import { attempt } from "../../lib/attempt.ts";

type Variables = (name: string) => string | undefined;

const DEFAULT_TIMEOUT_MS = 10_000;
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

export type Protocol = "http/protobuf" | "http/json";

export interface Settings {
  url: URL;
  protocol: Protocol;
  headers: Record<string, string>;
  gzip: boolean;
  /** For one batch, its retries included. */
  timeoutMs: number;
  /** Paths of PEM files. */
  tls: { authority?: string; certificate?: string; key?: string };
  resource: Record<string, string>;
  /** Values that were ignored. */
  warnings: string[];
}

/** The first that is set and not empty. Some hosts hide `OTEL_*` from their hooks, so each has a `TLC_` form. */
function firstOf(env: Variables, ...names: string[]): { name: string; value: string } | undefined {
  return [...names.map((name) => `TLC_${name}`), ...names]
    .map((name) => ({ name, value: env(name)?.trim() ?? "" })).find(({ value }) => value !== "");
}

function option(env: Variables, suffix: string): ReturnType<typeof firstOf> {
  return firstOf(env, `OTEL_EXPORTER_OTLP_LOGS_${suffix}`, `OTEL_EXPORTER_OTLP_${suffix}`);
}

export const NO_ENDPOINT =
  'no collector is named. Set "export.endpoint" in the machine config, or OTEL_EXPORTER_OTLP_ENDPOINT (for a hook, with TLC_ in front)';

export function namesEndpoint(env: Variables, configured: string | null): boolean {
  return option(env, "ENDPOINT") !== undefined || configured !== null;
}

function urlFrom(env: Variables, configured: string | null): URL {
  const { name, value } = option(env, "ENDPOINT") ?? { name: "export.endpoint", value: configured ?? "" };
  const url = URL.canParse(value) ? new URL(value) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error(`${name} must be an http:// or https:// address.`);
  if (!name.includes("_LOGS_")) url.pathname = `${url.pathname.replace(/\/$/, "")}/v1/logs`;
  return url;
}

/** Undefined if any pair is malformed. */
function pairsIn(text: string): [string, string][] | undefined {
  const pairs = text.split(",").filter((pair) => pair.trim() !== "");
  if (pairs.some((pair) => pair.indexOf("=") < 1)) return undefined;
  const decoded = (pair: string): [string, string] => {
    const at = pair.indexOf("=");
    return [decodeURIComponent(pair.slice(0, at).trim()), decodeURIComponent(pair.slice(at + 1).trim())];
  };
  return attempt(() => pairs.map(decoded));
}

function headersFrom(env: Variables): Record<string, string> {
  const { name, value = "" } = option(env, "HEADERS") ?? {};
  const pairs = pairsIn(value);
  if (!pairs?.every(([key, text]) => /^[\w!#$%&'*+.^`|~-]+$/.test(key) && /^[\t\x20-\x7e]*$/.test(text))) {
    // The value is not shown, because it holds a key.
    throw new Error(`${name} must be name=value pairs of printable ASCII, percent-encoded and joined by commas.`);
  }
  return Object.fromEntries(pairs.map(([key, text]) => [key.toLowerCase(), text]));
}

/** Throws, naming the variable, when nothing could be sent. */
export function settingsFrom(env: Variables, configured: string | null): Settings {
  const warnings: string[] = [];
  const checked = (suffix: string, pattern: RegExp, wanted: string): string | undefined => {
    const found = option(env, suffix);
    if (!found || pattern.test(found.value.toLowerCase())) return found?.value.toLowerCase();
    warnings.push(`${found.name} is ignored: it must be ${wanted}.`);
    return undefined;
  };
  const protocol = checked("PROTOCOL", /^(grpc|http\/(protobuf|json))$/, "http/protobuf or http/json");
  if (protocol === "grpc") {
    throw new Error(
      "tlc does not speak gRPC. Set OTEL_EXPORTER_OTLP_LOGS_PROTOCOL=http/protobuf, and " +
        "OTEL_EXPORTER_OTLP_LOGS_ENDPOINT to the collector's HTTP address (usually port 4318, path /v1/logs).",
    );
  }
  const timeout = Number(checked("TIMEOUT", /^\d+$/, "a whole number of milliseconds") ?? DEFAULT_TIMEOUT_MS);
  const resource = pairsIn(firstOf(env, "OTEL_RESOURCE_ATTRIBUTES")?.value ?? "");
  if (!resource) warnings.push("OTEL_RESOURCE_ATTRIBUTES is ignored: it must be key=value pairs joined by commas.");
  const service = firstOf(env, "OTEL_SERVICE_NAME")?.value;
  return {
    url: urlFrom(env, configured),
    protocol: protocol as Protocol | undefined ?? "http/protobuf",
    headers: headersFrom(env),
    gzip: checked("COMPRESSION", /^(gzip|none)$/, "gzip or none") === "gzip",
    timeoutMs: Math.min(timeout || Infinity, MAX_TIMEOUT_MS),
    tls: {
      authority: option(env, "CERTIFICATE")?.value,
      certificate: option(env, "CLIENT_CERTIFICATE")?.value,
      key: option(env, "CLIENT_KEY")?.value,
    },
    resource: { ...Object.fromEntries(resource ?? []), ...service ? { "service.name": service } : {} },
    warnings,
  };
}
