// The rows in which tlc stood in an agent's way, or would have.
import { asText } from "../lib/json.ts";
import { parseRow, type Row } from "../session/record.ts";

export interface Decision {
  time: string;
  host: string;
  session: string;
  /** `deny`, `ask`, `allowed-once`, `sent-back`, `failed`, `skipped`, `would-block`, `masked`, `exposed` or `fault`. */
  verdict: string;
  rule: string | null;
  call: string | null;
  reason: string;
  /** For a gate at a stop: its outcome, and the tests that this is about. */
  outcome: string | null;
  tests: string | null;
  /** Those of the tests that newly fail, and what was done to the checks. */
  failing?: string;
  changedChecks?: string;
}

export function verdictOf({ kind, attrs }: Row): string | undefined {
  switch (kind) {
    case "gate.outcome":
      if (attrs.sent_back) return "sent-back";
      if (attrs.status === "fail") return "failed";
      return attrs.status === "skipped" || attrs.outcome === "unchecked" ? "skipped" : undefined;
    case "policy.deny":
      return String(attrs.permission);
    case "policy.observe":
      return attrs.would_fire ? "would-block" : undefined;
    case "policy.pass":
      return "allowed-once";
    case "secret.masked":
      return "masked";
    case "secret.exposed":
      return "exposed";
    case "adapter.error":
      return "fault";
  }
}

export function decisionOf(row: Row, verdict: string): Decision {
  const text = (value: unknown): string | null => value === undefined ? null : String(value);
  const { rule, command, tool_name, gate, seen, message, outcome, tests, failing, changed_checks } = row.attrs;
  return {
    time: row.ts,
    host: String(row.provider),
    session: String(row.session_id),
    verdict,
    rule: text(rule),
    call: text(command ?? tool_name ?? gate),
    reason: text(seen ?? message) ?? "",
    outcome: text(outcome),
    tests: text(tests),
    failing: asText(failing),
    changedChecks: asText(changed_checks),
  };
}

/** Whether a check at a stop is a gate, and not a rail or one of the operator's rules. */
export function isGateRule(rule: unknown): boolean {
  return rule === "grind" || rule === "docs" || rule === "ui" || rule === "checks-changed";
}

const AT_STOP = ["sent-back", "failed", "skipped"];

/** A decision for people. At a stop there is no call, and a gate that let the agent go is known by its outcome. */
export function wordsFor(decision: Decision): { label: string; subject: string; call: string; reason: string } {
  const { verdict, outcome, rule, call, tests, failing, changedChecks } = decision;
  const names = (rule === "checks-changed" ? changedChecks : failing) ?? tests;
  const cause = outcome === "known-failures" ? "it fails, as it did before the agent's work" : decision.reason;
  const reason = [cause, names].filter(Boolean).join(": ");
  if (!AT_STOP.includes(verdict)) return { label: verdict, subject: rule ?? "", call: call ?? "", reason };
  return {
    label: verdict === "sent-back" ? "sent back" : outcome ?? verdict,
    subject: isGateRule(rule) ? `${call} gate` : call ?? rule ?? "",
    call: "",
    reason: reason && sentence(reason),
  };
}

export function sentence(clause: string): string {
  return clause.charAt(0).toUpperCase() + clause.slice(1) + (/[.!?…]$/.test(clause) ? "" : ".");
}

/** Spares parsing the many lines that cannot be one. */
const MAY_DECIDE = /"(?:policy\.|secret\.|gate\.outcome|adapter\.error)/;

export function decisionIn(line: string): Decision | undefined {
  const row = MAY_DECIDE.test(line) ? parseRow(line) : undefined;
  const verdict = row && verdictOf(row);
  return verdict === undefined ? undefined : decisionOf(row!, verdict);
}

export function gateStatus({ attrs }: Row): "pass" | "fail" | "skipped" {
  if (attrs.status === "skipped" || attrs.deferred_to) return "skipped";
  return attrs.passed === true || attrs.status === "pass" ? "pass" : "fail";
}
