// One session's state in a line.
import type { CheckRecord } from "../checks/evidence/result.ts";
import { asText } from "../lib/json.ts";
import { clip, counted } from "../lib/text.ts";
import type { Row } from "../session/record.ts";
import type { Meter } from "./cost/meter.ts";
import { dollars } from "./cost/rates.ts";

/** A host may log a prompt some time after our hook has seen it. */
const PROMPT_LAG_MS = 60_000;

export interface Status {
  posture: string;
  paused: boolean;
  check: "green" | "failed" | "stale" | "none";
  /** Of the session's last stop with gates, and the tests that it named. */
  outcome: string | null;
  tests: string | null;
  refusals: number;
  faults: number;
  costUsd: number | null;
  /** The session has more records than were read, so the counts may be higher. */
  partial: boolean;
  /** Some tokens have no price, so the cost is higher. */
  unpriced: boolean;
  /** Why the hooks are taken not to be firing. */
  alarm: string | null;
}

/** Failed while the latest run of any gate or kind of check has failed. Undefined if none has run. */
export function lastCheck(
  rows: readonly Row[],
  own: readonly CheckRecord[],
): { passed: boolean; at: number } | undefined {
  const runs = [
    ...rows.filter(({ kind, attrs }) =>
      kind === "gate.outcome" && attrs.status !== "skipped" && attrs.outcome !== "unchecked" &&
      (attrs.rule === "grind" || attrs.rule === "checks-changed")
    )
      .map(({ attrs, ts }) => ({ names: [String(attrs.gate)], passed: attrs.passed === true, at: Date.parse(ts) })),
    ...own.filter(({ result }) => result !== "unknown")
      .map(({ kind, covers, result, at }) => ({ names: [kind, ...covers], passed: result === "passed", at })),
  ].sort((a, b) => a.at - b.at);
  const latest = new Map(runs.flatMap(({ names, passed }) => names.map((name) => [name, passed] as const)));
  return runs.length === 0 ? undefined : { passed: [...latest.values()].every(Boolean), at: runs.at(-1)!.at };
}

/** `rows` come newest first. */
export function lastOutcome(rows: readonly Row[]): Pick<Status, "outcome" | "tests"> {
  const { outcome, tests } = rows.find(({ kind }) => kind === "turn.outcome")?.attrs ?? {};
  return { outcome: asText(outcome) ?? null, tests: asText(tests) ?? null };
}

/** Every prompt leaves a record. `answeredAt` is the time of the last one that the model answered. */
export function missedPrompt(rows: readonly Row[], answeredAt: number | undefined): boolean {
  return answeredAt !== undefined && !rows.some(({ ts }) => Date.parse(ts) >= answeredAt - PROMPT_LAG_MS);
}

/** Ours, which the reports also give. The host's own figure stands in while ours is missing or short. */
export function sessionCost({ usd, unpriced }: Meter, hosts: number | undefined): Pick<Status, "costUsd" | "unpriced"> {
  if ((usd === 0 || unpriced) && hosts !== undefined && hosts > usd) return { costUsd: hosts, unpriced: false };
  return { costUsd: usd > 0 ? usd : null, unpriced };
}

export function statusText(
  { posture, paused, check, outcome, tests, refusals, faults, partial, costUsd, unpriced, alarm }: Status,
): string {
  if (alarm) return `tlc HOOKS NOT FIRING: ${alarm}`;
  return [
    `tlc ${posture}`,
    paused && "checks paused",
    check === "none" ? "no check yet" : `check ${check === "failed" ? "FAILED" : check}`,
    outcome && `last stop ${outcome}${tests ? ` (${clip(tests, 40)})` : ""}`,
    partial ? `${refusals}+ refusals` : counted(refusals, "refusal"),
    faults > 0 && `${counted(faults, "fault")}: run tlc doctor`,
    costUsd !== null ? dollars(costUsd) + (unpriced ? "+" : "") : unpriced && "cost unknown",
  ].filter(Boolean).join(" · ");
}
