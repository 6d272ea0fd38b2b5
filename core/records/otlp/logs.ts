// Records as OpenTelemetry log events, in the shape of OTLP's JSON encoding.
import { asCount, asText, isObject } from "../../lib/json.ts";
import { redact } from "../../secrets/redact.ts";
import type { Row } from "../../session/record.ts";

export type AnyValue = { stringValue: string } | { boolValue: boolean } | { intValue: string } | {
  doubleValue: number;
};

export interface KeyValue {
  key: string;
  value: AnyValue;
}

export interface LogRecord {
  timeUnixNano: string;
  observedTimeUnixNano: string;
  severityNumber: number;
  severityText: string;
  eventName: string;
  body: AnyValue;
  attributes: KeyValue[];
}

export interface LogsRequest {
  resourceLogs: {
    resource: { attributes: KeyValue[] };
    scopeLogs: { scope: { name: string; version: string }; logRecords: LogRecord[] }[];
  }[];
}

const SEVERITIES = { INFO: 9, WARN: 13, ERROR: 17 };

function valueOf(key: string, value: unknown): AnyValue | undefined {
  if (typeof value === "string") return { stringValue: redact(value).toWellFormed() };
  if (typeof value === "boolean") return { boolValue: value };
  if (typeof value !== "number" || !Number.isFinite(value)) return undefined;
  // A backend fixes an attribute's type by its first value, and a sum of money may happen to be whole.
  return Number.isSafeInteger(value) && !key.endsWith("_usd") ? { intValue: String(value) } : { doubleValue: value };
}

function keyValues(fields: Record<string, unknown>): KeyValue[] {
  return Object.entries(fields).flatMap(([key, field]) => {
    const value = valueOf(key, field);
    return value ? [{ key: key.toWellFormed(), value }] : [];
  });
}

function usageOf({ gen_ai: spend }: Row): Record<string, unknown> {
  if (!isObject(spend)) return {};
  const [read, written] = [asCount(spend.cache_read_tokens), asCount(spend.cache_write_tokens)];
  return {
    // The convention counts cached tokens as input. Our records do not.
    "gen_ai.usage.input_tokens": asCount(spend.input_tokens) + read + written,
    "gen_ai.usage.output_tokens": asCount(spend.output_tokens),
    "gen_ai.usage.cache_read.input_tokens": read,
    "gen_ai.usage.cache_creation.input_tokens": written,
    "tlc.cost_usd": spend.cost_usd,
    "tlc.cost_source": spend.cost_source,
  };
}

function severityOf({ kind, attrs }: Row): keyof typeof SEVERITIES {
  if (kind === "adapter.error") return "ERROR";
  return kind === "policy.deny" || kind === "cost.session_alert" || attrs.status === "fail" ? "WARN" : "INFO";
}

function nanoseconds(milliseconds: number): string {
  return milliseconds > 0 ? `${milliseconds}000000` : "0";
}

/** `uid` lets a backend drop a record that it took, but whose answer was lost. */
export function logRecordOf(row: Row, uid: string, observedAt: number): LogRecord {
  const severity = severityOf(row);
  const eventName = `tlc.${asText(row.kind) ?? "unknown"}`.toWellFormed();
  return {
    timeUnixNano: nanoseconds(Date.parse(row.ts)),
    observedTimeUnixNano: nanoseconds(observedAt),
    severityNumber: SEVERITIES[severity],
    severityText: severity,
    eventName,
    body: { stringValue: eventName },
    attributes: keyValues({
      ...Object.fromEntries(Object.entries(row.attrs).map(([key, value]) => [`tlc.${key}`, value])),
      "log.record.uid": uid,
      "gen_ai.agent.name": row.provider,
      "gen_ai.conversation.id": row.session_id,
      "gen_ai.response.model": row.model,
      "gen_ai.tool.name": row.attrs.tool_name,
      ...usageOf(row),
    }),
  };
}

export function logsRequest(logRecords: LogRecord[], resource: Record<string, string>, version: string): LogsRequest {
  const attributes = keyValues({ "service.name": "tlc", "service.version": version, ...resource });
  return { resourceLogs: [{ resource: { attributes }, scopeLogs: [{ scope: { name: "tlc", version }, logRecords }] }] };
}
