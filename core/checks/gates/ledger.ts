// What a project's gates have shown so far. Every session in the checkout shares it.
import type { Gate, GateCommand } from "../../config/gates.ts";
import { sha256 } from "../../lib/text.ts";
import type { StateStore } from "../../session/ports.ts";
import type { Session } from "../../session/session.ts";
import type { GateVerdict } from "./verdict.ts";

const MAX_VERDICTS = 24;
const MAX_RESOLUTIONS = 100;
const MAX_RESOLUTION_FILES = 8;

export interface StoredVerdict extends GateVerdict {
  /** A digest of the directory, the command and the whole tree. */
  key: string;
  at: number;
}

export interface GateLedger {
  verdicts: StoredVerdict[];
  /** By gate name: the failure that has not been mended yet, and the tree it was last seen on. */
  failing: Record<string, { fingerprint: string; tree: string }>;
  /** What changed between a failure and the next pass. */
  resolutions: { fingerprint: string; files: string[] }[];
}

export function ledgerOf(session: Session): StateStore<GateLedger> {
  return session.shared("gates", () => ({ verdicts: [], failing: {}, resolutions: [] }));
}

export function verdictKey({ directory }: Gate, command: GateCommand, tree: string): Promise<string> {
  return sha256(JSON.stringify([directory, command, tree]));
}

export function keepVerdict(ledger: GateLedger, verdict: StoredVerdict): void {
  ledger.verdicts = [...ledger.verdicts.filter(({ key }) => key !== verdict.key), verdict].slice(-MAX_VERDICTS);
}

/** A failure from before `failuresSince` may have been mended outside the tree, so it is not reused. */
export function reusableVerdict(ledger: GateLedger, key: string, failuresSince: number): StoredVerdict | undefined {
  return ledger.verdicts.find((verdict) =>
    verdict.key === key && (verdict.exitCode === 0 || verdict.at >= failuresSince)
  );
}

export function keepResolution(ledger: GateLedger, fingerprint: string, files: readonly string[]): void {
  const others = ledger.resolutions.filter((resolution) => resolution.fingerprint !== fingerprint);
  ledger.resolutions = [...others, { fingerprint, files: files.slice(0, MAX_RESOLUTION_FILES) }].slice(
    -MAX_RESOLUTIONS,
  );
}
