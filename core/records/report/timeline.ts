// When decisions and gates happened: counts over the whole period, and the last decisions in full.
import { compareText } from "../../lib/text.ts";
import type { Row } from "../../session/record.ts";
import { type Decision, decisionOf, verdictOf } from "../decision.ts";

export const LANES = ["denied", "asked", "failed", "passed"] as const;
export type Lane = typeof LANES[number];

const LATEST = 200;
const MAX_BINS = 120;
const LANE_OF = new Map<string, Lane>([
  ["deny", "denied"],
  ["ask", "asked"],
  ["sent-back", "failed"],
  ["failed", "failed"],
  ["passed", "passed"],
]);

export function laneOf(verdict: string): Lane | undefined {
  return LANE_OF.get(verdict);
}

export class Timeline {
  /** A bin holds the counts from `key * binMs`. Bins are merged as the period grows. */
  bins = new Map<number, Record<Lane, number>>();
  binMs = 1000;
  decisions = 0;
  private first = Infinity;
  private last = -Infinity;
  private recent: Decision[] = [];

  add(row: Row): void {
    const verdict = verdictOf(row) ?? (row.kind === "gate.outcome" && row.attrs.passed ? "passed" : undefined);
    if (verdict === undefined) return;
    if (verdict !== "passed") this.remember(decisionOf(row, verdict));
    const [lane, time] = [laneOf(verdict), Date.parse(row.ts)];
    if (!lane || Number.isNaN(time)) return;
    this.first = Math.min(this.first, time);
    this.last = Math.max(this.last, time);
    while ((this.last - this.first) / this.binMs > MAX_BINS) this.widen();
    this.bin(Math.floor(time / this.binMs))[lane]++;
  }

  /** Newest first. */
  latest(): Decision[] {
    return this.recent.toReversed().sort((a, b) => compareText(b.time, a.time)).slice(0, LATEST);
  }

  private remember(decision: Decision): void {
    this.decisions++;
    this.recent.push(decision);
    if (this.recent.length > 2 * LATEST) this.recent = this.latest().reverse();
  }

  private bin(key: number): Record<Lane, number> {
    return this.bins.get(key) ?? this.bins.set(key, { denied: 0, asked: 0, failed: 0, passed: 0 }).get(key)!;
  }

  private widen(): void {
    const narrow = this.bins;
    this.bins = new Map();
    this.binMs *= 2;
    for (const [key, counts] of narrow) for (const lane of LANES) this.bin(Math.floor(key / 2))[lane] += counts[lane];
  }
}
