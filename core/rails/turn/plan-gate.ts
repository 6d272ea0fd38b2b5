import { matchesPath } from "../../lib/glob.ts";
import { relative } from "../../lib/paths.ts";
import { counted } from "../../lib/text.ts";
import type { StopRail } from "../stop-rail.ts";
import { emptyDeclarations } from "./declarations.ts";

/** A route folder such as `[id]` is a name, not a pattern. */
function covers(pattern: string, path: string): boolean {
  return matchesPath(pattern.replace(/[[(?]/g, "\\$&"), path);
}

export const planGate: StopRail = {
  id: "plan-gate",
  summary: "A changed file is outside `HARNESS_PLAN:`, with no reasoned deviation.",
  switch: "planGate.enabled",
  isOn: ({ config }) => config.planGate.enabled,
  protocol: () =>
    "Before you change files, list them on a line `HARNESS_PLAN: <paths>`. For any other file that you then change, " +
    "add a line `HARNESS_PLAN_DEVIATION: <path> — <reason>`.",
  category: "policy",
  readsChanges: true,
  check({ changes, own, config, now, root }) {
    const { plan, deviations, plannedAt } = own("declarations", emptyDeclarations).read();
    if (changes.length === 0 || now - plannedAt >= config.planGate.windowMinutes * 60_000) return undefined;
    const patterns = [...plan, ...deviations].map((pattern) => relative(root, pattern));
    const outside = changes.filter(({ path }) => !patterns.some((pattern) => covers(pattern, path)));
    return outside.length === 0 ? [] : [{
      headline: `${counted(outside.length, "file")} changed outside the declared plan`,
      findings: outside.map(({ path, status }) => ({ file: path, message: status })),
      need: "Undo each change, or give its reason on a line of its own: `HARNESS_PLAN_DEVIATION: <path> — <reason>`.",
    }];
  },
  examples: {
    config: { planGate: { enabled: true } },
    catches: [
      { says: ["HARNESS_PLAN: src/a.ts, docs/", "Done."], changes: { "src/a.ts": "a", "src/b.ts": "b" } },
      { says: ["HARNESS_PLAN: src/*.ts", "HARNESS_PLAN_DEVIATION: src/deep/b.ts"], changes: { "src/deep/b.ts": "b" } },
      { says: ["HARNESS_PLAN: a", "HARNESS_PLAN_DEVIATION: b — needed", "HARNESS_PLAN: c"], changes: { b: "b" } },
      { says: ["## HARNESS_PLAN:\n\n- `a.ts` — in place of b.ts"], changes: { "a.ts": "a", "b.ts": "b" } },
      { says: ["- **HARNESS_PLAN**: a.ts"], changes: { "b.ts": "b" } },
    ],
    passes: [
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
