import { isObject, parseObject } from "../lib/json.ts";
import { excerpt } from "../secrets/excerpt.ts";

export const SCHEMA = "harness.observability.v1";
const MAX_ATTRIBUTE_CHARS = 500;
const MAX_NAME_CHARS = 128;
/** Commands match on these, so a low limit must not cut them. */
const NAMES = ["rule", "gate", "call", "event", "outcome", "refusal", "undo_point", "task"];
const MAX_FILES = 20;

/** Raised while a session has a refusal that it may yet get round. */
export const REFUSED_FLAG = "refused";

export type RecordKind =
  | "session.start"
  | "session.end"
  | "prompt.submit"
  /** A turn's number, branch, task and undo point. */
  | "turn.start"
  | "generation.end"
  /** What the turn had changed at a stop, and what its task waits for. */
  | "turn.end"
  | "tool.fail"
  | "subagent.start"
  | "subagent.end"
  /** What a round of review came to. */
  | "review.outcome"
  | "compact"
  /** A refusal or an ask; `attrs.permission` says which. */
  | "policy.deny"
  /** A refusal that the operator lifted with `tlc allow`. */
  | "policy.pass"
  /** How the refusal with this `attrs.refusal` was got round. */
  | "policy.settled"
  /** How a check at the end of a turn came out. */
  | "gate.outcome"
  /** What all the checks of a stop came to. */
  | "turn.outcome"
  /** What a rail that is off would have done. */
  | "policy.observe"
  /** Text was sent to the model: its size and its blocks, never the text. */
  | "context.inject"
  /** The size and digest of what a compaction kept. */
  | "compact.summary"
  /** Tokens used since the last such row, for one model. */
  | "cost.turn"
  | "cost.session_alert"
  /** Secrets in a call's output were hidden from the model, or could not be. Only their names are kept. */
  | "secret.masked"
  | "secret.exposed"
  | "adapter.error"
  /** One run of one hook, on the debug plane. */
  | "hook.run";

export type Attributes = Record<string, string | number | boolean | undefined>;

/** `input_tokens` leaves out what the cache served. A price that is not known is null, never zero. */
export interface Spend {
  input_tokens: number;
  output_tokens: number;
  cache_read_tokens: number;
  cache_write_tokens: number;
  cost_usd: number | null;
  cost_source: string;
  /** Tokens of earlier rows that had no price, and that this row's cost is for. */
  priced_tokens?: number;
}

/** One line of the record. */
export interface Row {
  schema: typeof SCHEMA;
  level: "signal" | "debug";
  ts: string;
  provider: string;
  session_id: string;
  kind: RecordKind;
  attrs: Attributes;
  model?: string;
  gen_ai?: Spend;
}

export type Draft = Omit<Row, "schema" | "level">;

/** The only way to make a row, so that no text reaches the record unredacted or unbounded. */
export function makeRow(fields: Draft, limit: number = MAX_ATTRIBUTE_CHARS): Row {
  const attrs = Object.entries(fields.attrs).map(([key, value]) => [
    key,
    typeof value === "string" ? excerpt(value, NAMES.includes(key) ? Math.max(limit, MAX_NAME_CHARS) : limit) : value,
  ]);
  return {
    schema: SCHEMA,
    level: "signal",
    ...fields,
    session_id: excerpt(fields.session_id, MAX_NAME_CHARS),
    model: fields.model && excerpt(fields.model, MAX_NAME_CHARS),
    attrs: Object.fromEntries(attrs),
  };
}

export interface ChangedFile {
  path: string;
  status: string;
}

/** One attribute for each of the first files, so that each is redacted and cut alone. */
export function fileAttributes(files: readonly ChangedFile[]): Attributes {
  const named = files.slice(0, MAX_FILES).map(({ path, status }, index) => [`file_${index}`, `${status} ${path}`]);
  return { file_count: files.length, ...Object.fromEntries(named) };
}

export function filesIn(attrs: Attributes): ChangedFile[] {
  const files: ChangedFile[] = [];
  for (let text; files.length < MAX_FILES && typeof (text = attrs[`file_${files.length}`]) === "string";) {
    const space = text.indexOf(" ");
    files.push({ path: text.slice(space + 1), status: text.slice(0, space) });
  }
  return files;
}

export function parseRow(line: string): Row | undefined {
  const row = parseObject(line);
  return row?.schema === SCHEMA && typeof row.ts === "string" && isObject(row.attrs)
    ? row as unknown as Row
    : undefined;
}
