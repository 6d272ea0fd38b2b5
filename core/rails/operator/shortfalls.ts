// Which of a rule's requirements do not hold, and how to say so.
import { emptyProofLog, gateKey, keyOf, type Proof, PROOFS } from "../../checks/proofs.ts";
import { MAX_ROUNDS } from "../../checks/review/review.ts";
import { SPAWN_REVIEWER } from "../../checks/review/reviewer.ts";
import { commandText, type Gate, gatesOf } from "../../config/gates.ts";
import { listed } from "../../lib/text.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import { asWord } from "../../session/repository-text.ts";
import { newTurn } from "../../session/turn.ts";
import { inCode, type OperatorRule, type Requirement } from "../operator-rule.ts";
import type { RailContext } from "../rail.ts";
import type { Standing } from "../review-standing.ts";

/** What will be so by the moment that is checked, beyond what is stored. */
export interface PendingProofs {
  /** The keys that will have been proved, in each window. */
  proved: Record<Requirement["since"], readonly string[]>;
  movesHead: boolean;
  /** Set for a rule that requires a review. */
  review?: Standing;
  /** Files may be written first. */
  writes?: boolean;
}

export interface Shortfall {
  since: Requirement["since"];
  /** A clause. */
  missing: string;
  /** An instruction, with no capital or full stop. */
  remedy: string;
  /** The agent can do nothing about it. */
  isUsers?: boolean;
}

function isInWindow(proof: Proof, { since }: Requirement, facts: RailContext, head: string): boolean {
  if (since === "HEAD" && proof.head !== head) return false;
  // With no commit to go by, the session is the only bound there is.
  if (since === "HEAD" && head !== "") return true;
  if (proof.session !== undefined) return proof.session === facts.session;
  const { firstStartedAt } = facts.own("turn", newTurn).read();
  return firstStartedAt > 0 && proof.at >= firstStartedAt;
}

function howToPass(kind: string, gates: readonly Gate[]): string {
  const [gate] = gates;
  if (!gate) return `tell the user that this project has no ${kind} gate to run`;
  const own = `\`${excerpt(commandText(gate.command), 200)}\`${
    gate.directory && ` in ${excerpt(gate.directory, 100)}`
  }`;
  return `run ${gates.length === 1 ? `${own} (or \`tlc gate run ${kind}\`)` : `\`tlc gate run ${kind}\``} with no pipe`;
}

function reviewShortfall({ review, writes }: PendingProofs): Omit<Shortfall, "since"> | undefined {
  const { state, summary, findings, isSpent, obstacle } = review!;
  if (state === "approved") {
    return writes
      ? {
        missing: "this call may change what the reviewer approved",
        remedy: "do the earlier steps in a call of their own",
      }
      : undefined;
  }
  if (obstacle) return { missing: `no review can be had: ${obstacle}`, remedy: "tell the user", isUsers: true };
  const found = state === "changes" && findings.length > 0 ? ` (${excerpt(findings.join(" "), 600)})` : "";
  if (isSpent) {
    const missing = `the reviewer's ${MAX_ROUNDS} rounds are used, and ${summary}`;
    return { missing, remedy: `tell the user how the review stands${found}`, isUsers: true };
  }
  return {
    missing: summary,
    remedy: `${state === "changes" ? `mend what it found${found}, and ` : ""}${SPAWN_REVIEWER}`,
  };
}

function wording({ kind, value, since }: Requirement, gates: readonly Gate[]): Omit<Shortfall, "since"> {
  const window = since === "HEAD" ? "since the last commit" : "in this session";
  const name = inCode(value, 120);
  switch (kind) {
    case "gate":
      return { missing: `the ${name} gate has not passed ${window}`, remedy: howToPass(name, gates) };
    case "command":
      return { missing: `\`${name}\` has not succeeded ${window}`, remedy: `run \`${name}\` with no pipe` };
    case "subagent":
      return {
        missing: `no ${asWord(value)} subagent has finished ${window}`,
        remedy: `run the ${asWord(value)} subagent to its end`,
      };
    default:
      return { missing: `\`${name}\` has not been written ${window}`, remedy: `write \`${name}\` with the edit tool` };
  }
}

export function shortfallsOf(
  rule: OperatorRule,
  facts: RailContext,
  pending: PendingProofs,
): Shortfall[] {
  const { proved, movesHead } = pending;
  const { proofs } = facts.shared(PROOFS, emptyProofLog).read();
  const head = facts.head() ?? "";
  return rule.require.flatMap((wanted) => {
    const { kind, value, since } = wanted;
    if (kind === "review") return [reviewShortfall(pending) ?? []].flat().map((found) => ({ since, ...found }));
    const isStored = (key: string): boolean =>
      !(movesHead && since === "HEAD") &&
      proofs.some((proof) => proof.key === key && !proof.failed && isInWindow(proof, wanted, facts, head));
    const fails = (key: string): boolean =>
      !proved.session.includes(key) && proofs.some((proof) => proof.key === key && proof.failed);
    const gates = kind === "gate" ? gatesOf(facts.config).filter((gate) => gate.kind === value) : [];
    const failing = gates.filter((gate) => fails(gateKey(gate)));
    if (failing.length > 0) {
      const places = excerpt(listed(failing.map(({ directory }) => directory || "the root")), 120);
      const missing = `the ${value} gate failed when it last ran${gates.length > 1 ? ` in ${places}` : ""}`;
      return [{ since, missing, remedy: `mend what fails and ${howToPass(value, failing)}` }];
    }
    // A stop runs only the gates of the directories that changed, so one pass is enough while none is failing.
    const keys = kind === "gate" ? gates.map(gateKey) : [keyOf(wanted)];
    return keys.some((key) => proved[since].includes(key) || isStored(key))
      ? []
      : [{ since, ...wording(wanted, gates) }];
  });
}

export function needsReview({ require }: OperatorRule): boolean {
  return require.some(({ kind }) => kind === "review");
}

export function summaryOf(shortfalls: readonly Shortfall[]): { missing: string; remedy: string } {
  return {
    missing: shortfalls.map(({ missing }) => missing).join(", and "),
    remedy: shortfalls.map(({ remedy }) => remedy).join(", and "),
  };
}
