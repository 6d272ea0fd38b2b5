import { isByProduct } from "../../checks/changes.ts";
import { workingRuns } from "../../checks/evidence/runs.ts";
import { emptyProofLog, keepProofs, type Proof, PROOFS } from "../../checks/proofs.ts";
import { writingSteps } from "../../checks/writing.ts";
import { isWithin } from "../../lib/paths.ts";
import type { Effect, ReadCommand } from "../../shell/effects.ts";
import { stepsBefore, withScripts } from "../../shell/with-scripts.ts";
import { callTriggers, idOf, inCode, type OperatorRule, requirementsOf, type Trigger } from "../operator-rule.ts";
import { type Standing, standingIn } from "../review-standing.ts";
import type { Tag } from "../tags.ts";
import type { CallFacts, RailObjection, ResultFacts, ToolRail } from "../tool-rail.ts";
import { commandTags, fires, triggerTags } from "./commands.ts";
import { needsReview, type PendingProofs, shortfallsOf, summaryOf } from "./shortfalls.ts";
import { gatesRunBy, shownBy, sinceLastMove } from "./shown.ts";

/** A loop over many files would otherwise be checked once for each. */
const MAX_MOMENTS = 20;

/** For each time that the call does what the trigger names: the steps before it, and whether it waits on them. */
function momentsOf(trigger: Trigger, { call, analysis }: CallFacts): [Effect[], boolean][] {
  if (trigger.kind === "tool") return trigger.value === call.tool ? [[[], false]] : [];
  const effects = withScripts(analysis);
  const all = effects.filter((effect) => !(effect.script && effect.unreachable) && fires(trigger, effect));
  return all.filter((_, index) => index < MAX_MOMENTS || index === all.length - 1).map((effect) => {
    const { run, earlier } = stepsBefore(effect, effects);
    return [earlier, run.masking !== "conditional"];
  });
}

/** An earlier step whose failure would fail the call has also passed by the time that a later one runs. */
function pendingProofs(
  steps: Effect[],
  waits: boolean,
  rule: OperatorRule,
  facts: CallFacts,
  read: ReadCommand,
): PendingProofs {
  const keys = (some: Effect[]): string[] =>
    waits ? [...shownBy(some, rule.require, facts), ...gatesRunBy(some, facts, read)] : [];
  const [session, moved] = [keys(steps), sinceLastMove(steps)];
  return { proved: { session, HEAD: moved ? keys(moved) : session }, movesHead: moved !== undefined };
}

/** Checks and git's own bookkeeping leave the files as they are. */
function mayEdit(steps: readonly Effect[], root: string): boolean {
  return writingSteps(steps).some(({ effect, place = root }) =>
    effect.kind === "run"
      ? !effect.check && !(effect.argv[0] === "git" && /^(add|commit|push|tag)$/.test(effect.subcommand))
      : isWithin(root, place) && !isByProduct(place)
  );
}

function subjectOf(trigger: Trigger): string {
  if ("value" in trigger) return `\`${inCode(trigger.value, 80)}\``;
  return trigger.kind === "pr-open" ? "A pull request" : `A ${trigger.kind}`;
}

async function objectionOf(
  rule: OperatorRule,
  facts: CallFacts,
  read: ReadCommand,
): Promise<RailObjection | undefined> {
  let review: Standing | undefined;
  for (const trigger of callTriggers(rule)) {
    for (const [steps, waits] of momentsOf(trigger, facts)) {
      const pending = pendingProofs(steps, waits, rule, facts, read);
      if (needsReview(rule)) review ??= await standingIn(facts, await facts.worktree(facts.root));
      const shortfalls = shortfallsOf(rule, facts, {
        ...pending,
        review,
        writes: review && mayEdit(steps, facts.root),
      });
      if (shortfalls.length === 0) continue;
      const { missing, remedy } = summaryOf(shortfalls);
      const moves = pending.movesHead && shortfalls.some(({ since }) => since === "HEAD");
      const isUsers = shortfalls.every((shortfall) => shortfall.isUsers);
      const instead = isUsers
        ? `Now ${remedy}, and let them decide.`
        : moves
        ? `This call moves HEAD first, so do that step in a call of its own. Then ${remedy}, and try again.`
        : `First ${remedy}, then try again.`;
      return {
        rule: idOf(rule),
        verdict: isUsers || (rule.otherwise === "ask" && facts.config.mode === "paired") ? "ask" : "deny",
        seen: `${subjectOf(trigger)} must wait: ${missing}.`,
        instead: [instead, rule.body].filter(Boolean).join("\n"),
      };
    }
  }
}

