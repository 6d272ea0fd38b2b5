// Work that no check has seen does not leave the machine.
import type { Settings } from "../rail.ts";
import { isByProduct, isCode } from "../../checks/changes.ts";
import { gateKey } from "../../checks/proofs.ts";
import { writingSteps } from "../../checks/writing.ts";
import { type Gate, gatesOf, isSwitchedOn } from "../../config/gates.ts";
import { isWithin, relative } from "../../lib/paths.ts";
import { listed } from "../../lib/text.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import { worktreeHolding } from "../../session/worktrees.ts";
import { type Effect, runBehind } from "../../shell/effects.ts";
import { gatesRunBy } from "../operator/shown.ts";
import type { CallFacts, RailObjection, ToolRail } from "../tool-rail.ts";

/** The gates that can send the agent back. */
function blockingGates({ config }: Settings): Gate[] {
  return gatesOf(config).filter((gate) =>
    isSwitchedOn(gate, config) && (gate.kind !== "docs" || config.docs.severity === "deny")
  );
}

async function objectionTo(push: Effect, facts: CallFacts): Promise<RailObjection[]> {
  const { world, config, analysis: { effects } } = facts;
  const root = worktreeHolding(push.cwd ?? facts.root, facts.root, world.git);
  if (root === undefined) return [];
  const { run, earlier } = runBehind(push, effects);
  const writes = writingSteps(earlier).filter(({ effect, place = root }) =>
    effect.kind === "run"
      ? !effect.check
      : isWithin(root, place) && isCode(relative(root, place), config.codePaths) && !isByProduct(place)
  );
  // In `npm test && git push`, the push waits for the check.
  const afterWrites = earlier.slice(earlier.indexOf(writes.at(-1)?.effect as Effect) + 1);
  const runsFirst = run.masking === "conditional"
    ? []
    : gatesRunBy(afterWrites, { config, root, world }, await facts.commandReader());
  const gates = facts.runnable(blockingGates(facts)).filter((gate) => !runsFirst.includes(gateKey(gate)));
  if (gates.length === 0) return [];

  const { session, work } = await facts.worktree(root);
  const { standingOfPush } = await import("../../checks/stop/before-push.ts");
  const writesFirst = writes.length > 0 && (writes.some(({ effect }) => effect.kind !== "run") ? "surely" : "maybe");
  const { unrun, doubts } = await standingOfPush(session, work, gates, config, writesFirst);
  const subject = push.kind === "push" ? "This pushes changes" : "This opens a pull request for changes";
  if (unrun.length > 0) {
    const place = root === facts.root ? "" : ` in ${excerpt(root, 200)}`;
    return [{
      verdict: "deny",
      seen: `${subject} that the ${listed(unrun.map(({ name }) => name), 3)} ${
        unrun.length > 1 ? "gates have" : "gate has"
      } not checked.`,
      instead: `Run \`tlc gate run\`${place} after your last edit, then push in a call of its own.`,
    }];
  }
  return doubts.length === 0 ? [] : [{
    verdict: "ask",
    seen: `${subject} although ${listed(doubts, 2)}.`,
    instead: "Mend that and run `tlc gate run` again, or let the user decide.",
  }];
}

const EDIT = { write: "src/a.js", text: "new" };

export const uncheckedPush: ToolRail = {
  id: "unchecked-push",
  summary: "A push or a new pull request before the gates have run on the agent's changes. It asks if they newly fail.",
  switch: "grind.checkBeforePush",
  isOn: (settings) =>
    settings.config.grind.checkBeforePush && !settings.config.grind.paused && blockingGates(settings).length > 0,
  watches: () => ["effect:push", "effect:pull-request"],
  async check(facts) {
    const pushes = facts.analysis.effects.filter(({ kind, unreachable }) =>
      (kind === "push" || kind === "pull-request") && !unreachable
    );
    const found: RailObjection[] = [];
    // The last in each directory has the most before it.
    for (const push of new Map(pushes.map((each) => [each.cwd, each])).values()) {
      found.push(...await objectionTo(push, facts));
    }
    return found;
  },
  examples: {
    config: { grind: { enabled: true, testCommand: "npm test" } },
    catches: [
      { prompt: "Go.", earlier: [EDIT], call: { shell: "git commit -am work && git push" } },
      { prompt: "Go.", earlier: [EDIT], call: { shell: "gh pr create --fill" } },
      { prompt: "Go.", earlier: [EDIT], call: { shell: "npm test; git push" } },
      { prompt: "Go.", call: { shell: "npm test && echo a >> a.js && git commit -am work && git push" } },
    ],
    passes: [
      { prompt: "Go.", call: { shell: "git push" } },
      { prompt: "Go.", earlier: [EDIT], call: { shell: "npm test && git commit -am work && git push" } },
      { prompt: "Go.", earlier: [EDIT], call: { shell: "git push --dry-run" } },
      { prompt: "Go.", earlier: [{ write: "README.md", text: "new" }], call: { shell: "git push" } },
      { config: { grind: { checkBeforePush: false } }, prompt: "Go.", earlier: [EDIT], call: { shell: "git push" } },
    ],
  },
};
