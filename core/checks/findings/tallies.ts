// The counts with which runners and linters end.
import { matches } from "./sections.ts";

export interface Tally {
  /** The index of its line. */
  at: number;
  /** Tests that passed or failed. Absent for a linter, and `unknown` when tests ran uncounted. */
  ran?: number | "unknown";
  /** Tests that failed, or problems found. */
  failed?: number;
  /** Files that were tried, though they may hold no test that ran. */
  files?: number;
}

type Count = (match: RegExpExecArray, since: () => readonly string[]) => Omit<Tally, "at"> | undefined;

/** Sums the numbers ahead of these words, as in `3 failed, 1 passed`. */
function ahead(text: string, words: string): number {
  return [...text.matchAll(new RegExp(`\\b(\\d{1,9}) (?:${words})s?\\b`, "g"))].reduce((sum, [, n]) => sum + +n!, 0);
}

/** Sums the numbers behind these labels, as in `Failed: 3, Passed: 1`. */
function behind(text: string, labels: string): number {
  return [...text.matchAll(new RegExp(`\\b(?:${labels}): +(\\d{1,9})`, "gi"))].reduce((sum, [, n]) => sum + +n!, 0);
}

const outcomes = (passed: number, failed: number) => ({ ran: passed + failed, failed });
const worded = (passed: string, failed: string): Count => ([line]) =>
  outcomes(ahead(line, passed), ahead(line, failed));
const problems: Count = ([, count]) => ({ failed: Number(count) });

