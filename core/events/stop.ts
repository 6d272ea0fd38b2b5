// The end of a turn: find what changed, run the checks, and send the agent back or let it go.
import type { Change } from "../checks/changes.ts";
import { followUp } from "../checks/follow-up.ts";
import { PAUSED_NOTICE } from "../checks/gates/result.ts";
import { noteStop } from "../checks/handoff.ts";
import type { CheckResult } from "../checks/result.ts";
import { countSendBack, settle } from "../checks/settle.ts";
import { shortHash } from "../lib/text.ts";
import { newTurn } from "../session/turn.ts";
import type { Reply } from "../session/verdict.ts";
import { type IncomingCommits, withoutIncoming } from "../undo/incoming.ts";
import { handoffStore } from "../../platform/checks/handoff.ts";
import { branchOf } from "../../platform/os/git.ts";
import { now } from "../../platform/os/system.ts";
import { WorkTree } from "../../platform/undo/work-tree.ts";
import { deliver } from "../context/deliver.ts";
import type { Hook } from "../session/session.ts";
import { captureTree } from "../../hooks/steps/capture.ts";
import { withoutOthers } from "../../hooks/steps/writes.ts";
import { STOP_CHECKS } from "../../hooks/stop/checks.ts";
import { learn } from "../context/lessons/learn.ts";
import type { Stop } from "../checks/turn-end.ts";

async function changesOf({ hook, turn, work, tree }: Stop): Promise<Change[] | undefined> {
  if (!work || !tree) return undefined;
  const changes = await hook.attemptAsync(
    "tell what this turn changed",
    () => turn.baseline ? work.changes(turn.baseline, tree) : work.dirt(),
  );
  return changes && withoutOthers(hook, changes, turn.startedAt);
}

function incomingOf({ hook, turn, work, changes }: Stop): IncomingCommits | undefined {
  if (!work || !turn.baseline || !turn.head || !changes?.length) return undefined;
  return hook.attempt("tell what was checked out in this turn", () => work.incoming(turn.head, turn.startedAt));
}

async function runChecks(stop: Stop): Promise<void> {
  const { hook, config, results } = stop;
  const policy = await hook.policy();
  for (const check of STOP_CHECKS.filter(({ isOn }) => isOn(policy))) {
    const skip = (
      reason: string,
    ): CheckResult[] => [{ rule: check.rule, check: check.rule, status: "skipped", reason }];
    if (config.grind.paused) {
      if (stop.changes?.length === 0) return;
      hook.warn(PAUSED_NOTICE);
      results.push(...skip("the checks are paused"));
    } else results.push(...await hook.attemptAsync(`run ${check.rule}`, () => check.run(stop)) ?? skip("tlc failed"));
  }
}

function record({ hook, config, results, changes }: Stop, sentBack: readonly CheckResult[]): void {
  for (const result of results) {
    const { rule, check, status, facts } = result;
    hook.record("gate.outcome", {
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
    host: hook.provider.title,
    session: hook.key,
    time: now().toISOString(),
    branch: branchOf(hook.project.root),
    changedFiles: changes?.map(({ path }) => path) ?? [],
  };
  const store = handoffStore(hook.project, (why) => hook.fault(why));
  hook.attempt("save the handoff", () => store.update((handoff) => noteStop(handoff, entry, results, config)));
}

export async function endTurn(hook: Hook<"stop">): Promise<Reply> {
  const { completed, continued, waiting } = hook.event;
  hook.record("generation.end", { completed, continued });
  // An interrupted turn claims nothing, and one that waits for its subagents will stop again.
  if (!completed || waiting) return {};
  const { config, checksTurns } = await hook.policy();
  const turn = hook.attempt("read the turn's state", () => hook.turn.read()) ?? newTurn();
  if (!turn.baseline && !checksTurns) return {};
  const work = WorkTree.of(hook.project);
  const stop: Stop = { hook, config, turn, work, tree: await captureTree(hook, work), results: [] };
  stop.changes = await changesOf(stop);
  stop.incoming = incomingOf(stop);
  // A merge can break what neither side did, so the gates still see all of one.
  if (stop.incoming?.isHead) stop.changes = withoutIncoming(stop.changes!, stop.incoming);
  await runChecks(stop);

  // A loop that cannot be counted cannot be capped, so it gets one round.
  const countable = !continued || hook.attempt("count the send-backs", () => hook.turn.update(() => true));
  const { sendBack, notices } = countable
    ? settle(stop.results, turn, config.grind.maxLoops)
    : settle(stop.results, { ...turn, sendBacks: 1 }, 1);
  const lessons = await hook.attemptAsync("learn from this turn", () => learn(stop, sendBack)) ?? [];
  record(stop, sendBack);
  if (sendBack.length === 0) return { notice: notices.join("\ntlc: ") };
  const text = deliver(hook, "stop", [
    { name: "rail", text: followUp(sendBack, turn.sendBacks + 1, config) },
    ...lessons,
  ])!;
  hook.attempt("count the send-backs", () =>
    hook.turn.update((stored) => {
      countSendBack(stored, sendBack);
      stored.followUp = shortHash(text.trim());
    }));
  return { followUp: text };
}
