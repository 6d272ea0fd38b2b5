// How often a lesson was shown, and what its gate said next.
import type { CheckResult } from "../../checks/result.ts";
import { asObject } from "../../lib/json.ts";
import { countOf, type Lesson, namesGate } from "./lesson.ts";

export const COUNTERS = ["injectedCount", "gradeableCount", "helpedCount", "neutralCount"] as const;
export const USAGE = "lesson-usage";
const MAX_PENDING = 200;

type Counter = typeof COUNTERS[number];

export interface Credit {
  lesson: string;
  gate: string;
  /** Else `gate` is a kind, which a gate in any directory answers to. */
  exact: boolean;
}

/** One checkout's. It is folded into the stores later, so that showing a lesson does not rewrite them. */
export interface Usage {
  tallies: Record<string, Partial<Record<Counter, number>> & { lastAccessedAt?: string }>;
  pending: Credit[];
}

export function emptyUsage(): Usage {
  return { tallies: {}, pending: [] };
}

function keyOf({ tier, id }: Lesson): string {
  return `${tier} ${id}`;
}

function count({ tallies }: Usage, lesson: string, counter: Counter): void {
  const tally = tallies[lesson] ??= {};
  tally[counter] = countOf(tally[counter]) + 1;
}

/** Core lessons and the repository's have no file of ours to count in. */
export function isCounted({ tier, foreign }: Lesson): boolean {
  return tier !== "core" && !foreign;
}

/** `awaited` is the gate that is to grade it, if any. */
export function noteShown(usage: Usage, lesson: Lesson, time: string, awaited?: Omit<Credit, "lesson">): void {
  const key = keyOf(lesson);
  count(usage, key, "injectedCount");
  usage.tallies[key]!.lastAccessedAt = time;
  if (!awaited) return;
  const others = usage.pending.filter((credit) => credit.lesson !== key);
  if (others.length === usage.pending.length) count(usage, key, "gradeableCount");
  usage.pending = [...others, { ...awaited, lesson: key }].slice(-MAX_PENDING);
}

/** A failure served from the cache is the one that the lesson was shown for, and a known one is nobody's news. */
export function isVerdict({ status, facts, report }: CheckResult): boolean {
  if (report?.outcome === "known-failures" || report?.outcome === "unchecked") return false;
  return status === "pass" || (status === "fail" && !facts?.reused);
}

export function verdictsFor(credit: Credit, results: readonly CheckResult[]): CheckResult[] {
  return results.filter((result) =>
    isVerdict(result) &&
    (credit.exact ? result.check === credit.gate : namesGate(credit.gate, result.check))
  );
}

export function grade(usage: Usage, results: readonly CheckResult[]): void {
  usage.pending = usage.pending.filter((credit) => {
    const verdicts = verdictsFor(credit, results);
    if (verdicts.length === 0) return true;
    const helped = verdicts.every(({ status, report }) => status === "pass" && !report?.flaky.length);
    count(usage, credit.lesson, helped ? "helpedCount" : "neutralCount");
    return false;
  });
}

export function addTallies(lessons: readonly Lesson[], { tallies }: Usage): void {
  for (const lesson of lessons.filter(isCounted)) {
    if (!tallies[keyOf(lesson)]) continue;
    const tally = asObject(tallies[keyOf(lesson)]);
    for (const counter of COUNTERS) lesson.stored[counter] = countOf(lesson.stored[counter]) + countOf(tally[counter]);
    lesson.stored.lastAccessedAt = tally.lastAccessedAt ?? lesson.stored.lastAccessedAt;
  }
}

/** With nothing graded the rate is null: zero would say that it was measured and never helped. */
export function gradeOf({ stored }: Lesson): { grade: "helped" | "neutral" | "unproven"; helpRate: number | null } {
  const helped = countOf(stored.helpedCount);
  const graded = helped + countOf(stored.neutralCount);
  if (graded === 0) return { grade: "unproven", helpRate: null };
  return { grade: helped > 0 ? "helped" : "neutral", helpRate: helped / graded };
}