/** Node counts a file as one test when it holds none, or does not load. */
const NODE_FILE = /^(?:(?:not )?ok \d+ -|[✔✖]) \S+\.[cm]?[jt]sx?(?: \([\d.]+ms\))?$/;
const NODE_TALLY = /^[#ℹ] (pass|fail|cancelled) +(\d+)$/;
const GO_VERDICT = /^ *--- (FAIL|PASS|SKIP): /;

const goPackage: Count = ([, result, rest], since) => {
  if (/\[no test(?: files|s to run)\]/.test(rest!)) return { ran: 0 };
  const verdicts = matches(since(), GO_VERDICT).map((match) => match[1]);
  const count = (verdict: string) => verdicts.filter((each) => each === verdict).length;
  const verbose = since().some((line) => line.startsWith("=== RUN"));
  const ran = verbose ? count("PASS") + count("FAIL") : "unknown";
  return { ran, failed: count("FAIL"), files: Number(result === "FAIL") };
};

/** The first pattern that matches a line reads it. `since` gives the lines after the tally before. */
const SUMMARIES: readonly [RegExp, Count][] = [
  // node:test and tape
  [NODE_TALLY, ([, label, count], since) => {
    if (label !== "pass") return outcomes(0, Number(count));
    const files = matches(since(), NODE_FILE).length;
    return { ran: Number(count) - files, files };
  }],
  // Jest and Pest, then Vitest
  [/^ *Tests: +\d+ (?:passed|failed|skipped|todo|total).*$/, worded("passed", "failed")],
  [/^ +Tests {2}(?:no tests|\d.*\))$/, worded("passed|expected fail", "failed")],
  [/^(?:Test Suites: +| +Test Files {2})\d.*$/, ([line]) => ({ files: ahead(line, "failed") })],
  [/^ +Errors {2}(\d+) errors?$/, problems],
  // Mocha, Bun, AVA
  [/^ {2}\d+ (?:passing \(\d+\w{1,2}\)|failing)$/, worded("passing", "failing")],
  [/^ \d+ (?:pass|fail)$/, worded("pass", "fail")],
  [/^ {2}\d+ tests? (?:passed|failed)$/, worded("tests? passed", "tests? failed")],
  // Deno
  [/^(?:ok|FAILED) \| (\d+) passed(?: \((\d+) steps?\))? \| (\d+) failed(?: \((\d+) steps?\))?/, (match) => {
    const [passed = 0, passedSteps = 0, failed = 0, failedSteps = 0] = match.slice(1).map((n) => Number(n ?? 0));
    return { ran: passed + passedSteps + failed + failedSteps, failed: Math.max(failed, failedSteps) };
  }],
  // tap, uvu
  [/^# \{ total: \d+.*\}$/, ([line]) => outcomes(behind(line, "pass"), behind(line, "fail"))],
  [/^ {2}Passed: {4}(\d+)$/, ([, passed], since) => {
    const total = /^ {2}Total: +(\d+)$/.exec(since().at(-1) ?? "");
    return total ? outcomes(Number(passed), Number(total[1]) - Number(passed)) : undefined;
  }],
  // pytest. An error is a test that could not be set up, or a file that did not load.
  [
    /^(?:=+ )?(no tests ran|\d+ [a-z]+(?: [a-z]+)?(?:, \d+ [a-z]+(?: [a-z]+)?)*) in [\d.]+s\b/,
    ([, counts]) =>
      /passed|failed|error|skipped|deselected|warning|no tests/.test(counts!)
        ? { ran: ahead(counts!, "passed|failed|xpassed"), failed: ahead(counts!, "failed|error") }
        : undefined,
  ],
  // unittest
  [/^(?:OK|FAILED|NO TESTS RAN)(?: \(([a-z][a-z =,\d]*)\))?$/, ([, counts = ""], since) => {
    const total = /^Ran (\d+) tests? in [\d.]+s$/.exec(since().at(-2) ?? "");
    const labelled = counts.replaceAll("=", ": ").replace("expected failures", "skipped");
    if (!total) return undefined;
    return { ran: Number(total[1]) - behind(labelled, "skipped"), failed: behind(labelled, "failures|errors") };
  }],
  [/^(ok|FAIL|\?) {0,3}\t\S+(.*)$/s, goPackage],
  // Cargo and nextest
  [/^test result: \w+\. \d+ passed.*$/, worded("passed|measured", "failed")],
  [/^ +Summary \[.{1,20}\] [\d/]+ tests? run: .*$/, worded("passed", "failed|timed out")],
  // PHPUnit
  [/^OK \((\d+) tests?, \d+ assertions?\)$/, ([, count]) => outcomes(Number(count), 0)],
  [/^Tests: \d+, Assertions: .*$/, ([line]) => ({
    ran: behind(line, "Tests") - behind(line, "Skipped|Incomplete"),
    failed: behind(line, "Failures|Errors"),
  })],
  // RSpec, minitest and ExUnit, which counts excluded tests in its total unless it puts them in brackets
  [/^(?:\d+ (?:example|run|doctest|test|propert(?:y|ie)|assertion)s?, ){1,4}\d+ failures?\b[^(]*/, ([line]) => ({
    ran: ahead(line, "example|run|doctest|test|property|propertie") -
      ahead(line, "pending|skip|skipped|excluded|invalid"),
    failed: ahead(line, "failure|error|invalid"),
  })],
  // dotnet
  [
    /^(?:(?:Passed|Failed|Skipped)! +- Failed:|Test summary: total:) .*$/,
    ([line]) => outcomes(behind(line, "Passed|succeeded"), behind(line, "Failed")),
  ],
  // Dart
  [
    /^[\d:]{5,8} \+(\d+)(?: ~\d+)?(?: -(\d+))?: (?:All (?:other )?tests (?:passed!|skipped\.)|Some tests failed\.)$/,
    ([, passed, failed = 0]) => outcomes(Number(passed), Number(failed)),
  ],
  // XCTest, which also sums up each suite, and Swift Testing
  [
    /^\s*Executed (\d+) tests?, with .*$/,
    ([line, total], since) =>
      /^Test Suite '(?:All|Selected) tests'/.test(since().at(-1) ?? "")
        ? { ran: Number(total) - ahead(line, "tests? skipped"), failed: ahead(line, "failure") }
        : {},
  ],
  [/^\S{1,2} +Test run with (\d+) tests? .*$/, ([line, total], since) => ({
    ran: Number(total) - matches(since(), /^\S{1,2} +Test .+ skipped[.:]/).length,
    failed: ahead(line, "issue"),
  })],
  // Maven, whose lines for each class go on with a time, and Gradle
  [/^(?:\[\w+\] )?Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+(?:, Flakes: \d+)?$/, ([line]) => ({
    ran: behind(line, "Tests run") - behind(line, "Skipped"),
    failed: behind(line, "Failures|Errors"),
  })],
  [/^(\d+) tests? completed, \d+ failed.*$/, ([line, total]) => ({
    ran: Number(total) - ahead(line, "skipped"),
    failed: ahead(line, "failed"),
  })],
  [
    /^(?:No tests found(?:!|, exiting| related)|(?:Error: )?No test files found|No tests executed!)/,
    () => ({ ran: 0 }),
  ],
  [/^error: (?:No test modules found|regex .+ matched 0 tests)/, () => ({ ran: 0 })],
  // ESLint, then tsc, Ruff, mypy and deno lint
  [/^✖ \d+ problems? \((\d+) errors?/, problems],
  [/^Found (\d+) (?:error|problem)s?\b/, problems],
];

export function talliesOf(lines: readonly string[]): Tally[] {
  const tallies: Tally[] = [];
  lines.forEach((line, at) => {
    const [pattern, count] = SUMMARIES.find(([pattern]) => pattern.test(line)) ?? [];
    if (!pattern) return;
    const tally = count!(pattern.exec(line)!, () => lines.slice((tallies.at(-1)?.at ?? -1) + 1, at));
    // Kept even when it says nothing, so that no line is looked back at twice.
    tallies.push({ ...tally, at });
  });
  return tallies;
}

/** Undefined unless every suite says how many of its tests ran. */
export function testCountOf(tallies: readonly Tally[]): number | undefined {
  const counts = tallies.flatMap(({ ran }) => ran ?? []);
  if (counts.length === 0 || counts.includes("unknown")) return undefined;
  return Math.max(0, (counts as number[]).reduce((sum, count) => sum + count));
}

/** Runners that give skipped tests a line of their own: node:test, Mocha, Bun, AVA and Go. */
const SKIPPED_LINE =
  /^(?:[#ℹ] (?:skipped|todo) +(\d+)| {1,2}(\d+) (?:pending|skip|todo|tests? (?:skipped|todo))| *--- SKIP: .*)$/;

export function skippedCountOf(lines: readonly string[], tallies: readonly Tally[]): number {
  const alone = matches(lines, SKIPPED_LINE).map(([, after, before]) => Number(after ?? before ?? 1));
  const among = tallies.filter(({ ran }) => ran !== undefined).map(({ at }) =>
    ahead(lines[at]!, "skip|skipped|todo|pending|ignored|xfailed|deselected|excluded") +
    behind(lines[at]!.replaceAll("=", ": "), "skip|skipped|incomplete|expected failures")
  );
  return [...alone, ...among].reduce((sum, count) => sum + count, 0);
}

export function failedCountOf(tallies: readonly Tally[]): number | undefined {
  const counts = tallies.flatMap(({ failed }) => failed ?? []);
  return counts.length > 0 ? counts.reduce((sum, count) => sum + count) : undefined;
}
