// Reads what a check printed.
import { portable } from "../../lib/paths.ts";
import { shortHash } from "../../lib/text.ts";
import { condense } from "./condense.ts";
import { FALLBACKS, located } from "./fallback.ts";
import { isChatter, withoutNoise } from "./fingerprint.ts";
import { FORMATS } from "./formats.ts";
import { failureKey } from "./keys.ts";
import { linesOf } from "./plain.ts";
import { isCut } from "./sections.ts";
import { straysOf } from "./strays.ts";
import { type Stream, streamsOf } from "./streams.ts";
import { failedCountOf, skippedCountOf, talliesOf, type Tally, testCountOf } from "./tallies.ts";
import type { Failure, Finding, Place, Reader } from "./types.ts";

export { fingerprint } from "./fingerprint.ts";
export { plainOutput } from "./plain.ts";
export type { Finding } from "./types.ts";

export const MOST_FINDINGS = 50;
const MOST_UNLISTED = 5000;
const UNLISTED_LINES = 40;

/** What it takes, beside the findings, to tell whether two runs fail alike. */
export interface FailureSummary {
  /** The keys of the failures that are not among the findings. */
  unlisted: string[];
  /** How many failures the tools themselves count. */
  count?: number;
  /** Some failures may be neither found nor keyed. */
  partial: boolean;
  /** The findings are only telling lines, not a list of what failed. */
  opaque: boolean;
  /** What failed beside the tools that gave the findings. */
  strays: Finding[];
  /** Of the whole output, without noise. */
  digest: string;
}

const known: Reader = (lines, place) => FORMATS.flatMap((format) => format.read(lines, place));

function keyOf({ name, site, testFile, text }: Failure): string {
  return [site?.file, String(site?.line ?? 0).padStart(9, "0"), name, testFile, text.find(Boolean)?.trim()].join("\0");
}

/** Without repeats, in the order given. Which ones the limit leaves out does not depend on that order. */
function chosen(failures: readonly Failure[]): { listed: Failure[]; rest: Failure[] } {
  const distinct = new Map(failures.map((failure) => [keyOf(failure), failure]));
  const kept = new Set([...distinct.keys()].sort().slice(0, MOST_FINDINGS));
  const { listed = [], rest = [] } = Object.groupBy(distinct, ([key]) => kept.has(key) ? "listed" : "rest");
  return { listed: listed.map(([, failure]) => failure), rest: rest.map(([, failure]) => failure) };
}

function failuresOf(all: readonly string[], streams: readonly Stream[], root: string): [Failure[], Reader?] {
  for (const read of [known, ...FALLBACKS]) {
    const failures = streams.flatMap(({ lines, cwd }) => lines.length ? read(lines, { root, cwd }) : []);
    if (failures.length) return [failures, read];
  }
  // Only a wrapper spoke.
  return [all.filter(Boolean).slice(-1).map((line) => ({ text: [line] }))];
}

function talliesIn(streams: readonly Stream[]): Tally[] {
  return streams.flatMap(({ lines }) => talliesOf(lines));
}

/** The same wherever the project lies, and in whichever order parallel jobs print. */
function digestOf(lines: readonly string[], root: string): string {
  const top = portable(root);
  const distinct = Map.groupBy(lines.filter((line) => line && !isChatter(line)), (line) => line);
  const hashes = [...distinct].flatMap(([line, copies]) => {
    const hash = shortHash(withoutNoise(top === "/" ? line : line.replaceAll(top, ".")));
    return copies.map(() => hash);
  });
  return shortHash(hashes.sort().join(""));
}

/** One finding for each failure, redacted and bounded. Empty only if the output is blank. */
export function readFindings(output: string, { root, cwd }: Place): Finding[] {
  const all = linesOf(output);
  return chosen(failuresOf(all, streamsOf(all, cwd), root)[0]).listed.map((failure) => condense(failure, root));
}

/** The findings of a run that failed, and all else that it says. */
export function readFailedRun(
  output: string,
  { root, cwd }: Place,
): { findings: Finding[]; failures: FailureSummary; testCount?: number } {
  const all = linesOf(output);
  const streams = streamsOf(all, cwd);
  const [found, reader] = failuresOf(all, streams, root);
  const { listed, rest } = chosen(found);
  const tallies = talliesIn(streams);
  const count = failedCountOf(tallies);
  const testCount = testCountOf(tallies);
  // Lines with a place list a linter's problems, but not the tests of a runner that we do not read.
  const opaque = reader !== known && (reader !== located || Boolean(testCount && count));
  const keys = new Set(found.map(keyOf));
  const strays = chosen(opaque ? [] : straysOf(all, streams, root).filter((stray) => !keys.has(keyOf(stray))));
  const unread = all.some(isCut) && (count === undefined || count > keys.size);
  const keyed = opaque ? [] : rest.slice(0, MOST_UNLISTED);
  const failures = {
    unlisted: keyed.map(({ text, ...failure }) =>
      failureKey(condense({ ...failure, text: text.slice(0, UNLISTED_LINES), notes: [] }, root))
    ),
    count,
    partial: unread || keyed.length < rest.length || strays.rest.length > 0,
    opaque,
    strays: strays.listed.map((stray) => condense(stray, root)),
    digest: digestOf(all, root),
  };
  return { findings: listed.map((failure) => condense(failure, root)), failures, testCount };
}

/** Whether a test or a rule failed, by name or by a tool's own count. */
export function namesFailures(output: string): boolean {
  const streams = streamsOf(linesOf(output), "/");
  return Boolean(failedCountOf(talliesIn(streams))) ||
    streams.some(({ lines, cwd }) => known(lines, { root: "/", cwd }).some(({ name }) => name));
}

/** `noTests` if a runner says it ran nothing, and none says otherwise. A suite that fails to load is a failure instead. */
export function countTests(output: string): { testCount?: number; noTests: boolean } {
  const tallies = talliesIn(streamsOf(linesOf(output), "/"));
  const testCount = testCountOf(tallies);
  return { testCount, noTests: testCount === 0 && !tallies.some(({ failed, files }) => failed || files) };
}

/** How many tests the runners say they skipped, or expected to fail. */
export function countSkipped(output: string): number {
  return streamsOf(linesOf(output), "/").reduce((sum, { lines }) => sum + skippedCountOf(lines, talliesOf(lines)), 0);
}

export function ranNoTests(output: string): boolean {
  return countTests(output).noTests;
}
