// The chain of attestations. It is made from the record, so whichever process comes next finishes a killed one's work.
import { sha256 } from "../../core/lib/text.ts";
import { STOP_RAILS } from "../../core/rails/stop-rails.ts";
import { TOOL_RAILS } from "../../core/rails/tool-rails.ts";
import {
  attest,
  type Attestation,
  GENESIS,
  type Link,
  parseAttestation,
  type PolicyInForce,
  type Verification,
  verify,
} from "../../core/records/attest/chain.ts";
import { OpenSessions, type SessionSummary } from "../../core/records/attest/sessions.ts";
import { sessionKey } from "../../core/session/session-key.ts";
import { kindOf } from "../os/files.ts";
import { linesBackwards, linesOfFile } from "../os/lines.ts";
import { whileLocked } from "../os/locks.ts";
import { Store } from "../os/store.ts";
import { now } from "../os/system.ts";
import { heldPolicyStore } from "../policy/held-policy.ts";
import { HELD_POLICY_SUFFIX, type Project } from "../session/project.ts";
import { rowsAfter } from "./record-reader.ts";
import { appendLines } from "./records.ts";
import { rewriteLines } from "./trim.ts";

const MAX_CHAIN_BYTES = 16 * 1024 * 1024;

interface Progress {
  /** How far the record has been read. */
  cursor: string;
  open: SessionSummary[];
  /** Kept apart from the chain, so that a chain whose end was cut off does not verify. */
  written: Link;
  anchor: Link;
}

export function chainFile({ privateDir }: Project): string {
  return `${privateDir}/attestation.jsonl`;
}

export function progressStore({ privateDir }: Project): Store<Progress> {
  return new Store<Progress>(
    `${privateDir}/attested.json`,
    () => ({ cursor: "", open: [], written: GENESIS, anchor: GENESIS }),
  );
}

function withChain<Value>(project: Project, action: () => Value | Promise<Value>): Promise<Value> {
  return whileLocked(`${chainFile(project)}.lock`, action);
}

async function policyOf({ privateDir }: Project, { provider, session }: SessionSummary): Promise<PolicyInForce> {
  const path = `${privateDir}/sessions/${sessionKey(provider.replace(/\W/g, "_"), session)}${HELD_POLICY_SUFFIX}`;
  const { policy, sources } = heldPolicyStore(path).read();
  if (!policy) return { policyFingerprint: null, railsActive: null };
  // No paths, so that one policy has one fingerprint on every machine.
  const policyFingerprint = await sha256(JSON.stringify(sources.map(({ kind, text }) => [kind, text])));
  try {
    const active = [...TOOL_RAILS, ...STOP_RAILS].filter((rail) => !policy.floorOnly && rail.isOn(policy));
    return { policyFingerprint, railsActive: [...new Set(active.map(({ id }) => id))] };
  } catch {
    // An older build compiled it, without the settings of today's rails.
    return { policyFingerprint, railsActive: null };
  }
}

/** What a process added to the chain before it was killed, newest first. */
function unnoted(project: Project, written: Link): Attestation[] {
  const found: Attestation[] = [];
  for (const line of linesBackwards(chainFile(project))) {
    const record = parseAttestation(line);
    if (!record || record.seq <= written.seq) break;
    found.push(record);
  }
  return found;
}

/** Attests each session that has ended or gone idle, and returns those that are still open. */
export function attestFinished(project: Project): Promise<SessionSummary[]> {
  return withChain(project, async () => {
    const store = progressStore(project);
    const progress = store.read();
    const sessions = new OpenSessions(progress.open);
    let { cursor } = progress;
    for (const next of rowsAfter(project, cursor)) {
      sessions.add(next.row);
      cursor = next.cursor;
    }
    const { finished, open } = sessions.settle(now().getTime());
    if (cursor === progress.cursor && finished.length === 0) return open;

    const identity = ({ provider, session, lastSeenAt }: SessionSummary): string =>
      `${provider} ${session} ${lastSeenAt}`;
    const recovered = unnoted(project, progress.written);
    const done = new Set(recovered.map(identity));
    const added: Attestation[] = [];
    let last = recovered[0] ?? progress.written;
    for (const session of finished.filter((each) => !done.has(identity(each)))) {
      added.push(last = await attest(last, now().toISOString(), { ...session, ...await policyOf(project, session) }));
    }
    if (added.length > 0) appendLines(chainFile(project), added);
    store.update((stored) => Object.assign(stored, { cursor, open, written: { seq: last.seq, self: last.self } }));
    return open;
  });
}

function verifyLocked(project: Project, show: number): Promise<Verification> {
  const { anchor, written } = progressStore(project).read();
  return verify(linesOfFile(chainFile(project)).map(({ text }) => text), anchor, written, show);
}

export function verifyChain(project: Project, show: number): Promise<Verification> {
  return withChain(project, () => verifyLocked(project, show));
}

/** Removes records from the start, and returns how many. A broken chain is evidence, and is left as it is. */
export function trimChain(project: Project, before: string): Promise<number> {
  return withChain(project, async () => {
    const path = chainFile(project);
    if (!kindOf(path)) return 0;
    const { size } = Deno.statSync(path);
    const excess = size > MAX_CHAIN_BYTES ? size - MAX_CHAIN_BYTES * 0.75 : 0;
    let cut: { anchor: Link; end: number } | undefined;
    for (const { text, start, end } of linesOfFile(path)) {
      const record = parseAttestation(text);
      if (!record || record.ts >= before && start >= excess) break;
      cut = { anchor: { seq: record.seq, self: record.self }, end };
    }
    if (!cut || (await verifyLocked(project, 0)).broken) return 0;
    const { anchor, end } = cut;
    progressStore(project).update((stored) => stored.anchor = anchor);
    return rewriteLines(path, () => ({ start }) => start >= end);
  });
}
