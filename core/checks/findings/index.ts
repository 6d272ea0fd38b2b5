// Reads what a failed check printed.
import { condense } from "./condense.ts";
import { FALLBACKS } from "./fallback.ts";
import { FORMATS } from "./formats.ts";
import { linesOf } from "./plain.ts";
import { streamsOf } from "./streams.ts";
import type { Failure, Finding, Place, Reader } from "./types.ts";

export { fingerprint } from "./fingerprint.ts";
export { plainOutput } from "./plain.ts";
export type { Finding } from "./types.ts";

const MOST_FINDINGS = 50;

function keyOf({ name, site, text }: Failure): string {
  return [site?.file, String(site?.line ?? 0).padStart(9, "0"), name, text.find(Boolean)?.trim()].join("\0");
}

/** Without repeats, in the order given. Which ones the limit drops does not depend on that order. */
function chosen(failures: readonly Failure[]): Failure[] {
  const distinct = new Map(failures.map((failure) => [keyOf(failure), failure]));
  const kept = new Set([...distinct.keys()].sort().slice(0, MOST_FINDINGS));
  return [...distinct].filter(([key]) => kept.has(key)).map(([, failure]) => failure);
}

/** One finding for each failure, redacted and bounded. Empty only if the output is blank. */
export function readFindings(output: string, { root, cwd }: Place): Finding[] {
  const all = linesOf(output);
  const streams = streamsOf(all, cwd);
  const known: Reader = (lines, place) => FORMATS.flatMap((format) => format.read(lines, place));
  for (const read of [known, ...FALLBACKS]) {
    const failures = streams.flatMap(({ lines, cwd }) => lines.length ? read(lines, { root, cwd }) : []);
    if (failures.length) return chosen(failures).map((failure) => condense(failure, root));
  }
  // Only a wrapper spoke.
  return all.filter(Boolean).slice(-1).map((line) => condense({ text: [line] }, root));
}

/** True if a test runner says it ran nothing, and none says otherwise. A suite that fails to load is a failure instead. */
export function ranNoTests(output: string): boolean {
  const lines = streamsOf(linesOf(output), "/").flatMap((stream) => stream.lines);
  const answers = FORMATS.flatMap((format) => format.ran?.(lines) ?? []);
  return answers.length > 0 && !answers.includes(true);
}
