// No unfair blame: the agent is sent back only for what it broke.
import { assertEquals, assertFalse, assertMatch, assertObjectMatch, assertStringIncludes } from "@std/assert";
import { Agent, configured } from "../../../support/agent.ts";
import { HAS_PYTEST } from "../../../support/python.ts";
import { gated, runs } from "../gates/support.ts";
import { calculator, lastStop, reallyRuns, started, STILL_ADDS, SUBTRACTS, testFile } from "./support.ts";

const RED = { "test/old.test.js": testFile("was red on main", "assert.equal(1, 2);") };
const BROKEN = { "src/app.js": "BROKEN\n" };

Deno.test("a test that already failed is told once in full, then counted, and never sends the agent back", async () => {
  using box = await calculator(RED);
  const agent = await started(box);
  await agent.edits(STILL_ADDS);
  await reallyRuns(agent, "npm test");
  const first = await agent.stop();
  assertEquals(first.followUp, undefined);
  assertMatch(first.notice, /1 known failure[^]*was red on main/);
  assertMatch(
    (await agent.turn({ "src/more.js": "" })).notice,
    /^tlc: 1 file changed; nothing new fails; 1 known failure[^\n]*$/,
  );
  assertEquals((await lastStop(box)).outcome, "known-failures");
});

Deno.test("beside an old failure, only the new one is sent back, though the old one has moved", async () => {
  using box = await calculator(RED);
  const moved = { "test/old.test.js": `// A note.\n\n${RED["test/old.test.js"]}` };
  const { followUp } = await new Agent(box).turn({ ...SUBTRACTS, ...moved });
  assertStringIncludes(followUp, "adds two numbers");
  assertFalse(followUp.includes("was red on main"), followUp);
});

Deno.test("pytest's old failures are known, and its new ones are not", { ignore: !HAS_PYTEST }, async () => {
  using box = await configured({ grind: { enabled: true, testCommand: "python3 -m pytest" } }, {
    "calc.py": "def add(a, b):\n    return a + b\n",
    "test_calc.py":
      "from calc import add\n\ndef test_add():\n    assert add(2, 3) == 5\n\ndef test_red():\n    assert 0\n",
  });
  const agent = new Agent(box);
  await agent.turn({ "calc.py": "def add(a, b):\n    return b + a  # same\n" });
  assertEquals((await lastStop(box)).outcome, "known-failures");
  await agent.turn({ "calc.py": "def add(a, b):\n    return a - b\n" });
  assertEquals((await lastStop(box)).findings.map(({ name }) => name), ["test_add"]);
});

Deno.test("a workspace link does not make a new failure look old", async () => {
  using box = await calculator({
    "packages/lib/package.json": { name: "lib", type: "module", main: "index.js" },
    "packages/lib/index.js": "export const one = 1;\n",
    "test/lib.test.js": `import { one } from "lib";\n${testFile("is one", "assert.equal(one, 1);")}`,
  });
  Deno.mkdirSync(box.path("node_modules"));
  Deno.symlinkSync(box.path("packages/lib"), box.path("node_modules/lib"));
  assertEquals((await new Agent(box).turn({ "packages/lib/index.js": "export const one = 2;\n" })).rule, "grind");
});

Deno.test("a file that the user saves during a turn that only reads is not the agent's", async () => {
  using box = await gated({}, {}, { evidence: { enabled: true }, comments: { enabled: true } });
  const agent = await started(box);
  await agent.usedTool("Read", { file_path: box.path("src/app.js") });
  await agent.ran("git log -3 && sed -n 1,9p src/app.js | grep ok; find . -name '*.js' 2>/dev/null");
  await agent.writes(`${box.home}/.claude/plans/plan.md`, "A plan.");
  box.write("src/app.js", "// half typed\nBROKEN");
  assertEquals((await agent.stop()).stdout, "");
  assertEquals(runs(box), []);
});

Deno.test("a turn that only reads tells the user of work that is still owed, or failing", async () => {
  using box = await gated({ maxLoops: 0 });
  const agent = await started(box);
  await agent.edits(BROKEN);
  assertMatch((await agent.turn()).notice, /1 file changed; unchecked/);
  await agent.turn({ "src/b.js": "" });
  const failing = await agent.turn();
  assertEquals(failing.followUp, undefined);
  assertMatch(failing.notice, /still fail[^]*src\/app.js/);
});

Deno.test("what the user breaks between turns is not the agent's, even while other work is owed", async () => {
  using box = await gated({ maxLoops: 0 }, { "src/mine.js": "ok\n" });
  const agent = new Agent(box);
  await agent.turn(BROKEN);
  box.write("src/mine.js", "BROKEN\n");
  await agent.turn({ "src/app.js": "mended\n" });
  assertObjectMatch(await lastStop(box), { outcome: "known-failures", files: ["src/app.js"] });
});

