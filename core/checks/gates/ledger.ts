// What a project's gates have shown so far. Every session in the checkout shares it.
import { directoryOf, type Gate, type GateCommand } from "../../config/gates.ts";
import { sha256, shortHash } from "../../lib/text.ts";
import type { StateStore } from "../../session/ports.ts";
import type { Session } from "../../session/session.ts";
import type { GateJob } from "./select.ts";
import type { GateVerdict } from "./verdict.ts";

const MAX_VERDICTS = 24;
const MAX_RESOLUTIONS = 100;
const MAX_RESOLUTION_FILES = 8;

export interface StoredVerdict extends GateVerdict {
  /** A digest of the directory, the command and the whole tree. */
  key: string;
  /** When the run began. */
  at: number;
  /** Of the dependencies that were installed, which no snapshot shows. */
  dependencies?: string;
  /** A failure that was seen twice, so it is not flaky. */
  confirmed?: boolean;
  /** A failure of the agent's own run, whose output may be incomplete. */
  unofficial?: boolean;
  /** Why the command never got as far as checking anything. */
  fault?: string;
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

/** What is stored for the job on that tree. A pass of the whole command covers a run on a part of the project. */
export async function storedVerdict(
  session: Session,
  { gate, command }: Pick<GateJob, "gate" | "command">,
  tree: string,
): Promise<StoredVerdict | undefined> {
  const [exact, whole] = await Promise.all([command, gate.command].map((each) => verdictKey(gate, each, tree)));
  const { verdicts } = ledgerOf(session).read();
  return verdicts.findLast(({ key, exitCode }) => key === exact || (key === whole && exitCode === 0)) ??
    verdicts.find(({ key }) => key === whole);
}

/** The names of what is installed for a gate. Tools write their caches under names that start with a dot. */
export function dependenciesOf({ root, world: { files } }: Session, gate: Gate): string {
  const names = (folder: string): string[] =>
    files.list(folder).filter((name) => !/^(\.|__pycache__)/.test(name)).sort();
  const listing = [...new Set([root, directoryOf(gate, root)])].flatMap((place) => [
    `${place}/node_modules`,
    ...names(`${place}/node_modules`).filter((name) => name[0] === "@").map((scope) =>
      `${place}/node_modules/${scope}`
    ),
    ...[".venv", "venv"].flatMap((venv) =>
      names(`${place}/${venv}/lib`).map((python) => `${place}/${venv}/lib/${python}/site-packages`)
    ),
    `${place}/vendor`,
  ]).map(names);
  return shortHash(JSON.stringify(listing));
}

/** Whether nothing that a snapshot cannot show may have changed since the verdict. */
export function stillHolds(session: Session, gate: Gate, verdict: StoredVerdict, since: number): boolean {
  return verdict.at >= Math.max(since, session.lastWrite.read()) &&
    verdict.dependencies === dependenciesOf(session, gate);
}

export function keepResolution(ledger: GateLedger, fingerprint: string, files: readonly string[]): void {
  const others = ledger.resolutions.filter((resolution) => resolution.fingerprint !== fingerprint);
  ledger.resolutions = [...others, { fingerprint, files: files.slice(0, MAX_RESOLUTION_FILES) }].slice(
    -MAX_RESOLUTIONS,
  );
}
