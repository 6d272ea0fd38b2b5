// The core tier. It is general advice, so it goes with a send-back only under `intelligence.autopilot`.
import { type Lesson, readLessons } from "./lesson.ts";

export const STAGNATION = "stagnation";

const LESSONS: [gate: string, priority: number, instruction: string][] = [
  ["lint", 90, "Fix the flagged line. A suppression or a looser config is not a fix."],
  ["test", 90, "Decide from the assertion whether the code or the test is wrong, then edit."],
  ["comments", 80, "Keep a comment only if it says why. Delete one that retells the code."],
  ["ship", 95, "Claim only what a check has shown since your last edit."],
  ["empty-diff", 92, "If nothing changed, say so. Do not report it as work done."],
  [STAGNATION, 100, "Test a different guess about the cause. Another form of the last edit will fail too."],
];

export function coreLessons(): Lesson[] {
  const records = LESSONS.map(([failedGate, priority, instruction]) => (
    { id: `core:gate:${failedGate}`, failedGate, instruction, source: "core", confidence: 1, priority }
  ));
  return readLessons(records, "core");
}
