// One record a session, each holding the hash of the one before.
import { parseObject } from "../../lib/json.ts";
import { sha256 } from "../../lib/text.ts";
import type { Finished } from "./sessions.ts";

const SCHEMA = "harness.attestation.v1";

/** A place in the chain: a record's number, counted from 1, and its hash. */
export interface Link {
  seq: number;
  self: string;
}

export const GENESIS: Link = { seq: 0, self: "genesis" };

/** Null when the session left no copy of its policy. */
export interface PolicyInForce {
  policyFingerprint: string | null;
  railsActive: string[] | null;
}

export type Attestation = { schema: typeof SCHEMA; ts: string; prev: string } & Link & Finished & PolicyInForce;

export async function attest(after: Link, ts: string, facts: Finished & PolicyInForce): Promise<Attestation> {
  const body = { schema: SCHEMA, seq: after.seq + 1, ts, ...facts, prev: after.self } as const;
  return { ...body, self: await sha256(JSON.stringify(body)) };
}

export function parseAttestation(line: string): Attestation | undefined {
  const record = parseObject(line);
  const fits = record?.schema === SCHEMA && typeof record.seq === "number" && typeof record.self === "string";
  return fits ? record as unknown as Attestation : undefined;
}

export interface Break {
  /** The number that the first bad or missing record should have. */
  record: number;
  line: number;
  session: string | null;
  reason: string;
}

export interface Verification {
  /** How many records hold, and the last few of them. */
  verified: number;
  latest: Attestation[];
  head: Link;
  broken?: Break;
}

/** `anchor` is the last record that retention removed, and `written` the last that was added. */
export async function verify(
  lines: Iterable<string>,
  anchor: Link,
  written: Link,
  show: number,
): Promise<Verification> {
  const result: Verification = { verified: 0, latest: [], head: anchor };
  let line = 0;
  const broken = (reason: string, record?: Attestation): Verification => ({
    ...result,
    broken: { record: result.head.seq + 1, line, session: record ? String(record.session) : null, reason },
  });
  for (const text of lines) {
    line++;
    const record = parseAttestation(text);
    if (!record) return broken("it is not an attestation");
    // Retention moves the anchor before it cuts the file, and may have been stopped between the two.
    if (result.verified === 0 && anchor.seq > 0 && record.seq <= anchor.seq) continue;
    const { self, ...body } = record;
    if (await sha256(JSON.stringify(body)) !== self) return broken("its content does not match its hash", record);
    if (record.prev !== result.head.self) {
      return broken("it does not follow the record before it: one was removed, moved or rewritten", record);
    }
    if (record.seq === written.seq && self !== written.self) {
      return broken("it is not the one that was written", record);
    }
    result.head = { seq: record.seq, self };
    result.verified++;
    result.latest.push(record);
    if (result.latest.length > show) result.latest.shift();
  }
  line++;
  return result.head.seq < written.seq ? broken(`it is missing: ${written.seq} were written`) : result;
}
