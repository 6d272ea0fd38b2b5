import { matchesPath } from "../../../lib/glob.ts";
import { relative, resolve } from "../../../lib/paths.ts";
import { asWord } from "../../../session/repository-text.ts";
import type { Change } from "../../../undo/snapshots.ts";
import type { Settings } from "../../rail.ts";
import type { TurnFacts } from "../../stop-rail.ts";
import { emptyDeclarations } from "../declarations.ts";

export const VERDICT_FILE = "90-verdict.txt";

/** An agent cannot take a claim back, so it is not held to one for long. */
export const MAX_SEND_BACKS = 2;

export function hasClaim({ own, now, config, turnStartedAt }: TurnFacts): boolean {
  const { claimedAt } = own("declarations", emptyDeclarations).read();
  return claimedAt >= turnStartedAt() && now - claimedAt < config.shipGate.claimWindowMinutes * 60_000;
}

/** Writing the evidence is not the work. */
export function workOf({ changes, config, root }: TurnFacts): Change[] {
  const { evidenceDir } = config.shipGate;
  return changes.filter(({ path }) =>
    evidenceDir === null || !matchesPath(relative(root, resolve(root, evidenceDir)), path)
  );
}

export function claimProtocol({ config: { shipGate: { enabled, evidenceDir } } }: Settings): string {
  const needs = enabled && evidenceDir
    ? ` It needs a PASS in ${asWord(evidenceDir)}/<run>/${VERDICT_FILE}, written after your last change.`
    : "";
  return `When work is ready to ship, say so on a line \`HARNESS_SHIP_CLAIM: <summary>\`.${needs}`;
}
