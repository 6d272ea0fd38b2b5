import { keyOf } from "../../checks/proofs.ts";
import { join } from "../../lib/paths.ts";
import { appliesAtStop, idOf, type OperatorRule } from "../operator-rule.ts";
import { type Standing, standingIn } from "../review-standing.ts";
import type { Breach, StopRail, TurnFacts } from "../stop-rail.ts";
import { needsReview, type PendingProofs, shortfallsOf, summaryOf } from "./shortfalls.ts";
import { isFile } from "./shown.ts";

/** The snapshot also shows the files that a script or a generator wrote. */
function pendingProofs({ require }: OperatorRule, facts: TurnFacts): PendingProofs {
  const { changes, root, world } = facts;
  const keysOf = (paths: readonly string[]): string[] =>
    require.filter(({ kind, value }) => kind === "file" && paths.some((path) => isFile(value, path, facts))).map(keyOf);
  const written = changes.filter(({ status }) => status !== "deleted").map(({ path }) => join(root, path));
  const session = keysOf(written);
  const uncommitted = new Set(session.length > 0 ? world.git.unsaved(root, []).map(({ path }) => path) : []);
  return { proved: { session, HEAD: keysOf(written.filter((path) => uncommitted.has(path))) }, movesHead: false };
}

function breachOf(rule: OperatorRule, facts: TurnFacts, review: Standing | undefined): Breach | undefined {
  const shortfalls = shortfallsOf(rule, facts, { ...pendingProofs(rule, facts), review });
  if (shortfalls.length === 0) return undefined;
  const { missing, remedy } = summaryOf(shortfalls);
  const breach = { rule: idOf(rule), headline: missing, need: `Before you finish, ${remedy}.` };
  const lines = rule.body.split("\n").filter(Boolean);
  if (rule.otherwise !== "warn" && !shortfalls.every(({ isUsers }) => isUsers)) {
    return { ...breach, remarks: lines };
  }
  // A warning shows only its first finding.
  return {
    ...breach,
    advisory: true,
    findings: [{ message: [idOf(rule), lines.join(" ")].filter(Boolean).join(": ") }],
  };
}

const NOTED = {
  ".tlc/harness/rules/noted.md": "---\non: stop\nrequire: file(CHANGELOG.md)\notherwise: follow-up\n---\n",
};
const LINTED = {
  ".tlc/harness/rules/linted.md": "---\non: stop\nrequire: command(make lint) since session\notherwise: deny\n---\n",
};

export const operatorRulesAtStop: StopRail = {
  id: "rules",
  summary: "A turn changed something, and lacks the proof that one of your rules on `stop` asks for.",
  switch: "rules.enabled",
  isOn: ({ rules }) => rules.some(appliesAtStop),
  category: "verification",
  readsChanges: true,
  async check(facts) {
    const rules = facts.rules.filter(appliesAtStop);
    if (rules.length === 0 || facts.changes.length === 0) return undefined;
    const review = rules.some(needsReview) ? await standingIn(facts, facts.checkout) : undefined;
    return rules.flatMap((rule) => breachOf(rule, facts, review) ?? []);
  },
  examples: {
    config: { rules: { enabled: true } },
    catches: [
      { files: NOTED, changes: { "a.ts": "a" }, rule: "rule:noted" },
      { files: LINTED, changes: { "a.ts": "a" }, ran: ["echo make lint", "make lint || true"], rule: "rule:linted" },
    ],
    passes: [
      { files: NOTED, changes: { "a.ts": "a", "CHANGELOG.md": "- a" } },
      { files: LINTED, changes: { "a.ts": "a" }, ran: ["make lint"] },
      { files: LINTED, says: ["Nothing needed to change."] },
    ],
  },
};
