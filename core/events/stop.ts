// The end of a turn: find what changed, run the checks, and send the agent back or let it go.
import { evidenceCheck } from "../checks/evidence/at-stop.ts";
import { followUp, mayBeBlocked } from "../checks/follow-up.ts";
import { handoffOf, noteStop } from "../checks/handoff.ts";
import { abandonOwed, isOwing, nothingOwed, type Owed, owedBy } from "../checks/owed.ts";
import { type CheckResult, failuresIn } from "../checks/result.ts";
import { countSendBack, failuresToSendBack, isCapped, otherNotices } from "../checks/settle.ts";
import { checkOwed, stopDeadline, type StopGatePorts } from "../checks/stop/at-stop.ts";
import { namesIn, publish, reportOf, type StopReport } from "../checks/stop/outcome.ts";
import { gateFacts, remindOfOwed, settleOwed } from "../checks/stop/settle-owed.ts";
import { taskCheck } from "../checks/task/at-stop.ts";
import { straysElsewhere } from "../checks/task/elsewhere.ts";
import { takeFinished, type TaskPorts } from "../checks/task/finish.ts";
import { keepStrays, straysAtStop } from "../checks/task/strays.ts";
import { runChecks, type TurnEnd, turnEnd } from "../checks/turn-end.ts";
import { gatesOf, isSwitchedOn, untrustedGates } from "../config/gates.ts";
import { deliver } from "../context/deliver.ts";
import { learn } from "../context/lessons/learn.ts";
import type { LessonPorts } from "../context/lessons/shown.ts";
import { listed, shortHash } from "../lib/text.ts";
import type { PolicyPort } from "../policy/policy.ts";
import { railChecks, readConversation, type StopRailPorts } from "../rails/run-stop-rails.ts";
import { blockedReason } from "../rails/turn/declarations.ts";
import { countUsage, type UsagePorts } from "../records/cost/usage.ts";
import { recordTurnEnd } from "../records/turn-rows.ts";
import type { Session, SessionAt } from "../session/session.ts";
import { newTurn, type Turn } from "../session/turn.ts";
import type { Reply } from "../session/verdict.ts";

export interface StopPorts extends PolicyPort, StopGatePorts, StopRailPorts, LessonPorts, UsagePorts, TaskPorts {
  /** A host that batches its writes starts this hook before the turn's last rows are on disk. False if they never come. */
  awaitTranscript(): Promise<boolean>;
}

const MAX_TESTS = 20;

/** The worktrees in which the agent has written, or has work left from before. One may have been removed since. */
function owedNow(session: Session, turn: Turn): Owed[] {
  const entries = session.attempt("read what is owed", () => owedBy(session));
  // With no prompt seen or no state to go by, the turn may have done anything.
  if (!entries || (turn.number === 0 && !entries.some(isOwing))) {
    const last = entries?.find(({ root }) => root === session.root) ?? nothingOwed(session, turn.baseline);
    return [{ ...last, paths: undefined, wrote: true }];
  }
  return entries.filter((entry) => isOwing(entry) && session.world.files.kind(entry.root));
}

