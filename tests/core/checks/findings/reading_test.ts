import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { plainOutput } from "../../../../core/checks/findings/index.ts";
import { output, read, row } from "./support.ts";

const rows = (text, place) => read(text, place).map(row);
const files = (text, place) => read(text, place).map(({ file }) => file);

Deno.test("several tools in one output are all read, and none twice", () => {
  const names = (
    "tsc5 deno-check go-build cargo-build eslint node20-tap node24-spec-more vitest-more jest-summary " +
    "deno-test pytest unittest go-test cargo-test"
  ).split(" ");
  const expected = names.flatMap((name) => rows(output(name)));
  assertEquals(rows(names.map(output).join("")).sort(), expected.sort());
});

Deno.test("an earlier tool's warnings do not hide what failed", () => {
  const warnings = output("eslint-warnings").replace(/ESLint found.*/, "");
  assertEquals(rows(warnings + output("vitest")), rows(output("vitest")));
  assertEquals(rows(warnings + output("mypy")), rows(output("mypy")));
  assertEquals(read(`${warnings}coverage is 70%, below 80%\n`).at(-1).message, "coverage is 70%, below 80%");
});

Deno.test("failures whose reports were cut out are still named by the closing list", () => {
  const closings = {
    pytest: "= short test summary",
    "deno-test": "FAILURES",
    "node24-spec": "failing tests:",
    "cargo-backtrace": "    tests::adds_prices",
  };
  for (const [name, closing] of Object.entries(closings)) {
    const lines = output(name).split("\n");
    const tail = lines.slice(lines.findLastIndex((line) => line.includes(closing)) - 1);
    const cut = [...lines.slice(0, 1), "[81234 bytes left out]", ...tail].join("\n");
    const leaves = (text) => read(text).map((finding) => finding.name.split(" > ").at(-1)).sort();
    assertEquals(leaves(cut), leaves(output(name)), name);
  }
});

Deno.test("a report that the cut interrupts does not borrow the next one's place", () => {
  const lines = output("jest").split("\n");
  const at = (text) => lines.findIndex((line) => line.includes(text));
  const cut = [...lines.slice(0, at("Received: -3") + 1), "[900 bytes left out]", ...lines.slice(at("at load ("))];
  const [{ name, file, line }] = read(cut.join("\n"));
  assertEquals([name, file, line], ["cart > adds prices", "test/cart.test.js", undefined]);
});

Deno.test("paths are relative to the root when inside it, and absolute otherwise", () => {
  assertEquals(files(output("go-vet"), { root: "/repo", cwd: "/repo/api" }), ["api/vet/vet.go"]);
  assertEquals(files(output("deno-fmt"), { root: "/repo", cwd: "/repo" }), ["/project/lint.ts"]);
  const windows = { root: "C:/repo", cwd: "C:/repo" };
  assertEquals(files(output("eslint-warnings").replace("/project/src/", "C:\\repo\\src\\"), windows), ["src/warn.js"]);
  assertEquals(files(output("mypy").replaceAll("lint.py", "src\\a.py"), windows), ["src/a.py", "src/a.py"]);
  const odd = output("node20-tap").replaceAll("file:///project/test", "file:///project/(my)%20caf%C3%A9");
  assertEquals(files(odd)[0], "(my) café/cart.test.js");
});

Deno.test("a Go log's directory is worked out from the package's path", () => {
  const run = (pack) => `${output("go-test").split("--- FAIL: TestItems")[0]}FAIL\nFAIL\t${pack}\t0.1s\n`;
  assertEquals(files(run("github.com/me/shop/v2/internal/cart")), ["internal/cart/cart_test.go"]);
  assertEquals(files(run("project/cart")), ["cart/cart_test.go"]);
  assertEquals(files(run("example.com/shop")), ["cart_test.go"]);
});

Deno.test("long values are shown where they differ", () => {
  const same = "x".repeat(300);
  const text = output("jest").replace("Expected: 3", `Expected: ${same}A`).replace("d: -3", `d: ${same}B`);
  assert(/xA, Received: …x+B$/.test(read(text)[0].message), read(text)[0].message);
});

Deno.test("a first line too long for the message goes on in the detail", () => {
  const [{ message, detail }] = read(`error: ${"word ".repeat(60)}the end`);
  assertEquals(message.length, 240);
  assert(detail.startsWith("…") && detail.endsWith("the end"), detail);
});

Deno.test("the same fifty are kept, whatever the order", () => {
  const errors = Array.from({ length: 80 }, (_, at) => `a.ts(${at + 1},1): error TS2304: Cannot find name 'n${at}'.`);
  assertEquals(read(errors.join("\n")).length, 50);
  assertEquals(rows(errors.toReversed().join("\n")).reverse(), rows(errors.join("\n")));
});

Deno.test("secrets are redacted", () => {
  const token = `ghp_${"a1".repeat(18)}`;
  const shown = JSON.stringify(read(output("jest").replaceAll("-3", token).replaceAll("adds prices", token)));
  assertStringIncludes(shown, "[redacted]");
  assert(!shown.includes("ghp_"));
});

Deno.test("unknown output yields its error lines, or else its tail", () => {
  const messages = (text) => read(text).map(({ message }) => message);
  assertEquals(messages("start\n0 errors so far\nFATAL: no disk\nbye\nmake: *** [all] Error 1"), ["FATAL: no disk"]);
  assertEquals(messages("a\nb\nc\nd\ne\nf\nnpm error code 1"), ["b", "c", "d", "e", "f"]);
  assertEquals(messages("make: *** [all] Error 1"), ["make: *** [all] Error 1"]);
  assertEquals(rows("example.com:443: handshake failed"), ["- | - | example.com:443: handshake failed"]);
  assertEquals(messages(" \n\x1b[0m\n"), []);
});

Deno.test("plain output has no escapes, and only the last drawing of a line", () => {
  assertEquals(plainOutput("\x1b[1;31mred\x1b[0m\x1b(B\r\n10%\r50%\rdone\r\n"), "red\ndone\n");
  assertEquals(plainOutput("\x1b]8;;file:///a\x1b\\a.ts\x1b]8;;\x07\tok"), "a.ts\tok");
  assertEquals(plainOutput("working\x1b[2K\x1b[1Gdone\x07"), "done");
});
