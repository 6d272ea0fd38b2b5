// The part of the after-call pipeline that only a check needs.
import type { NamedCheck } from "../checks/evidence/named.ts";
import { noteCheck } from "../checks/evidence/note.ts";
import { ranNoTests } from "../checks/findings/index.ts";
import { saveProofs } from "../checks/proofs.ts";
import type { Gate } from "../config/gates.ts";
import type { Config } from "../config/schema.ts";
import { gatesRunBy, sinceLastMove } from "../rails/operator/shown.ts";
import type { SessionAt } from "../session/session.ts";
import { commandReader } from "../shell/analyze.ts";
import type { Analysis } from "../shell/effects.ts";
import type { WorkTreePort } from "../undo/work-tree.ts";

type AfterCall = SessionAt<"tool-after" | "tool-failure">;

/** Keeps the result of the gates that the agent ran, for the operator's rules. `tlc gate run` keeps its own. */
async function noteProofs(
  session: AfterCall,
  config: Config,
  { effects }: Analysis,
  failed: boolean,
  at: number,
): Promise<void> {
  const place = { config, root: session.root, world: session.world };
  const steps = effects.filter((step) => step.kind !== "run" || step.argv[0] !== "tlc");
  const moved = sinceLastMove(steps);
  const read = await commandReader(session.world);
  const keys = gatesRunBy(steps, place, read);
  const sinceHead = moved ? gatesRunBy(moved, place, read) : keys;
  const head = session.head() ?? "";
  saveProofs(
    session,
    keys.map((key) => ({ key, head: sinceHead.includes(key) ? head : undefined, session: session.key, at, failed })),
  );
}

export async function afterCheck(
  session: AfterCall,
  ports: WorkTreePort,
  config: Config,
  analysis: Analysis,
  named: readonly (NamedCheck & { gate: Gate })[],
  at: number,
): Promise<void> {
  const seen = await noteCheck(session, ports, analysis, named, { at, needsTree: config.evidence.enabled });
  if (!seen || seen.covers.length === 0 || !config.rules.enabled) return;
  const { exitCode, output } = session.event.result;
  const failed = seen.result === "failed";
  // A zero vouches for every unmasked step, whatever came after the gate.
  if (failed || (exitCode === 0 && !ranNoTests(output))) await noteProofs(session, config, analysis, failed, at);
}
