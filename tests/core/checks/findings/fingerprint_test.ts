import { assertEquals, assertNotEquals } from "@std/assert";
import { fingerprint } from "../../../../core/checks/findings/index.ts";
import { FIXTURES, output, read } from "./support.ts";

const printOf = (text) => fingerprint(read(text));
const ofMessage = (message) => fingerprint([{ name: "a test", message }]);

for (const again of FIXTURES.filter((name) => name.endsWith(".again"))) {
  const name = again.replace(".again", "");
  Deno.test(`two runs of ${name} have one fingerprint`, () => {
    assertEquals(printOf(output(again)), printOf(output(name)));
  });
}

Deno.test("another value or another test is another fingerprint", () => {
  for (const name of ["node20-tap", "node24-spec", "vitest", "jest", "mocha", "bun", "deno-test", "pytest"]) {
    const text = output(name);
    assertNotEquals(printOf(text.replaceAll("-3", "-4")), printOf(text), name);
    assertNotEquals(printOf(text.replace(/(["'])b\1/g, "$1z$1")), printOf(text), name);
    assertNotEquals(printOf(text.replaceAll("adds", "sums")), printOf(text), name);
  }
  for (const name of ["go-test", "cargo-test"]) {
    assertNotEquals(printOf(output(name).replaceAll(" -1", " -2")), printOf(output(name)), name);
  }
});

Deno.test("order, moved lines and an edit to no effect keep the fingerprint", () => {
  const findings = read(output("jest"));
  const moved = findings.map((finding) => ({ ...finding, line: finding.line + 7 })).reverse();
  assertEquals(fingerprint(moved), fingerprint(findings));
  assertEquals(printOf(output("jest").replaceAll("total([1, 2])", "total([2, 1])")), fingerprint(findings));
  assertEquals(printOf(output("cargo-test").replace(/(?<=lib\.rs:|\(line )/g, "1")), printOf(output("cargo-test")));
});

Deno.test("fixing one of two like errors changes the fingerprint", () => {
  const error = (line) => `a.ts(${line},1): error TS2304: Cannot find name 'x'.\n`;
  assertNotEquals(printOf(error(1) + error(2)), printOf(error(1)));
});

Deno.test("noise is ignored", () => {
  for (
    const [first, second] of [
      ["gave up after 1503ms", "gave up after 1.2s"],
      ["ENOENT: open '/tmp/a-Xk3/f'", "ENOENT: open '/var/folders/x1/T/a-9Qz/f'"],
      ["ECONNREFUSED 127.0.0.1:40123", "ECONNREFUSED 127.0.0.1:39001"],
      ["EADDRINUSE :::40123", "EADDRINUSE :::39001"],
      ["GET http://localhost:4012/a", "GET http://localhost:39001/a"],
      ["pid 12 died", "pid 3456 died"],
      ["got 0xc000012345", "got 0xc0000a2f00"],
      ["at 2026-01-02T10:11:12.345Z", "at 2026-01-03T09:00:00.007Z"],
      ["no 123e4567-e89b-12d3-a456-426614174000", "no 9f1c2d3e-0000-4abc-8def-0123456789ab"],
      [`/tmp/a ${"long ".repeat(40)}te…`, `/tmp/abc ${"long ".repeat(40)}…`],
    ]
  ) assertEquals(ofMessage(first), ofMessage(second), first);
});

Deno.test("values that only look like noise are kept", () => {
  for (
    const [first, second] of [
      ["expected 1.5 to be 2", "expected 1.6 to be 2"],
      ["expected 40123 to be 2", "expected 39001 to be 2"],
      ["expected '5s' to be '7s'", "expected '6s' to be '7s'"],
      ["got 0xff", "got 0xfe"],
      ["got 2020-01-01T00:00:00.000Z", "got 2020-01-02T00:00:00.000Z"],
      [`${"long ".repeat(40)}1 and…`, `${"long ".repeat(40)}2 and…`],
    ]
  ) assertNotEquals(ofMessage(first), ofMessage(second), first);
});
