// The little of protobuf that OTLP logs need. Field numbers are those of opentelemetry-proto's logs and common files.
import type { AnyValue, KeyValue, LogRecord, LogsRequest } from "./logs.ts";

const [VARINT, FIXED64, SIZED, FIXED32] = [0, 1, 2, 5];
const encoder = new TextEncoder();

function varint(value: number | bigint): number[] {
  const bytes: number[] = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return [...bytes, Number(rest)];
}

function joined(parts: readonly ArrayLike<number>[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let filled = 0;
  for (const part of parts) {
    bytes.set(part, filled);
    filled += part.length;
  }
  return bytes;
}

function whole(field: number, value: number | bigint): number[] {
  return [field << 3 | VARINT, ...varint(value)];
}

function fixed(field: number, write: (view: DataView) => void): Uint8Array {
  const bytes = Uint8Array.of(field << 3 | FIXED64, 0, 0, 0, 0, 0, 0, 0, 0);
  write(new DataView(bytes.buffer, 1));
  return bytes;
}

function message(field: number, parts: readonly ArrayLike<number>[]): Uint8Array {
  return joined([[field << 3 | SIZED], varint(parts.reduce((sum, { length }) => sum + length, 0)), ...parts]);
}

function text(field: number, value: string): Uint8Array {
  return message(field, [encoder.encode(value)]);
}

function anyValue(field: number, value: AnyValue): Uint8Array {
  if ("stringValue" in value) return message(field, [text(1, value.stringValue)]);
  if ("boolValue" in value) return message(field, [whole(2, Number(value.boolValue))]);
  if ("intValue" in value) return message(field, [whole(3, BigInt(value.intValue))]);
  return message(field, [fixed(4, (view) => view.setFloat64(0, value.doubleValue, true))]);
}

function attributes(field: number, list: readonly KeyValue[]): Uint8Array[] {
  return list.map(({ key, value }) => message(field, [text(1, key), anyValue(2, value)]));
}

function logRecord(record: LogRecord): Uint8Array {
  return message(2, [
    fixed(1, (view) => view.setBigUint64(0, BigInt(record.timeUnixNano), true)),
    whole(2, record.severityNumber),
    text(3, record.severityText),
    anyValue(5, record.body),
    ...attributes(6, record.attributes),
    fixed(11, (view) => view.setBigUint64(0, BigInt(record.observedTimeUnixNano), true)),
    text(12, record.eventName),
  ]);
}

export function encodeRequest({ resourceLogs }: LogsRequest): Uint8Array<ArrayBuffer> {
  return joined(resourceLogs.map(({ resource, scopeLogs }) =>
    message(1, [
      message(1, attributes(1, resource.attributes)),
      ...scopeLogs.map(({ scope, logRecords }) =>
        message(2, [message(1, [text(1, scope.name), text(2, scope.version)]), ...logRecords.map(logRecord)])
      ),
    ])
  ));
}

/** A message's numbers and byte strings by field, as far as it can be read. */
export function decodeFields(bytes: Uint8Array): Map<number, number | Uint8Array> {
  const fields = new Map<number, number | Uint8Array>();
  let at = 0;
  const next = (): number => {
    let value = 0;
    for (let shift = 0; shift < 70; shift += 7) {
      const byte = bytes[at++] ?? 0;
      value += (byte & 127) * 2 ** shift;
      if (byte < 128) break;
    }
    return value;
  };
  while (at < bytes.length) {
    const tag = next();
    const [field, type] = [Math.floor(tag / 8), tag % 8];
    if (type === VARINT) fields.set(field, next());
    else if (type === SIZED) {
      const length = next();
      fields.set(field, bytes.subarray(at, at += length));
    } else if (type === FIXED64 || type === FIXED32) at += type === FIXED64 ? 8 : 4;
    else break;
  }
  return fields;
}
