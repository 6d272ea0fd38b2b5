// What has been seen to happen in a checkout, as far as any rule cares.
import type { Gate } from "../config/gates.ts";
import { shortHash } from "../lib/text.ts";
import type { Session } from "../session/session.ts";

export const PROOFS = "proofs";
const MAX_PROOFS = 500;

export interface Proof {
  /** A digest of the operator's words for it, so nothing that the agent typed is kept. */
  key: string;
  /** The commit that was checked out: empty if that is unknown, and absent if it has been left already. */
  head?: string;
  /** Absent for a gate that tlc ran. */
  session?: string;
  at: number;
  failed?: boolean;
}

export interface ProofLog {
  /** Oldest first. */
  proofs: Proof[];
}

export function emptyProofLog(): ProofLog {
  return { proofs: [] };
}

/** Hosts disagree on the case of a subagent's type. */
export function keyOf({ kind, value }: { kind: string; value: string }): string {
  return `${kind}:${shortHash(kind === "subagent" ? value.toLowerCase() : value)}`;
}

/** A gate whose command has changed starts afresh. */
export function gateKey({ kind, directory, command }: Gate): string {
  return `gate:${shortHash(JSON.stringify([kind, directory, command]))}`;
}

/** A failure withdraws every earlier pass, and stands until the next one. */
export function keepProofs(log: ProofLog, proofs: readonly Proof[]): void {
  for (const proof of proofs) {
    const isReplaced = ({ key, head, session, failed }: Proof): boolean =>
      key === proof.key && (proof.failed || failed || (head === proof.head && session === proof.session));
    log.proofs = [...log.proofs.filter((earlier) => !isReplaced(earlier)), proof].slice(-MAX_PROOFS);
  }
}

export function saveProofs(session: Pick<Session, "shared">, proofs: readonly Proof[]): void {
  if (proofs.length > 0) session.shared(PROOFS, emptyProofLog).update((log) => keepProofs(log, proofs));
}
