// A rule that the operator wrote. It is plain JSON, because a session caches it with its policy.
import type { GateKind } from "../config/gates.ts";
import { excerpt } from "../secrets/excerpt.ts";
import { asRuleName } from "../session/repository-text.ts";

export const OCCASIONS = ["pr-open", "commit", "push", "stop"] as const;
export const CONSEQUENCES = ["deny", "ask", "follow-up", "warn"] as const;

export type Trigger = { kind: typeof OCCASIONS[number] } | { kind: "tool" | "command"; value: string };

export type Requirement =
  & ({ kind: "subagent" | "command" | "file" | "review"; value: string } | { kind: "gate"; value: GateKind })
  & { since: "HEAD" | "session" };

export interface OperatorRule {
  name: string;
  file: string;
  /** Its file is the project's, and not the machine's. */
  repository?: boolean;
  on: Trigger[];
  require: Requirement[];
  otherwise: typeof CONSEQUENCES[number];
  body: string;
}

export function idOf({ name, repository }: OperatorRule): string {
  return `rule:${repository ? asRuleName(name) : name}`;
}

/** A rule's own words, to stand between backticks that they cannot close. */
export function inCode(value: string, limit: number): string {
  return excerpt(value, limit).replaceAll("`", "'");
}

/** As it is written in a rule file. */
export function spelled(term: Trigger | Requirement): string {
  const window = "since" in term && term.kind !== "review" ? ` since ${term.since}` : "";
  return term.kind + ("value" in term ? `(${term.value})` : "") + window;
}

export function appliesAtStop({ on }: OperatorRule): boolean {
  return on.some(({ kind }) => kind === "stop");
}

/** Only a deny or an ask can be said before a call. */
export function callTriggers({ on, otherwise }: OperatorRule): Trigger[] {
  return otherwise === "deny" || otherwise === "ask" ? on.filter(({ kind }) => kind !== "stop") : [];
}

/** What is worth watching for: the requirements of the rules that can do something. */
export function requirementsOf(rules: readonly OperatorRule[]): Requirement[] {
  return rules.filter((rule) => appliesAtStop(rule) || callTriggers(rule).length > 0).flatMap((rule) => rule.require);
}