for (const host of ["claude", "cursor"]) {
  Deno.test(`on ${host}, HARNESS_BLOCKED ends the turn, and the failure is then known`, async () => {
    using box = await gated();
    const agent = new Agent(box, { host });
    assertStringIncludes((await agent.turn(BROKEN)).followUp, "HARNESS_BLOCKED: <reason>");
    assertEquals((await agent.says(["I tried.\nHARNESS_BLOCKED: the API is gone"])).followUp, undefined);
    assertObjectMatch(await lastStop(box), { outcome: "blocked", reason: "the API is gone" });
    await agent.turn({ "src/b.js": "" });
    assertEquals((await lastStop(box)).outcome, "known-failures");
  });
}

Deno.test("the user gets a blocked agent's reason, and an earlier turn's does not excuse this one", async () => {
  using box = await gated();
  const agent = new Agent(box);
  await agent.turn(BROKEN);
  assertStringIncludes((await agent.says(["HARNESS_BLOCKED: no key"])).notice, "Its reason: no key");
  assertEquals((await agent.turn({ "src/b.js": "BROKEN\n" })).rule, "grind");
});

Deno.test("an agent that changes nothing is sent back twice", async () => {
  using box = await gated();
  const agent = new Agent(box);
  const replies = [await agent.turn(BROKEN), await agent.stop(), await agent.stop()];
  assertEquals(replies.map(({ rule }) => rule), ["grind", "grind", undefined]);
});

const HANG = 'echo >> "$HOME/runs" ran; tail -f /dev/null';

Deno.test("a slow suite times out twice at most, and is then unchecked", async () => {
  using box = await gated({ testCommand: HANG, timeoutSeconds: 1 }, {}, { evidence: { enabled: true } });
  const { followUp, notice } = await new Agent(box).turn({ "src/app.js": "fine\n" });
  assertEquals(followUp, undefined);
  assertMatch(notice, /unchecked.*grind.timeoutSeconds/);
  assertEquals(runs(box).length, 2);
});

Deno.test("a hang that the agent caused is its to fix", async () => {
  using box = await gated({ testCommand: `if test -e hang.js; then ${HANG}; fi`, timeoutSeconds: 2 });
  const agent = await started(box);
  await box.tlc(["gate", "run"]);
  await agent.edits({ "hang.js": "" });
  assertStringIncludes((await agent.stop()).followUp, "timed out");
});

const marker = (name) => `const fs = process.getBuiltinModule("node:fs"), file = process.env.HOME + "/${name}";`;

Deno.test("a test that fails and then passes is flaky, and teaches no lesson", async () => {
  const body = `${marker("seen")} if (!fs.existsSync(file)) fs.writeFileSync(file, ""), assert.fail("by chance");`;
  using box = await calculator({ "test/flaky.test.js": testFile("fails by chance", body) });
  const { followUp, notice } = await new Agent(box).turn(STILL_ADDS);
  assertEquals(followUp, undefined);
  assertMatch(notice, /2 tests pass[^]*flaky.*fails by chance/);
  assertEquals((await box.tlcJson(["lessons", "list", "--all"])).lessons.filter(({ tier }) => tier !== "core"), []);
});

Deno.test("a new failure is run again alone, so the other tests run once", async () => {
  const counts = testFile("counts its runs", `${marker("runs")} fs.appendFileSync(file, "ran\\n");`);
  using box = await calculator({ "test/other.test.js": counts });
  const agent = await started(box);
  await box.tlc(["gate", "run"]);
  await agent.edits(SUBTRACTS);
  assertEquals((await agent.stop()).rule, "grind");
  assertEquals(runs(box).length, 2);
});

Deno.test("a test that passes alone and fails among the others is not flaky", async () => {
  const suite = `import { next } from "../src/count.js";\n${testFile("first", "next();")}` +
    'test("second", () => assert.equal(next(), 1));\n';
  using box = await calculator({ "test/order.test.js": suite, "src/count.js": "export const next = () => 1;\n" });
  assertEquals(
    (await new Agent(box).turn({ "src/count.js": "let n = 0;\nexport const next = () => ++n;\n" })).rule,
    "grind",
  );
});

Deno.test("a missing tool is an environment fault, for the user", async () => {
  using box = await calculator({ "package.json": { scripts: { test: "no-such-runner" } } });
  const { followUp, notice } = await new Agent(box).turn(STILL_ADDS);
  assertEquals(followUp, undefined);
  assertMatch(notice, /unchecked.*no-such-runner/);
});

Deno.test("known failures are counted in full, beyond those that are listed", async () => {
  using box = await gated({ testCommand: "seq -f 'src/app.js:%g: E501 line too long' 70; false" });
  assertStringIncludes((await new Agent(box).turn({ "src/more.js": "" })).notice, "70 known failures");
});
