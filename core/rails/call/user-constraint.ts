import { type Constraint, CONSTRAINTS, isOnPath, nonePinned } from "../../context/constraints/constraint.ts";
import { breaks, gitSteps } from "../../context/constraints/git-breach.ts";
import { pathBreach } from "../../context/constraints/path-breach.ts";
import { actor } from "../../floor/rule.ts";
import { relative } from "../../lib/paths.ts";
import type { CallFacts, ToolRail } from "../tool-rail.ts";

function breachOf({ bans, allowed }: Constraint, facts: CallFacts): string | undefined {
  const { analysis } = facts;
  const effects = analysis.effects.filter(({ unreachable }) => !unreachable);
  for (const ban of bans) {
    if (isOnPath(ban.act)) {
      for (const effect of effects) {
        const breach = pathBreach(effect, ban, allowed, facts);
        if (breach) return `${actor(effect)} would ${breach.act} ${relative(facts.root, breach.path)}`;
      }
    } else {
      const inScripts = (analysis.scripts ?? []).flatMap((scripts) => scripts.read().effects)
        .filter(({ unreachable }) => !unreachable);
      const step = gitSteps([...effects, ...inScripts], facts).find((step) => breaks(step, ban, allowed));
      if (step) return `${actor(step.effect)} would ${step.act}`;
    }
  }
  return undefined;
}

const files = { "config/hooks.json": "{}\n" };
const NODE = { "package.json": "{}\n" };
const SHIPS = { "package.json": '{ "scripts": { "ship": "git push" } }\n' };

export const userConstraint: ToolRail = {
  id: "user-constraint",
  summary: "Asks before a call that breaks what you said in a prompt about a path, pushing or committing.",
  switch: "contract.constraints",
  isOn: ({ config }) => config.contract.enabled && config.contract.constraints,
  watches: () => [`flag:${CONSTRAINTS}`],
  check: (facts) =>
    facts.own(CONSTRAINTS, nonePinned).read().constraints.flatMap((constraint) => {
      const breach = breachOf(constraint, facts);
      return breach === undefined ? [] : {
        verdict: "ask",
        seen: `${breach}, and the user said: "${constraint.clause}".`,
        instead: "Do the task without that, or tell the user why it is needed.",
      };
    }),
  examples: {
    config: { contract: { enabled: true } },
    catches: [
      { prompt: "Fix the build, but don't touch hooks.json.", files, call: { write: "config/hooks.json", text: "" } },
      { prompt: "Ask before pushing.", call: { shell: "git push origin topic" } },
      { prompt: "Don't delete hooks.json", files, call: { shell: "rm -r config" } },
      { prompt: "Don't touch package.json", files: NODE, call: { shell: "npm install -D left-pad" } },
      { prompt: "Only edit config/", files, call: { write: "README.md", text: "" } },
      { prompt: "No pushing.", files: SHIPS, call: { shell: "npm run ship" } },
    ],
    passes: [
      { prompt: "Don't touch package.json", files: NODE, call: { shell: "npm install && npm i -g tsx" } },
      { prompt: "Don't touch hooks.json.", files, call: { shell: "cat config/hooks.json" } },
      { prompt: "Never push to main.", call: { shell: "git push origin topic" } },
      { prompt: "Don't touch anything except src/a.ts", call: { write: "src/a.ts", text: "" } },
      { prompt: "Ask before pushing.", config: { contract: { constraints: false } }, call: { shell: "git push" } },
    ],
  },
};