function record(
  session: Session,
  { config, changes }: TurnEnd,
  results: readonly CheckResult[],
  sentBack: readonly CheckResult[],
  stop: StopReport | undefined,
): void {
  const outcome = stop?.outcome;
  for (const result of results) {
    const { rule, check, status, facts, report } = result;
    session.record("gate.outcome", {
      gate: check,
      rule,
      status,
      passed: status === "pass",
      sent_back: sentBack.includes(result),
      seen: status === "fail" ? result.headline : status === "skipped" ? result.reason : report?.reason,
      category: status !== "pass" && config.intelligence.failureClassification ? result.category : undefined,
      outcome: report && (report.outcome === "failed" ? outcome : report.outcome),
      tests: report &&
        (listed(namesIn({ gates: [report], findings: [...report.findings, ...report.known] })) || undefined),
      failing: report && (listed(namesIn({ gates: [], findings: report.findings })) || undefined),
      advisory: status === "fail" ? result.advisory === true : undefined,
      changed_checks: report &&
        (listed([...new Set(report.changedChecks.map(({ what }) => what))], 3, "; ") || undefined),
      ...facts,
    });
  }
  if (results.length === 0 && !changes?.length) return;
  const entry = {
    host: session.host.title,
    session: session.key,
    time: new Date(session.now()).toISOString(),
    branch: session.world.git.branchOf(session.root),
    outcome,
    tests: stop && namesIn(stop).slice(0, MAX_TESTS),
    blocked: outcome === "blocked" ? stop!.reason! : undefined,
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
  const { config, task } = policy;
  await session.attemptAsync("count the tokens used", () => countUsage(session, ports, policy));
  session.record("generation.end", { completed, continued, waiting });
  if (!completed && policy.checksTurns) session.attempt("keep what is owed", () => abandonOwed(session));
  // An interrupted turn claims nothing, and one that waits for its subagents will stop again.
  if (!completed || waiting) return {};
  const turn = session.attempt("read the turn's state", () => session.turn.read()) ?? newTurn();
  const finished = (): string[] => session.attempt("read the tasks", () => takeFinished(session, turn.startedAt)) ?? [];
  if (!turn.baseline && !policy.checksTurns) {
    session.record("turn.end", { turn: turn.number, has_gates: false });
    return { notice: finished().join("\ntlc: ") };
  }

  const owed = policy.checksTurns ? owedNow(session, turn) : [];
  const wrote = !policy.checksTurns || owed.some((entry) => entry.wrote);
  const contextUsed = policy.checksTurns ? await readConversation(session, ports) : undefined;
  const found = await turnEnd(session, config, turn, await ports.workTree(session), wrote);

  const gates = gatesOf(config).filter((gate) => isSwitchedOn(gate, config));
  const declared = policy.checksTurns
    ? session.attempt("read what the agent declared", () => blockedReason(session, turn))
    : undefined;
  const mayBeLast = declared !== undefined || isCapped(turn, config.grind.maxLoops, turn.sentBackOn);
  const deadline = stopDeadline(session);
  const plan = { gates, untrusted: untrustedGates(gates, policy), mayBeLast, deadline };
  const strays = task &&
    await session.attemptAsync("hold the turn to its task", () => straysAtStop(session, task, found));
  const checked = wrote ? await checkOwed(session, ports, plan, owed, found) : [];
  // A gate may have written files.
  const end = { ...found, strays, tree: checked.find((work) => work.session === session)?.tree ?? found.tree };
  const noReviewer = task?.review
    ? (await import("../context/reviewer/impostors.ts")).whyNoReviewer(session.host, session.world, session.cwd)
    : undefined;
  const taskLines = task ? straysElsewhere(session, task, checked) : [];
  const checks = [
    ...task ? [taskCheck(session, ports, { task, policy, deadline, noReviewer }, (line) => taskLines.push(line))] : [],
    ...config.evidence.enabled ? [evidenceCheck(session)] : [],
    ...railChecks(session, ports, policy, contextUsed),
  ];
  const results = await runChecks(session, checks, end, checked.flatMap((work) => work.results));

  const blocked = failuresIn(results).some(mayBeBlocked) ? declared : undefined;
  const trees = end.tree && [...new Set([end.tree, ...checked.map(({ tree }) => tree)])].join();
  // A loop that cannot be counted cannot be capped, so it gets one round.
  const countable = !continued || session.attempt("count the send-backs", () => session.turn.update(() => true));
  const sendBack = blocked === undefined && countable
    ? failuresToSendBack(results, turn, config.grind.maxLoops, trees)
    : [];
  const lessons = await session.attemptAsync(
    "learn from this turn",
    () => learn(session, ports, policy, results, sendBack),
  ) ?? [];

  const hasGates = gates.some(({ kind }) => kind !== "docs");
  const facts = hasGates || results.some(({ report }) => report && report.outcome !== "passed")
    ? gateFacts(session, checked, config)
    : undefined;
  const sendBacks = sendBack.length > 0 ? undefined : turn.sendBacks;
  const report = (facts || blocked !== undefined)
    ? reportOf(session, { gates: [], ...facts, blocked, sendBacks })
    : undefined;
  record(session, end, results, sendBack, report);
  const line = report && publish(session, report);
  session.attempt(
    "record the turn",
    () => recordTurnEnd(session, { end, checked, hasGates, sentBack: sendBack.length > 0, task, noReviewer }),
  );

  if (task && strays) {
    session.attempt("keep what strayed", () => keepStrays(session, task, strays, sendBack.length === 0));
  }

  if (sendBack.length === 0) {
    session.attempt("keep what is owed", () => settleOwed(checked, blocked !== undefined));
    const reminder = hasGates && !wrote && owed.length > 0
      ? session.attempt("read what is owed", () => remindOfOwed(session, owed))
      : undefined;
    return {
      notice: [line ?? reminder ?? [], taskLines, finished(), otherNotices(results, turn)].flat().join("\ntlc: "),
    };
  }
  const text = deliver(session, "stop", [
    { name: "rail", text: followUp(sendBack, turn.sendBacks + 1, config) },
    ...lessons,
  ])!;
  session.attempt("count the send-backs", () =>
    session.turn.update((stored) => {
      countSendBack(stored, sendBack, trees);
      stored.followUp = shortHash(text.trim());
    }));
  // The agent may now put the checks back, and the user should still know what it tried.
  return { followUp: text, notice: report?.outcome === "checks-changed" ? line : undefined };
}
