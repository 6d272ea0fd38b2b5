import { REVIEWER } from "../../../checks/review/reviewer.ts";
import { actor } from "../../../floor/rule.ts";
import { isWithin } from "../../../lib/paths.ts";
import type { Effect } from "../../../shell/effects.ts";
import { words } from "../../../shell/options.ts";
import { isAmong, type Programs } from "../../programs.ts";
import type { CallFacts, ToolRail } from "../../tool-rail.ts";

/** Changes that the analysis has no file effect for. */
const CHANGING: Programs = {
  "mkdir touch": "",
  git: "add am checkout cherry-pick merge mv pull rebase reset restore revert rm switch",
  "npm pnpm yarn bun pip pip3 uv poetry cargo gem bundle": "install i ci add remove uninstall update publish",
};
const CHANGING_EFFECTS = words("commit push patch discard drop-stash drop-branch hazard");

function changes(effect: Effect, { root, world }: CallFacts): boolean {
  if (effect.kind === "run") return isAmong(CHANGING, effect);
  if (effect.kind !== "write" && effect.kind !== "delete") return CHANGING_EFFECTS.includes(effect.kind);
  const { path } = effect.target;
  return path === undefined || isWithin(root, path) ||
    !["/dev", ...world.places.scratch].some((place) => isWithin(place, path));
}

const EXPLORER = { agentType: "Explore" };

/** Exploring agents search with the shell, so a command is refused only for what it is seen to change. */
export const readOnlySubagent: ToolRail = {
  id: "subagent-read-only",
  summary: "A change by a subagent of a read-only type, or by the reviewer.",
  switch: "subagents.readOnlyTypes",
  isOn: () => true,
  needs: "agent-type",
  watches: () => ["in-subagent"],
  check(facts) {
    const { caller: { agentType = "" }, config, analysis } = facts;
    if (![REVIEWER, ...config.subagents.readOnlyTypes].some((type) => type.toLowerCase() === agentType.toLowerCase())) {
      return [];
    }
    return analysis.effects.filter((effect) => changes(effect, facts)).slice(0, 1).map((effect) => ({
      verdict: "deny",
      seen: `${actor(effect)} makes a change, and ${agentType} subagents only read.`,
      instead: "Report the change to the agent that spawned you.",
    }));
  },
  examples: {
    config: {},
    catches: [
      { caller: EXPLORER, call: { write: "a.ts", text: "" } },
      { caller: EXPLORER, call: { shell: "git commit -am wip" } },
      { config: { subagents: { readOnlyTypes: [] } }, caller: { agentType: REVIEWER }, call: { shell: "rm a.ts" } },
      {
        config: { subagents: { readOnlyTypes: ["reviewer"] } },
        caller: { agentType: "reviewer" },
        call: { shell: "echo > a.ts" },
      },
    ],
    passes: [
      { caller: EXPLORER, call: { shell: "git log -3 && grep -n app README.md 2>/dev/null" } },
      { caller: EXPLORER, call: { shell: "git apply --check fix.patch && npm install --dry-run" } },
      { caller: { agentType: "general-purpose" }, call: { write: "a.ts", text: "" } },
    ],
  },
};
