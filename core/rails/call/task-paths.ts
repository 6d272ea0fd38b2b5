// The plan rail's first half. What a call does not show, its second half finds in the snapshot at the stop.
import { isByProduct } from "../../checks/changes.ts";
import { isInPaths, mayHoldPaths } from "../../checks/task/paths.ts";
import { progressOf } from "../../checks/task/progress.ts";
import { type ActiveTask, PLAN_GATE } from "../../checks/task/task.ts";
import { actor } from "../../floor/rule.ts";
import { isBelow, relative } from "../../lib/paths.ts";
import { listed, printable, quoteWord } from "../../lib/text.ts";
import { asWord } from "../../session/repository-text.ts";
import { worktreeHolding } from "../../session/worktrees.ts";
import type { Files } from "../../session/world.ts";
import type { Effect } from "../../shell/effects.ts";
import { isKnown } from "../../shell/marks.ts";
import { isHarness } from "../../undo/plan.ts";
import type { CallFacts, RailObjection, ToolRail } from "../tool-rail.ts";

/** One file stands for its folder, so that git is asked once. */
function firstFile(path: string, files: Files, depth = 10): string {
  const [name] = depth > 0 && files.kind(path) === "directory" ? files.list(path).sort() : [];
  return name === undefined ? path : firstFile(`${path}/${name}`, files, depth - 1);
}

/** The path that the effect would change against the task's terms. */
function barredPath(
  effect: Effect,
  task: ActiveTask,
  { root, world: { files, git }, shared }: CallFacts,
): string | undefined {
  if ((effect.kind !== "write" && effect.kind !== "delete") || effect.unreachable) return undefined;
  const { path: real, select, remote } = effect.target;
  if (!real || remote || !isKnown(real) || !isBelow(root, real) || worktreeHolding(real, root, git) !== root) {
    return undefined;
  }
  // These are how a change is taken back.
  if (effect.by[0]?.[0] === "git" && /^(checkout|restore|clean|stash|reset)$/.test(effect.subcommand)) return undefined;
  const path = relative(root, real);
  const isMany = select !== undefined || files.kind(real) === "directory";
  const isAllowed = task.phase !== "discovery" && (isInPaths(task, path) || (isMany && mayHoldPaths(task, path)));
  if (isAllowed || isHarness(path) || /^\.git(\/|$)/.test(path) || isByProduct(isMany ? `${path}/` : path)) {
    return undefined;
  }
  const { toUndo = [], strays = [] } = progressOf({ shared }, task) ?? {};
  if ([...toUndo, ...strays].includes(path) || git.isIgnored(real)) return undefined;
  // What git does not track may be the agent's own litter.
  return effect.kind === "delete" && (select || !git.isTracked(firstFile(real, files))) ? undefined : path;
}

function asksDone(effect: Effect): boolean {
  return effect.kind === "run" && effect.argv[0] === "tlc" && effect.argv.includes("task") &&
    effect.argv.includes("done");
}

function objection(effect: Effect, path: string, task: ActiveTask, { call }: CallFacts): RailObjection {
  const act = `${call.action.kind === "shell" ? actor(effect) : "This call"} would ${
    effect.kind === "delete" ? "remove" : "change"
  } ${path}`;
  if (isInPaths(task, path)) {
    return {
      verdict: "deny",
      seen: `${act}, and the task is in discovery, which is for reading.`,
      instead: "Once you know what to change, run `tlc task phase implementation`.",
      forUser: "the task is in discovery. `tlc task phase implementation` ends that.",
    };
  }
  return {
    verdict: "deny",
    seen: `${act}, which is outside the task's paths (${listed(task.paths.map(asWord), 6)}).`,
    instead:
      "Do the work inside them. If it cannot be done there, stop and tell the user which file you need, and why.",
    forUser: printable(
      `it is outside the task's paths. To allow it, run \`tlc task allow ${
        quoteWord(path)
      }\` in the project's root, in your own terminal.`,
    ),
  };
}

const plan = (fields: string): { task: string } => ({ task: `---\n${fields}\n---\n` });
const IN_SRC = plan("paths: src/*.{ts,tsx}, app/[id]");

export const taskPaths: ToolRail = {
  id: PLAN_GATE,
  summary: "A write outside the active task's paths, or any write while it is in discovery.",
  switch: "an active task",
  isOn: ({ task }) => task !== undefined,
  watches: ({ task }) => [
    ...task!.paths.length > 0 || task!.phase === "discovery" ? ["effect:write", "effect:delete"] as const : [],
    "run:tlc task",
  ],
  check(facts) {
    const task = facts.task!;
    for (const effect of facts.analysis.effects) {
      facts.world.checkTime?.();
      // The command would go by the file as it now is.
      if (task.diverged && asksDone(effect)) {
        return [{
          verdict: "deny",
          seen: "The task's plan was changed during this session, and the user has not accepted that.",
          instead: "Tell the user.",
          forUser: "the task's plan has changed. `tlc policy accept` adopts it.",
        }];
      }
      const path = barredPath(effect, task, facts);
      if (path !== undefined) return [objection(effect, path, task, facts)];
    }
    return [];
  },
  examples: {
    config: {},
    catches: [
      { ...IN_SRC, call: { write: "lib/a.ts", text: "" } },
      { ...IN_SRC, call: { shell: "sed -i s/app/tool/ README.md" } },
      { ...IN_SRC, call: { shell: "cd src && echo x > ../notes.txt" } },
      { ...IN_SRC, call: { shell: "git mv README.md src/readme.ts" } },
      { ...IN_SRC, files: { "lib/a.ts": "a" }, call: { shell: "rm -r lib" } },
      { ...plan("phase: discovery"), call: { write: "src/a.ts", text: "" } },
    ],
    passes: [
      { ...IN_SRC, call: { write: "src/a.tsx", text: "" } },
      { ...IN_SRC, call: { write: "app/[id]/page.tsx", text: "" } },
      {
        ...IN_SRC,
        files: { ".gitignore": "dist\n" },
        call: { shell: "echo x > dist/a.js; npm test > /tmp/out 2> /dev/null" },
      },
      { ...IN_SRC, files: { "src/a.ts": "a" }, call: { shell: "sed -i s/a/b/ src/*.ts && git commit -am Mend" } },
      { ...IN_SRC, call: { shell: "git restore README.md" } },
      { ...plan("phase: discovery"), call: { shell: "cat README.md > /tmp/notes && git log" } },
    ],
  },
};
