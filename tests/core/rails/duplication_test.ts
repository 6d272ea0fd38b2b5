import { assertEquals } from "@std/assert";
import { duplication } from "../../../core/rails/turn/duplication/rail.ts";
import { turnOf } from "./turn-facts.ts";

const CONFIG = { duplication: { minRun: 6 } };
const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");
const steps = (count) => lines(count, (index) => `step${index}(state);`);
const RUN = steps(6);
const IMPORTS = lines(8, (index) => `import a${index} from "a${index}";`);
const FIELDS = lines(8, (index) => `field${index}: string;`);
const calls = (value) => lines(6, (index) => `call${index}({\n  size: ${value},\n});`);

/** What happened, the files before, the changes, and what is reported. */
const TURNS = [
  ["a copy", { "a.ts": `f();\n${steps(9)}` }, { "b.ts": steps(9) }, ["b.ts lines 1-9 repeat a.ts:2-10"]],
  ["a copy with new layout", { "a.ts": RUN }, { "b.ts": RUN.replaceAll(";\n", "; // c\n\n  ") }, [
    "b.ts lines 1-11 repeat a.ts:1-6",
  ]],
  ["a copy above, in one file", { "a.ts": `f();\n${RUN}` }, { "a.ts": `${RUN}f();\n${RUN}` }, [
    "a.ts lines 1-6 repeat a.ts:8-13",
  ]],
  ["a copy just below", { "a.ts": RUN }, { "a.ts": RUN + RUN }, ["a.ts lines 7-12 repeat a.ts:1-6"]],
  ["two new copies", {}, { "a.ts": RUN, "b.ts": RUN }, ["b.ts lines 1-6 repeat a.ts:1-6"]],
  ["a line too few", { "a.ts": RUN }, { "b.ts": steps(5) }, []],
  ["a rename of an old duplicate", { "a.ts": RUN, "b.ts": RUN }, { "b.ts": null, "c.ts": RUN }, []],
  ["an edit beside an old duplicate", { "a.ts": RUN, "b.ts": RUN }, { "b.ts": `${RUN}f();` }, []],
  ["one edit that makes two blocks equal", { "a.ts": RUN, "b.ts": RUN.replace("3", "9") }, { "b.ts": RUN }, []],
  ["imports and fields", { "a.ts": IMPORTS + FIELDS }, { "b.ts": IMPORTS + FIELDS }, []],
  ["the same calls with other data", { "a.ts": calls(1) }, { "b.ts": calls(2) }, []],
  ["one line many times", {}, { "a.ts": "next();\n".repeat(30) }, []],
  ["a copy of generated code", { "a.ts": `// @generated\n${RUN}`, "vendor/a.ts": RUN }, { "b.ts": RUN }, []],
  ["data and fixtures", { "a.ts": RUN }, { "a.json": RUN, "tests/fixtures/a.ts": RUN }, undefined],
];

for (const [name, files, changes, expected] of TURNS) {
  Deno.test(`duplication: ${name}`, async () => {
    const facts = turnOf(CONFIG, files, changes);
    const breaches = await duplication.check(facts);
    assertEquals(breaches?.flatMap(({ findings }) => findings.map((one) => `${one.file} ${one.message}`)), expected);
    assertEquals(facts.warnings, []);
  });
}

Deno.test("duplication: what the search left out is told to the user and the agent", async () => {
  const facts = turnOf(CONFIG, { "a.ts": RUN, "big.ts": "f();".repeat(300_000) }, { "b.ts": RUN });
  const [{ remarks }] = await duplication.check(facts);
  assertEquals(remarks, ["The search left out big.ts: over 1 MB, or not text."]);
  assertEquals(facts.warnings, ["the duplication rail left out big.ts: over 1 MB, or not text."]);
});
