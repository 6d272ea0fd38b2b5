// Gates that a person or an agent runs by a command.
import type { Gate } from "../../config/gates.ts";
import type { Session } from "../../session/session.ts";
import { captureTree } from "../../undo/work-tree.ts";
import { baselineOf } from "../gates/baseline.ts";
import { splitFindings } from "../gates/compare.ts";
import { storedVerdict } from "../gates/ledger.ts";
import { resultOf, skipped, UNTRUSTED } from "../gates/result.ts";
import { type GateOptions, type GatePorts, GateRunner } from "../gates/runner.ts";
import type { GateJob } from "../gates/select.ts";
import type { GateVerdict } from "../gates/verdict.ts";
import { type Owed, owedStore } from "../owed.ts";
import type { CheckResult } from "../result.ts";
import { weakening } from "./assess.ts";
import { awaitsEarlierChecks, pushedWork } from "./before-push.ts";

/** A pass depends on things that no snapshot shows, and outside a turn no hook sees them change. */
export const REUSE_MS = 10 * 60_000;
const MAX_AGENTS = 3;

/** For each agent whose push would wait for that. */
async function tryEarlierChecks(
  runner: GateRunner,
  job: GateJob,
  verdict: GateVerdict,
  entries: readonly Owed[],
): Promise<void> {
  const { session, tree, options: { work } } = runner;
  if (!work || !tree || verdict.exitCode === undefined) return;
  for (const entry of entries.filter(({ wrote, abandoned }) => wrote && !abandoned).slice(-MAX_AGENTS)) {
    const pushed = await pushedWork(session, work, entry, tree);
    if (await awaitsEarlierChecks(session, work, job.gate, pushed, tree)) {
      await weakening({ runner, job, earlierJob: job, baseline: pushed.baseline, authored: pushed.authored }, verdict);
    }
  }
}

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
  const entries = session.attempt("read what is owed", () => owedStore(session).read().entries)
    ?.filter(({ root }) => root === session.root) ?? [];
  const owed = entries.findLast(({ wrote }) => wrote);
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
      await session.attemptAsync(
        "try the earlier checks",
        () => tryEarlierChecks(runner, job, attempt.verdict, entries),
      );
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
