import { workingRuns } from "../../checks/evidence/runs.ts";
import { shortHash } from "../../lib/text.ts";
import type { CallFacts, ToolRail } from "../tool-rail.ts";

const MAX_COMMANDS = 20;

interface Repeats {
  /** The commands that have failed since anything was last done that could mend them. */
  failing: { command: string; tree?: string; count: number; at: number }[];
}

const noRepeats = (): Repeats => ({ failing: [] });

function keyOf({ call: { action }, cwd }: CallFacts): string | undefined {
  return action.kind === "shell" ? shortHash(`${cwd}\0${action.command.trim().split(/\s+/).join(" ")}`) : undefined;
}

/** A command that waits may well fail until it does not. */
function polls({ analysis }: CallFacts): boolean {
  return analysis.effects.some((effect) => effect.kind === "run" && effect.argv[0] === "sleep");
}

const FAILS = { shell: "npm test", exitCode: 1 };

export const repeatGuard: ToolRail = {
  id: "shell-stall",
  summary: "The same command again, after it has kept failing with nothing changed.",
  switch: "shell.stallDetection",
  isOn: ({ config }) => config.shell.stallDetection,
  watches: () => ["flag:failing"],
  async check(facts) {
    const earlier = facts.own("repeats", noRepeats).read().failing.find(({ command }) => command === keyOf(facts));
    if (!earlier || earlier.count + 1 < facts.config.shell.stallRepeatThreshold || earlier.at < facts.turnStartedAt()) {
      return [];
    }
    return earlier.tree !== await facts.tree() ? [] : [{
      verdict: "deny",
      seen: `This exact command has failed ${
        earlier.count === 1 ? "once" : `${earlier.count} times`
      }, and nothing has changed since.`,
      instead: "Read the error and change something, or tell the user what blocks you.",
    }];
  },
  after: {
    watches: () => ["failed", "flag:failing"],
    async note(facts) {
      const { call: { action }, analysis, failed, result, now } = facts;
      const memory = facts.own("repeats", noRepeats);
      const command = keyOf(facts);
      if (failed && command && result.exitCode !== undefined && !polls(facts)) {
        const [tree, since] = [await facts.tree(), facts.turnStartedAt()];
        memory.update((repeats) => {
          const earlier = repeats.failing.find((entry) =>
            entry.command === command && entry.tree === tree && entry.at >= since
          );
          const others = repeats.failing.filter((entry) => entry.command !== command);
          repeats.failing = [...others, { command, tree, count: (earlier?.count ?? 0) + 1, at: now }].slice(
            -MAX_COMMANDS,
          );
        });
        return facts.flag("failing", true);
      }
      // An install or a server started can mend a command without changing the tree.
      const acted = ["write", "mcp", "spawn"].includes(action.kind) || workingRuns(analysis).length > 0 ||
        analysis.effects.some(({ kind }) => kind === "delete");
      const passedNow = !failed && memory.read().failing.some((entry) => entry.command === command);
      if ((failed || !acted) && !passedNow) return;
      memory.update((repeats) => repeats.failing = []);
      facts.flag("failing", false);
    },
  },
  examples: {
    config: { shell: { stallDetection: true } },
    catches: [
      { earlier: [FAILS, { shell: "git status && cat README.md" }, FAILS], call: { shell: "npm  test" } },
      { config: { shell: { stallRepeatThreshold: 2 } }, earlier: [FAILS], call: { shell: "npm test" } },
    ],
    passes: [
      { earlier: [FAILS], call: { shell: "npm test" } },
      { earlier: [{ shell: "git status" }, { shell: "git status" }], call: { shell: "git status" } },
      { earlier: [FAILS, FAILS, { write: "a.ts", text: "" }], call: { shell: "npm test" } },
      { earlier: [FAILS, FAILS, { shell: "npm install" }], call: { shell: "npm test" } },
    ],
  },
};
