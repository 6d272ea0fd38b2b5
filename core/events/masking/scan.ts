// The first step after a call: look for secrets in what it returned. Few results hold one, so the rest loads later.
import { messageOf } from "../../lib/text.ts";
import { mask } from "../../secrets/mask.ts";
import type { Session, SessionAt } from "../../session/session.ts";
import type { Reply } from "../../session/verdict.ts";
import type { Analysis } from "../../shell/effects.ts";
import { flatten } from "./body.ts";
import { knownSecrets, type VariablesPort } from "./known.ts";

export type AfterCall = SessionAt<"tool-after" | "tool-failure">;

function warnUnscanned(session: Session, why: string): void {
  const message = `a call's output was not scanned for secrets, because ${why}.`;
  session.attempt("keep a notice", () => session.warnSurely(message));
}

/**
 * Leaves the event's result masked, for every later step. `analysis` may lack what the call only read, which `whole`
 * has. `flaw` says why part of the result may be missing.
 */
export async function scanResult(
  session: AfterCall,
  ports: VariablesPort,
  analysis: Analysis,
  whole: () => Promise<Analysis>,
  flaw?: string,
): Promise<Reply> {
  const { event: { result }, world, cwd } = session;
  if (flaw) warnUnscanned(session, flaw);
  try {
    const text = flatten(result.body ?? result.output);
    if (text === "") return {};
    const known = knownSecrets(world, ports, [cwd, ...analysis.effects.flatMap((effect) => effect.cwd ?? [])]);
    const { hidden } = mask(text, known);
    if (hidden.length === 0) return {};
    const { hideSecrets } = await import("../masking/hide.ts");
    return hideSecrets(session, await whole(), { known, suspects: hidden, isWhole: !flaw });
  } catch (error) {
    session.fault(`could not mask a call's output: ${messageOf(error)}`);
    warnUnscanned(session, "masking failed");
    return {};
  }
}
