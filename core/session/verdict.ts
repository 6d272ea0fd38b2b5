import type { JsonObject } from "../lib/json.ts";
import { excerpt } from "../secrets/excerpt.ts";

/** There is no "allow": on some hosts it would skip the user's own permission prompt. */
export type Verdict = "deny" | "ask";

export interface Objection {
  rule: string;
  verdict: Verdict;
  /** What was seen, as one sentence. */
  seen: string;
  /** A safe way forward. It never says how to switch the rule off. */
  instead: string;
  /** Set where a pass would not help: what the user can do, as a clause and a sentence. */
  forUser?: string;
  /** Absolute paths of the files or folders that the call would destroy, ignored or in another work tree too. */
  atRisk?: readonly string[];
}

/** Everything a hook can say. An empty reply is no objection. */
export interface Reply {
  objection?: Objection;
  /** Sends the agent back to work, with this to read. */
  followUp?: string;
  /** For the model, beside whatever the event already gives it. */
  context?: string;
  /** For the reviewer, in place of its spawn's prompt. */
  prompt?: string;
  /** For the user alone. */
  notice?: string;
  /** For the model, in place of a call's result, and in the same shape. */
  replacement?: { body: unknown; exitCode?: number };
  /** Hides what was hidden in the result, in a payload that is to be recorded. No host is sent it. */
  maskPayload?(payload: JsonObject): JsonObject;
}

/** A deny beats an ask; among equals the first wins. */
export function strictest(objections: readonly Objection[]): Objection | undefined {
  return objections.find((objection) => objection.verdict === "deny") ?? objections[0];
}

export function explain({ rule, seen, instead }: Objection): string {
  return `tlc rule=${rule}: ${excerpt(seen, 400)} ${instead}`;
}
