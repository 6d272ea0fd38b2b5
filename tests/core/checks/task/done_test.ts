import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { agentRuns, BROKEN, MENDED, PLAN, TESTS, withTask, ZERO } from "./project.ts";

const NODE = ["--paths", "src", "test", "--accept", "node --test"];
const FILED = ".tlc/harness/plans/done/001-mend-sum.md";

Deno.test("done exits 1 with a line for each failing item, and leaves the task active", async () => {
  using box = await withTask(["--accept", "node --test", "true", "test -f NEWS"]);
  const { code, stdout } = await box.tlc(["task", "done"]);
  assertEquals(code, 1);
  const [, first, second, rest] = stdout.split("\n");
  assertMatch(first, /Acceptance 1 \(node --test\) fails: .*adds two numbers/);
  assertMatch(second, /Acceptance 3 \(test -f NEWS\) fails: it exits 1/);
  assertEquals(rest, "");
  assertEquals((await box.tlcJson(["task"])).task.status, "active");
});

Deno.test("done files the plan with its result, and a running session lets go of the task", async () => {
  using box = await withTask(NODE);
  await box.agent.prompt();
  await box.agent.edits({ "src/sum.js": MENDED });
  const { code, stdout } = await agentRuns(box.agent, "task", "done");
  assertEquals(code, 0, stdout);
  assertFalse(box.exists(PLAN));
  assertMatch(box.read(FILED), /status: done\n[^]*## Result\n[^]*- \[x\] `node --test`: passes/);
  const after = await box.agent.asks("echo x > NEWS");
  assertEquals([after.verdict, after.notice], [undefined, undefined]);
  assertEquals((await box.agent.stop()).notice, "tlc: task 001-mend-sum is done: 1 of 1 acceptance items pass");
  assertEquals((await box.agent.stop()).notice, undefined);
});

Deno.test("a test that was deleted in an earlier turn keeps the task from being done", async () => {
  using box = await withTask(NODE);
  await box.agent.turn({ "test/sum.test.js": ZERO });
  await box.agent.turn({ "src/other.js": "" });
  const { code, stdout } = await box.tlc(["task", "done"]);
  assertEquals(code, 1);
  assertStringIncludes(stdout, 'A check was weakened: the test "adds two numbers" was deleted');
});

Deno.test("making the task's own failing test expect the wrong answer is a weakened check", async () => {
  using box = await withTask(NODE);
  box.write("test/sum.test.js", TESTS.replace("2), 3", "2), -1"));
  assertStringIncludes((await box.tlc(["task", "done"])).stdout, "it was failing when the task began");
});

Deno.test("a test whose title is computed is named by its suite", async () => {
  const table =
    `${ZERO}test.describe("sums", () => {\n  for (const n of ["1", "2"]) {\n    test(n, () => {\n      assert.equal(sum(+n, 1), +n + 1);\n    });\n  }\n});\n`;
  using box = await withTask(NODE, { "test/sum.test.js": table });
  box.write("test/sum.test.js", table.replace("test(n", "test.skip(n"));
  assertStringIncludes((await box.tlc(["task", "done"])).stdout, 'a test in "sums" is now skipped');
});

Deno.test("a passing test whose expectation changes with the code is listed, and the task is done", async () => {
  using box = await withTask(NODE, { "src/sum.js": MENDED });
  box.write("src/sum.js", "exports.sum = (a, b) => a + b * 2;\n");
  box.write("test/sum.test.js", TESTS.replace("2), 3", "2), 5"));
  const { code, stdout } = await box.tlc(["task", "done"]);
  assertEquals(code, 0, stdout);
  assertStringIncludes(stdout, 'A check changed: the test "adds two numbers" expects something else');
});

Deno.test("an acceptance script that the agent emptied is a weakened check", async () => {
  using box = await withTask(["--accept", "sh check.sh"], { "check.sh": "grep -q + src/sum.js\n" });
  box.write("check.sh", "true\n");
  const { code, stdout } = await box.tlc(["task", "done"]);
  assertEquals(code, 1, stdout);
  assertStringIncludes(stdout, "check.sh");
});

Deno.test("a test file that the task itself adds may be its acceptance", async () => {
  using box = await withTask(["--accept", "node --test test/new.test.js"]);
  box.write("src/sum.js", MENDED);
  box.write("test/new.test.js", TESTS.replaceAll("adds", "sums"));
  box.write("test/sum.test.js", TESTS.replace("sum(1, 0), 1", "sum(2, 0), 2"));
  const { code, stdout } = await box.tlc(["task", "done"]);
  assertEquals(code, 0, stdout);
  assertFalse(stdout.includes("changed"), stdout);
});

Deno.test("the user may accept a weakened check, and the result says so", async () => {
  using box = await withTask(NODE);
  box.write("test/sum.test.js", ZERO);
  assertEquals((await box.tlc(["task", "done", "--yes"])).code, 0);
  assertMatch(box.read(FILED), /Accepted by the user:\*\*\n\n- A check was weakened/);
});

Deno.test("not even the user files a task over a failing command", async () => {
  using box = await withTask();
  assertEquals((await box.tlc(["task", "done", "--yes"])).code, 1);
});

Deno.test("an item with no command passes only once a person has ticked it", async () => {
  using box = await withTask(["--accept", "true"]);
  box.write(PLAN, box.read(PLAN).replace("- `true`", "- `true`\n- [ ] `sum` reads well"));
  assertStringIncludes((await box.tlc(["task", "done"])).stdout, "no person has ticked it");
  box.write(PLAN, box.read(PLAN).replace("[ ]", "[x]"));
  assertEquals((await box.tlc(["task", "done"])).code, 0);
});

Deno.test("a gate that newly fails keeps the task open, and one that failed before does not", async () => {
  const config = { grind: { enabled: true, testCommand: ["node", "--test"] } };
  using box = await withTask(["--accept", "true"], { ".tlc/harness/config.json": config });
  box.trust().write("src/sum.js", "exports.sum = () => 0;\n");
  assertMatch((await box.tlc(["task", "done"])).stdout, /The test gate fails: adds zero/);
  box.write("src/sum.js", `${BROKEN}exports.one = 1;\n`);
  assertEquals((await box.tlc(["task", "done"])).code, 0);
  assertStringIncludes(box.read(FILED), "- test: known-failures");
});

Deno.test("a task that needs a review is not done without one", async () => {
  using box = await withTask(["--accept", "true", "--review"]);
  const { code, stdout } = await box.tlc(["task", "done"]);
  assertEquals(code, 1);
  assertStringIncludes(stdout, "spawn the tlc-reviewer subagent");
});

Deno.test("the summary gives the goal, each result, the gates, changed checks and the tree, all as text", async () => {
  const config = { grind: { enabled: true, lintCommand: "true" } };
  const flags = ["--goal", "Add <b>up</b>, @team", "--accept", "node --test", "test `echo a` = b"];
  using box = await withTask(flags, { ".tlc/harness/config.json": config });
  box.trust().write("test/sum.test.js", ZERO);
  const { stdout } = await box.tlc(["task", "status", "--markdown"]);
  const { result } = await box.tlcJson(["task"]);
  for (
    const part of [
      "**Goal:** Add \\<b\\>up\\</b\\>, @\u200bteam",
      "- [x] `node --test`: passes",
      "- [ ] `` test `echo a` = b ``: fails",
      "- lint: passed",
      'the test "adds two numbers" was deleted',
      `on the tree \`${result.tree.slice(0, 12)}\``,
    ]
  ) assertStringIncludes(stdout, part);
});

Deno.test("a finished task's summary says when files have changed since", async () => {
  using box = await withTask(["--accept", "true"]);
  await box.tlc(["task", "done"]);
  const summary = async () => (await box.tlc(["task", "status", "--markdown"])).stdout;
  assertMatch(await summary(), /^## Mend sum\n[^]*1 of 1 acceptance items pass[^]*checked out\.\n$/);
  box.write("src/sum.js", MENDED);
  assertStringIncludes(await summary(), "Files have changed since.");
});

Deno.test("a note leaves the last result current", async () => {
  using box = await withTask();
  await box.tlc(["task", "done"]);
  await box.tlc(["task", "note", "--state", "Looked around."]);
  assert((await box.tlcJson(["task"])).result.current);
  box.write("src/sum.js", MENDED);
  assertFalse((await box.tlcJson(["task"])).result.current);
});
