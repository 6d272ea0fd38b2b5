// Work that no check has seen does not leave the machine.
import { isByProduct, isCode } from "../../checks/changes.ts";
import { gateKey } from "../../checks/proofs.ts";
import { writingSteps } from "../../checks/writing.ts";
import { type Gate, gatesOf, isSwitchedOn } from "../../config/gates.ts";
import { isWithin, relative } from "../../lib/paths.ts";
import { listed } from "../../lib/text.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import { worktreeHolding } from "../../session/worktrees.ts";
import type { Effect } from "../../shell/effects.ts";
import { stepsBefore, withScripts } from "../../shell/with-scripts.ts";
import { gatesRunBy } from "../operator/shown.ts";
import type { Settings } from "../rail.ts";
import type { CallFacts, RailObjection, ToolRail } from "../tool-rail.ts";

/** The gates that can send the agent back. */
function blockingGates({ config }: Settings): Gate[] {
  return gatesOf(config).filter((gate) =>
    isSwitchedOn(gate, config) && (gate.kind !== "docs" || config.docs.severity === "deny")
  );
}

async function objectionTo(push: Effect, effects: readonly Effect[], facts: CallFacts): Promise<RailObjection[]> {
  const { world, config } = facts;
  const root = worktreeHolding(push.cwd ?? facts.root, facts.root, world.git);
  if (root === undefined) return [];
  const { run, earlier } = stepsBefore(push, effects);
  // What a release script writes on its way, such as a version, is the project's own doing.
  const writes = writingSteps(earlier.filter(({ script }) => script === undefined)).filter(({ effect, place = root }) =>
    effect.kind === "run"
      ? !effect.check
      : isWithin(root, place) && isCode(relative(root, place), config.codePaths) && !isByProduct(place)
  );
  // In `npm test && git push`, the push waits for the check.
  const afterWrites = earlier.slice(earlier.indexOf(writes.at(-1)?.effect as Effect) + 1);
  const runsFirst = run.masking === "conditional"
    ? []
    : gatesRunBy(afterWrites, { config, root, world }, await facts.commandReader());
  const gates = facts.runnable(blockingGates(facts));
  if (gates.length === 0) return [];

  const { session, work } = await facts.worktree(root);
  const { standingOfPush } = await import("../../checks/stop/before-push.ts");
  const writesFirst = writes.length > 0 && (writes.some(({ effect }) => effect.kind !== "run") ? "surely" : "maybe");
  const { unrun, untried, doubts } = await standingOfPush(session, work, gates, config, {
    writesFirst,
    runsFirst: gates.filter((gate) => runsFirst.includes(gateKey(gate))),
  });
  const act = push.kind === "push" ? "pushes changes" : "opens a pull request for changes";
  const subject = `This${push.script ? `, through ${excerpt(push.script, 120)},` : ""} ${act}`;
  if (unrun.length + untried.length > 0) {
    const place = root === facts.root ? "" : ` in ${excerpt(root, 200)}`;
    const names = listed((unrun.length > 0 ? unrun : untried).map(({ name }) => name), 3);
    return [{
      verdict: "deny",
      seen: unrun.length > 0
        ? `${subject} that the ${names} ${unrun.length > 1 ? "gates have" : "gate has"} not checked.`
        : `${subject} to the ${names} checks themselves, and the earlier checks have not run on this code.`,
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
const SCRIPTS = {
  "package.json": JSON.stringify({
    scripts: { test: "node --test", ship: "git push", release: "npm test && bump && git commit -am v && git push" },
  }),
  Makefile: "ship:\n\tgit push\n",
};

export const uncheckedPush: ToolRail = {
  id: "unchecked-push",
  summary: "A push or a new pull request before the gates have run on the agent's changes. It asks if they newly fail.",
  switch: "grind.checkBeforePush",
  isOn: (settings) =>
    settings.config.grind.checkBeforePush && !settings.config.grind.paused && blockingGates(settings).length > 0,
  watches: () => ["effect:push", "effect:pull-request", "script:push", "script:pull-request"],
  async check(facts) {
    const effects = withScripts(facts.analysis);
    const pushes = effects.filter(({ kind, unreachable }) =>
      (kind === "push" || kind === "pull-request") && !unreachable
    );
    const found: RailObjection[] = [];
    // The last in each directory has the most before it.
    for (const push of new Map(pushes.map((each) => [each.cwd, each])).values()) {
      found.push(...await objectionTo(push, effects, facts));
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
      { files: SCRIPTS, prompt: "Go.", earlier: [EDIT], call: { shell: "npm run ship" } },
      { files: SCRIPTS, prompt: "Go.", earlier: [EDIT], call: { shell: "make ship" } },
    ],
    passes: [
      { files: SCRIPTS, prompt: "Go.", earlier: [EDIT], call: { shell: "npm run release" } },
      { files: SCRIPTS, prompt: "Go.", earlier: [EDIT], call: { shell: "npm test && make ship" } },
      { files: SCRIPTS, prompt: "Go.", call: { shell: "npm run ship" } },
      { prompt: "Go.", call: { shell: "git push" } },
      { prompt: "Go.", earlier: [EDIT], call: { shell: "npm test && git commit -am work && git push" } },
      { prompt: "Go.", earlier: [EDIT], call: { shell: "git push --dry-run" } },
      { prompt: "Go.", earlier: [{ write: "README.md", text: "new" }], call: { shell: "git push" } },
      { config: { grind: { checkBeforePush: false } }, prompt: "Go.", earlier: [EDIT], call: { shell: "git push" } },
    ],
  },
};
