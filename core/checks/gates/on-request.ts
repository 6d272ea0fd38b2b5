// Gates that a person or an agent runs by a command.
import type { Gate } from "../../config/gates.ts";
import type { Session } from "../../session/session.ts";
import { captureTree } from "../../undo/work-tree.ts";
import { owedStore } from "../owed.ts";
import type { CheckResult } from "../result.ts";
import { baselineOf } from "./baseline.ts";
import { splitFindings } from "./compare.ts";
import { storedVerdict } from "./ledger.ts";
import { resultOf, skipped, UNTRUSTED } from "./result.ts";
import { type GateOptions, type GatePorts, GateRunner } from "./runner.ts";

/** A pass depends on things that no snapshot shows, and outside a turn no hook sees them change. */
export const REUSE_MS = 10 * 60_000;

/** Runs each gate whole. `fresh` reuses nothing. */
export async function* runWhole(
  session: Session,
  ports: GatePorts,
  gates: readonly Gate[],
  { config, untrusted = [], work, fresh, onStart }:
    & { untrusted?: readonly Gate[]; fresh?: boolean }
    & Pick<GateOptions, "config" | "work" | "onStart">,
): AsyncGenerator<CheckResult> {
  const options = {
    config,
    work,
    onStart,
    holder: "`tlc gate run`",
    deadline: Infinity,
    since: session.now() - REUSE_MS,
  };
  const runner = new GateRunner(session, ports, options, await captureTree(session, work));
  const owed = session.attempt("read what is owed", () => owedStore(session).read().entries)
    ?.findLast((entry) => entry.root === session.root && entry.wrote);
  try {
    for (const gate of gates) {
      const job = { gate, files: [], command: gate.command };
      const failedLast = runner.tree &&
        (await session.attemptAsync("read earlier verdicts", () => storedVerdict(session, job, runner.tree!)))
            ?.exitCode !== 0;
      const attempt = untrusted.includes(gate)
        ? { reason: UNTRUSTED }
        : await runner.run(job, { again: Boolean(fresh || failedLast) });
      if (attempt.reason !== undefined) {
        yield skipped(gate, attempt.reason);
        continue;
      }
      const result = resultOf(job, attempt.verdict, attempt.reused, config);
      // In the middle of an agent's turn, a push goes by whether a failure is new.
      const earlier = result.status === "fail" && owed ? await baselineOf(runner, job, owed.baseline) : undefined;
      const known = earlier ? splitFindings(attempt.verdict, earlier).known.length : 0;
      yield result.status === "fail" && known > 0
        ? { ...result, remarks: [`${known} of these also failed before the agent's changes.`] }
        : result;
    }
  } finally {
    runner.close();
  }
}
