// The end of a turn: find what changed, run the checks, and send the agent back or let it go.
import { evidenceCheck } from "../checks/evidence/at-stop.ts";
import { followUp } from "../checks/follow-up.ts";
import { gatesCheck } from "../checks/gates/at-stop.ts";
import type { GatePorts } from "../checks/gates/runner.ts";
import { handoffOf, noteStop } from "../checks/handoff.ts";
import type { CheckResult } from "../checks/result.ts";
import { countSendBack, settle } from "../checks/settle.ts";
import { runChecks, type TurnCheck, type TurnEnd, turnEnd } from "../checks/turn-end.ts";
import { gatesOf, isSwitchedOn } from "../config/gates.ts";
import { deliver } from "../context/deliver.ts";
import { learn } from "../context/lessons/learn.ts";
import type { LessonPorts } from "../context/lessons/shown.ts";
import { shortHash } from "../lib/text.ts";
import { untrustedGates } from "../policy/notices.ts";
import type { Policy, PolicyPort } from "../policy/policy.ts";
import { railChecks, type StopRailPorts } from "../rails/run-stop-rails.ts";
import { countUsage, type UsagePorts } from "../records/cost/usage.ts";
import type { Session, SessionAt } from "../session/session.ts";
import { newTurn } from "../session/turn.ts";
import type { Reply } from "../session/verdict.ts";
import type { WorkTreePort } from "../undo/work-tree.ts";

export interface StopPorts extends PolicyPort, WorkTreePort, GatePorts, StopRailPorts, LessonPorts, UsagePorts {
  /** A host that batches its writes starts this hook before the turn's last rows are on disk. False if they never come. */
  awaitTranscript(): Promise<boolean>;
}

/** In the order they run. */
function checksOf(session: SessionAt<"stop">, ports: StopPorts, policy: Policy): TurnCheck[] {
  const gates = gatesOf(policy.config).filter((gate) => isSwitchedOn(gate, policy.config));
  return [
    ...gates.length > 0 ? [gatesCheck(session, ports, gates, untrustedGates(gates, policy))] : [],
    ...policy.config.evidence.enabled ? [evidenceCheck(session)] : [],
    ...railChecks(session, ports, policy),
  ];
}

function record(
  session: Session,
  { config, changes }: TurnEnd,
  results: readonly CheckResult[],
  sentBack: readonly CheckResult[],
): void {
  for (const result of results) {
    const { rule, check, status, facts } = result;
    session.record("gate.outcome", {
      gate: check,
      rule,
      status,
      passed: status === "pass",
      sent_back: sentBack.includes(result),
      seen: status === "fail" ? result.headline : status === "skipped" ? result.reason : undefined,
      category: status !== "pass" && config.intelligence.failureClassification ? result.category : undefined,
      ...facts,
    });
  }
  if (results.length === 0 && !changes?.length) return;
  const entry = {
    host: session.host.title,
    session: session.key,
    time: new Date(session.now()).toISOString(),
    branch: session.world.git.branchOf(session.root),
    changedFiles: changes?.map(({ path }) => path) ?? [],
  };
  session.attempt(
    "save the handoff",
    () => handoffOf(session).update((handoff) => noteStop(handoff, entry, results, config)),
  );
}

export async function stop(session: SessionAt<"stop">, ports: StopPorts): Promise<Reply> {
  const { completed, continued, waiting } = session.event;
  if (await session.attemptAsync("wait for the transcript", ports.awaitTranscript) === false) {
    session.fault(`${session.host.title} did not finish its transcript, so the turn's end may not have been read`);
  }
  const policy = await ports.policy();
  const { config } = policy;
  await session.attemptAsync("count the tokens used", () => countUsage(session, ports, policy));
  session.record("generation.end", { completed, continued });
  // An interrupted turn claims nothing, and one that waits for its subagents will stop again.
  if (!completed || waiting) return {};
  const turn = session.attempt("read the turn's state", () => session.turn.read()) ?? newTurn();
  if (!turn.baseline && !policy.checksTurns) return {};

  const end = await turnEnd(session, config, turn, await ports.workTree());
  const results = await runChecks(session, checksOf(session, ports, policy), end);

  // A loop that cannot be counted cannot be capped, so it gets one round.
  const countable = !continued || session.attempt("count the send-backs", () => session.turn.update(() => true));
  const { sendBack, notices } = countable
    ? settle(results, turn, config.grind.maxLoops)
    : settle(results, { ...turn, sendBacks: 1 }, 1);
  const lessons = await session.attemptAsync(
    "learn from this turn",
    () => learn(session, ports, config.intelligence.lessons, results, sendBack),
  ) ?? [];
  record(session, end, results, sendBack);
  if (sendBack.length === 0) return { notice: notices.join("\ntlc: ") };

  const text = deliver(session, "stop", [
    { name: "rail", text: followUp(sendBack, turn.sendBacks + 1, config) },
    ...lessons,
  ])!;
  session.attempt("count the send-backs", () =>
    session.turn.update((stored) => {
      countSendBack(stored, sendBack);
      stored.followUp = shortHash(text.trim());
    }));
  return { followUp: text };
}
