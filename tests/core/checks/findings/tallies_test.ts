import { assertEquals } from "@std/assert";
import { countTests } from "../../../../core/checks/findings/index.ts";
import { FIXTURES, output } from "./support.ts";

const count = (text) => countTests(text).testCount;

Deno.test("counts the tests that ran in real output", () => {
  const expected = {
    "bun": 4,
    "deno-test": 5,
    "eslint": undefined,
    "go-test": undefined,
    "jest": 4,
    "jest-load": 0,
    "mocha": 4,
    "node20-tap": 4,
    "node20-tap-load": 0,
    "node24-spec": 4,
    "node24-spec-load": 0,
    "pass-go": undefined,
    "pytest": 4,
    "unittest": 3,
    "vitest": 4,
  };
  assertEquals(Object.fromEntries(Object.keys(expected).map((name) => [name, count(output(name))])), expected);
  for (const name of FIXTURES.filter((name) => name.startsWith("none-"))) assertEquals(count(output(name)), 0, name);
});

Deno.test("sums the summaries of several runners", () => {
  assertEquals(count(output("jest") + output("pytest") + output("eslint")), 8);
});

Deno.test("a file that Node reports for want of tests in it is not a test", () => {
  assertEquals(count("ok 1 - /project/a.test.js\nok 2 - adds\n# pass 2\n# fail 0\n"), 1);
});

// Written by hand, not captured. In each, five tests ran.
const SUMMARIES = [
  "OK (5 tests, 9 assertions)",
  "Tests: 7, Assertions: 9, Errors: 1, Failures: 1, Skipped: 1, Incomplete: 1.",
  "6 examples, 1 failure, 1 pending",
  "6 runs, 9 assertions, 1 failures, 0 errors, 1 skips",
  "Failed!  - Failed:     1, Passed:     4, Skipped:     2, Total:     7, Duration: 9 ms - a.dll (net8.0)",
  "Test summary: total: 6, failed: 1, succeeded: 4, skipped: 1, duration: 0.9s",
  "00:01 +3: adds\n00:02 +4 ~1 -1: Some tests failed.",
  "Test Suite 'A' passed\n\t Executed 6 tests, with 0 failures\nTest Suite 'All tests' passed\n\t Executed 6 tests, with 1 test skipped and 0 failures (0 unexpected)",
  "✔ Test run with 5 tests in 2 suites passed after 0.001 seconds.",
  "1 doctest, 6 tests, 1 failure, 1 excluded, 1 skipped",
  "5 tests, 0 failures (2 excluded)",
  "[INFO] Tests run: 6, Failures: 0, Errors: 0, Skipped: 1, Time elapsed: 0.1 s\n[INFO] Tests run: 6, Failures: 0, Errors: 0, Skipped: 1",
  "6 tests completed, 1 failed, 1 skipped",
  "  4 tests passed\n  1 test failed\n  1 test skipped",
  "# { total: 6, pass: 4, fail: 1, skip: 1 }",
  "  Total:     5\n  Passed:    4\n  Skipped:   1",
  "===== 5 passed, 2 deselected, 1 xfailed, 1 skipped in 0.1s =====",
];

for (const summary of SUMMARIES) {
  Deno.test(`counts ${summary.split("\n").at(-1).trim()}`, () => assertEquals(count(summary), 5));
}