function noteProofs(facts: ResultFacts): void {
  const { call, analysis, result: { exitCode }, failed, session, now: at } = facts;
  const wanted = requirementsOf(facts.rules);
  let proofs: Proof[] = [];
  if (call.action.kind === "shell" ? exitCode === 0 : !failed) {
    const sinceHead = shownBy(sinceLastMove(analysis.effects) ?? analysis.effects, wanted, facts);
    const head = facts.head() ?? "";
    proofs = shownBy(analysis.effects, wanted, facts)
      .map((key) => ({ key, head: sinceHead.includes(key) ? head : undefined, session, at }));
  } else if (exitCode && workingRuns(analysis).length === 1) {
    const commands = wanted.filter(({ kind }) => kind === "command");
    proofs = shownBy(workingRuns(analysis), commands, facts).map((key) => ({ key, session, at, failed: true }));
  }
  if (proofs.length > 0) facts.shared(PROOFS, emptyProofLog).update((log) => keepProofs(log, proofs));
}

const TESTED_PUSH = {
  ".tlc/harness/rules/tested.md": "---\non: push\nrequire: command(npm test)\notherwise: deny\n---\n",
};

export const operatorRulesOnCalls: ToolRail = {
  id: "rules",
  summary: "A commit, push, pull request, command or tool call, before the proof that one of your rules asks for.",
  switch: "rules.enabled",
  // It also gathers the proofs for rules on `stop`.
  isOn: ({ rules }) => requirementsOf(rules).length > 0,
  watches: ({ rules }) => rules.flatMap(callTriggers).flatMap(triggerTags),
  async check(facts) {
    const read = await facts.commandReader();
    const found: RailObjection[] = [];
    for (const rule of facts.rules) found.push(...[await objectionOf(rule, facts, read) ?? []].flat());
    return found;
  },
  after: {
    watches: ({ rules }) =>
      requirementsOf(rules).flatMap(({ kind, value }): Tag[] =>
        kind === "command" ? commandTags(value) : kind === "file" ? ["effect:write"] : []
      ),
    note: noteProofs,
  },
  examples: {
    config: { rules: { enabled: true } },
    catches: [
      { files: TESTED_PUSH, call: { shell: "git -C . push" }, rule: "rule:tested" },
      { files: { ...TESTED_PUSH, Makefile: "ship:\n\tgit push\n" }, call: { shell: "make ship" }, rule: "rule:tested" },
      { files: TESTED_PUSH, earlier: [{ shell: "npm test | tail" }], call: { shell: "git push" }, rule: "rule:tested" },
      {
        files: TESTED_PUSH,
        earlier: [{ shell: "npm test" }],
        call: { shell: "git commit -am more && git push" },
        rule: "rule:tested",
      },
    ],
    passes: [
      { files: { ...TESTED_PUSH, Makefile: "ship:\n\tnpm test\n\tgit push\n" }, call: { shell: "make ship" } },
      { files: TESTED_PUSH, earlier: [{ shell: "npm test" }], call: { shell: "git push" } },
      { files: TESTED_PUSH, call: { shell: "npm test && git push" } },
      { files: TESTED_PUSH, config: { rules: { enabled: false } }, call: { shell: "git push" } },
    ],
  },
};
