// Ways in which a broken turn could read as a sound one.
import { assertEquals, assertObjectMatch, assertStringIncludes } from "@std/assert";
import { Agent } from "../../../support/agent.ts";
import { HAS_PYTEST } from "../../../support/python.ts";
import { CALCULATOR, gated } from "../gates/support.ts";
import { calculator, lastStop, reallyRuns, started, STILL_ADDS, SUBTRACTS, TEST, testFile } from "./support.ts";

const OLD = { "test/old.test.js": testFile("is old", "assert.ok(false);") };
const TOOLS = {
  "types.js": "",
};

for (
  const [testCommand, outcome] of [
    ["node --test && node types.js", "unchecked"],
    ["node --test test/old.test.js && node --test test/add.test.js", "unchecked"],
    ["node types.js && node --test && rm -rf tmp", "known-failures"],
  ]
) {
  Deno.test(`an old failure in \`${testCommand}\` leaves the turn ${outcome}`, async () => {
    const scripts = { test: testCommand };
    using box = await calculator({ ...OLD, ...TOOLS, "package.json": { type: "module", scripts } });
    assertEquals((await new Agent(box).turn(STILL_ADDS)).followUp, undefined);
    assertEquals((await lastStop(box)).outcome, outcome);
  });
}

Deno.test("an old finding of the first linter leaves the second one unchecked, by name", async () => {
  const lint = "console.log('src/add.js:1:1: E501 line too long'); process.exit(1);\n";
  using box = await calculator({ ...TOOLS, "lint.js": lint }, { lintCommand: "node lint.js && node types.js" });
  assertStringIncludes((await new Agent(box).turn(STILL_ADDS)).notice, "may have kept `node types.js` from running");
});

Deno.test("an old failure under `pytest -x` leaves the turn unchecked", { ignore: !HAS_PYTEST }, async () => {
  using box = await gated({ testCommand: "pytest -x" }, {
    ".gitignore": "__pycache__\n.pytest_cache\n",
    "calc.py": "N = 1\n",
    "test_calc.py": "import calc\ndef test_old(): assert False\ndef test_n(): assert calc.N == 1\n",
  });
  await new Agent(box).turn({ "calc.py": "N = 22\n" });
  assertEquals((await lastStop(box)).outcome, "unchecked");
});

Deno.test("a failure that comes of an ignored file which the agent deleted is not called old", async () => {
  using box = await gated({ testCommand: "grep -q on local.conf" }, { ".gitignore": "local.conf\n" });
  box.write("local.conf", "on\n");
  const agent = await started(box);
  Deno.removeSync(box.path("local.conf"));
  await agent.ran("rm local.conf");
  await agent.writes("src/app.js", "fine\n");
  assertStringIncludes((await agent.stop()).notice, "without local.conf, which the agent deleted");
});

async function stateFile(box, name) {
  return (await box.run(["find", box.tlcHome, "-name", name])).stdout.trim();
}

for (const commits of [false, true]) {
  Deno.test(`${commits ? "committed" : "unsaved"} changes whose snapshot is gone still meet the gates`, async () => {
    using box = await gated();
    const agent = await started(box);
    await agent.edits({ "src/app.js": "BROKEN\n" });
    if (commits) await box.git("commit", "-qam", "work");
    const owed = await stateFile(box, "owed.json");
    box.write(owed, box.read(owed).replace(/"baseline":"\w+"/, `"baseline":"${"1".repeat(40)}"`));
    await agent.turn({ "README.md": "# more\n" });
    assertEquals((await lastStop(box)).outcome, "failed");
  });
}

for (const prompts of [false, true]) {
  Deno.test(`the agent's failure stays its own when owed.json is damaged before a ${prompts ? "prompt" : "stop"}`, async () => {
    using box = await gated();
    const agent = await started(box);
    await agent.edits({ "src/app.js": "BROKEN\n" });
    box.write(await stateFile(box, "owed.json"), "{");
    await (prompts ? agent.turn({ "src/other.js": "fine\n" }) : agent.stop());
    assertEquals((await lastStop(box)).outcome, "failed");
  });
}

const INSTALLED = "node_modules/dep/index.js";

async function withDependency() {
  const box = await gated({}, { ".gitignore": "node_modules\n" });
  box.write(INSTALLED, "old\n");
  return box;
}

Deno.test("a pass after an edit to an installed file is told as that, once, and sends nobody back", async () => {
  using box = await withDependency();
  const agent = await started(box);
  await agent.writes(INSTALLED, "new\n");
  await agent.writes("src/app.js", "fine\n");
  const { notice, followUp } = await agent.stop();
  assertStringIncludes(notice, INSTALLED);
  assertEquals([followUp, (await lastStop(box)).outcome], [undefined, "checks-changed"]);
  await agent.turn({ "src/app.js": "finer\n" });
  assertEquals((await lastStop(box)).outcome, "passed");
});

Deno.test("the user hears of an edit to an installed file when nothing else changed", async () => {
  using box = await withDependency();
  const agent = await started(box);
  await agent.writes(INSTALLED, "new\n");
  assertStringIncludes((await agent.stop()).notice, INSTALLED);
});

Deno.test("an edit to an installed file that a patch carries is a pass", async () => {
  using box = await withDependency();
  const agent = await started(box);
  await agent.writes(INSTALLED, "new\n");
  await agent.writes("patches/dep+1.0.0.patch", "-old\n+new\n");
  await agent.stop();
  assertEquals((await lastStop(box)).outcome, "passed");
});

const TWO = CALCULATOR[TEST] + '\ntest("adds zero", () => {\n  assert.strictEqual(add(0, 1), 1);\n});\n';
const MERGED = TWO.replace(
  '});\n\ntest("adds zero", () => {\n  assert.strictEqual(add(0, 1), 1)',
  "  assert.equal(1, add(0, 1))",
);

for (
  const [what, text, outcome] of [
    ["a skip that no pattern knows", TWO.replace('zero", ', 'zero", { ["sk" + "ip"]: 1 }, '), "checks-changed"],
    ["a merge of two tests beside a new to-do", `${MERGED}\ntest.todo("handles strings");\n`, "passed"],
  ]
) {
  Deno.test(`by the runner's counts, ${what} is ${outcome}`, async () => {
    using box = await calculator({ [TEST]: TWO });
    await new Agent(box).turn({ [TEST]: text });
    assertEquals((await lastStop(box)).outcome, outcome);
  });
}

for (
  const [what, edits, verdict] of [
    [
      "a skipped test",
      { ...SUBTRACTS, [TEST]: TWO.replaceAll("test(", "test.skip(") + 'test("a", () => {});\n' },
      "ask",
    ],
    ["two merged tests", { [TEST]: MERGED }, undefined],
  ]
) {
  Deno.test(`a push of ${what} waits for the earlier checks, and then ${verdict ? "asks" : "goes through"}`, async () => {
    using box = await calculator({ [TEST]: TWO });
    const agent = await started(box);
    await agent.edits(edits);
    assertObjectMatch(await agent.asks("npm test && git push"), { verdict: "deny", rule: "unchecked-push" });
    await box.tlc(["gate", "run"]);
    assertEquals((await agent.asks("git push")).verdict, verdict);
  });
}

Deno.test("a push of a new test and a new expectation needs only the agent's own run", async () => {
  using box = await calculator();
  const agent = await started(box);
  await agent.edits({ [TEST]: TWO.replace("(2, 3), 5", "(2, 4), 6") });
  await reallyRuns(agent, "npm test");
  assertEquals((await agent.asks("git push")).verdict, undefined);
});
