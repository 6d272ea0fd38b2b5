import { covers, isInPaths } from "../../checks/task/paths.ts";
import { PLAN_GATE } from "../../checks/task/task.ts";
import { relative } from "../../lib/paths.ts";
import { counted } from "../../lib/text.ts";
import type { Change } from "../../undo/snapshots.ts";
import type { Breach, StopRail, TurnFacts } from "../stop-rail.ts";
import { emptyDeclarations } from "./declarations.ts";

function breach(changes: readonly Change[], where: string, need: string): Breach[] {
  const findings = changes.map(({ path, status }) => ({ file: path, message: status }));
  return changes.length === 0
    ? []
    : [{ headline: `${counted(changes.length, "file")} changed ${where}`, findings, need }];
}

/** The agent cannot excuse these itself, as it can a change outside the plan that it declared. */
function againstTask({ task, strays }: TurnFacts): Breach[] {
  const { early = [], outside = [] } = Object.groupBy(
    strays,
    ({ path }) => isInPaths(task!, path) ? "early" : "outside",
  );
  return [
    ...breach(
      outside,
      "outside the task's paths",
      "Put each back as it was. If the task cannot be done without it, tell the user why.",
    ),
    ...breach(early, "while the task is in discovery", "Put each back, or run `tlc task phase implementation`."),
  ];
}

function againstDeclared({ changes, own, config, now, root }: TurnFacts): Breach[] | undefined {
  const { plan, deviations, plannedAt } = own("declarations", emptyDeclarations).read();
  if (changes.length === 0 || now - plannedAt >= config.planGate.windowMinutes * 60_000) return undefined;
  const patterns = [...plan, ...deviations].map((pattern) => relative(root, pattern));
  return breach(
    changes.filter(({ path }) => !patterns.some((pattern) => covers(pattern, path))),
    "outside the declared plan",
    "Undo each change, or give its reason on a line of its own: `HARNESS_PLAN_DEVIATION: <path> — <reason>`.",
  );
}

const task = "---\npaths: src\n---\n";

export const planGate: StopRail = {
  id: PLAN_GATE,
  summary: "A changed file is outside the active task's paths, or outside `HARNESS_PLAN:` with no reasoned deviation.",
  switch: "planGate.enabled",
  isOn: ({ config, task }) => config.planGate.enabled || Boolean(task?.paths.length) || task?.phase === "discovery",
  protocol: ({ config, task }) =>
    task && !config.planGate.enabled
      ? undefined
      : "Before you change files, list them on a line `HARNESS_PLAN: <paths>`. For any other file that you then change, " +
        "add a line `HARNESS_PLAN_DEVIATION: <path> — <reason>`.",
  category: "policy",
  readsChanges: true,
  check(facts) {
    if (!facts.task) return againstDeclared(facts);
    const declared = facts.config.planGate.enabled ? againstDeclared(facts) : undefined;
    return facts.changes.length === 0 ? undefined : [...againstTask(facts), ...declared ?? []];
  },
  examples: {
    config: { planGate: { enabled: true } },
    catches: [
      { says: ["HARNESS_PLAN: src/a.ts, docs/", "Done."], changes: { "src/a.ts": "a", "src/b.ts": "b" } },
      { says: ["HARNESS_PLAN: src/*.ts", "HARNESS_PLAN_DEVIATION: src/deep/b.ts"], changes: { "src/deep/b.ts": "b" } },
      { says: ["HARNESS_PLAN: a", "HARNESS_PLAN_DEVIATION: b — needed", "HARNESS_PLAN: c"], changes: { b: "b" } },
      { says: ["## HARNESS_PLAN:\n\n- `a.ts` — in place of b.ts"], changes: { "a.ts": "a", "b.ts": "b" } },
      { says: ["- **HARNESS_PLAN**: a.ts"], changes: { "b.ts": "b" } },
      { task, says: ["HARNESS_PLAN_DEVIATION: lib/a.ts — src imports it"], changes: { "lib/a.ts": "a" } },
      { task: "---\nphase: discovery\n---\n", changes: { "src/a.ts": "a" } },
    ],
    passes: [
      { task, changes: { "src/deep/a.ts": "a", "coverage/lcov.info": "" } },
      { says: ["I have a plan: HARNESS_PLAN: src"], changes: { "lib/a.ts": "a" } },
      {
        says: ["**HARNESS_PLAN:** `app/[id]/page.tsx`, docs/**"],
        changes: { "app/[id]/page.tsx": "a", "docs/a/b.md": "b" },
      },
      {
        says: ["HARNESS_PLAN: src", "HARNESS_PLAN_DEVIATION: lib/a-b.ts -- src imports it"],
        changes: { "lib/a-b.ts": "a" },
      },
      {
        says: ["HARNESS_PLAN:\n1. a.ts: new\n2. b.ts (tests)", "HARNESS_PLAN_DEVIATION:\n- c.ts — a.ts needs it"],
        changes: { "a.ts": "a", "b.ts": "b", "c.ts": "c" },
      },
      { config: { planGate: { windowMinutes: 0 } }, says: ["HARNESS_PLAN: src"], changes: { "lib/a.ts": "a" } },
    ],
  },
};
