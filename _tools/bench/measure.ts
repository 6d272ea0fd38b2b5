// Time and memory of whole hook processes. A subject is `{ box, command, payload }`.
import { runHook } from "./hook-process.ts";
import { printTable, progress } from "./report.ts";

const WARM_UP_ROUNDS = 3;
const MEMORY_RUNS = 5;
const TIME = "/usr/bin/time";

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

/** The highest resident size over a few runs, in MB of a million bytes. Unknown without the system's `time`. */
async function peakMegabytes(subject) {
  const [flags, pattern, unit] = Deno.build.os === "darwin"
    ? [["-l"], /(\d+)\s+maximum resident set size/, 1]
    : [["-f", "peak=%M"], /peak=(\d+)/, 1024];
  const peaks = [];
  try {
    for (let run = 0; run < MEMORY_RUNS; run++) {
      peaks.push(Number(pattern.exec((await runHook(subject, [TIME, ...flags])).stderr)[1]) * unit / 1e6);
    }
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  }
  return Math.max(...peaks);
}

/** Gives each subject back with its `median` and `p95` in ms, and its `megabytes`. */
export async function measure(subjects, rounds) {
  const times = subjects.map(() => []);
  for (let round = 1 - WARM_UP_ROUNDS; round <= rounds; round++) {
    // Every round runs every subject in a new order, so drift and a heavy predecessor weigh on all alike.
    const order = subjects.map((_, index) => [Math.random(), index]).sort(([a], [b]) => a - b);
    for (const [, index] of order) {
      const start = performance.now();
      await runHook(subjects[index]);
      if (round > 0) times[index].push(performance.now() - start);
    }
    if (round > 0) progress("rounds", round, rounds);
  }
  const measured = [];
  for (const [index, subject] of subjects.entries()) {
    const [median, p95] = [0.5, 0.95].map((share) => percentile(times[index], share));
    measured.push({ ...subject, median, p95, megabytes: await peakMegabytes(subject) });
  }
  return measured;
}

export function showMemory(megabytes) {
  return megabytes === undefined ? `unknown: needs ${TIME}` : `${megabytes.toFixed(1)} MB`;
}

export function printTimes(measured) {
  const row = (
    { name, median, p95, megabytes },
  ) => [name, `${median.toFixed(1)} ms`, `${p95.toFixed(1)} ms`, showMemory(megabytes)];
  printTable(["", "Median", "p95", "Peak memory"], measured.map(row));
}
