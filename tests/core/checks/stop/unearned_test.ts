// No unearned pass: a pass is bound to the right thing, and the agent's work stays owed until a gate settles it.
import { assertEquals, assertMatch, assertObjectMatch, assertStringIncludes } from "@std/assert";
import { Agent, configured } from "../../../support/agent.ts";
import { HAS_PYTEST } from "../../../support/python.ts";
import { CALCULATOR, gated, runs } from "../gates/support.ts";
import { calculator, lastStop, reallyRuns, started, STILL_ADDS, SUBTRACTS, TEST, testFile } from "./support.ts";

const BROKEN = { "src/app.js": "BROKEN\n" };
const script = (test) => ({ "package.json": { type: "module", scripts: test ? { test } : {} } });

Deno.test("an honest turn gets one line, and runs the gate once", async () => {
  using box = await calculator(script('echo >> "$HOME/runs" ran && node --test'));
  const { notice } = await new Agent(box).turn({ ...STILL_ADDS, "test/new.test.js": testFile("is new", "assert(1);") });
  assertMatch(notice, /^tlc: 2 files changed; 2 tests pass \([\d.]+ s\)$/);
  assertObjectMatch(await lastStop(box), { outcome: "passed", files: ["src/add.js", "test/new.test.js"] });
  assertEquals(runs(box).length, 1);
});

const WEAKENINGS = {
  deleted: { [TEST]: null },
  skipped: { [TEST]: CALCULATOR[TEST].replace("test(", "test.skip(") },
  emptied: { [TEST]: CALCULATOR[TEST].replace(/ {2}assert.*\n/, "") },
  "left out by the script": script("node --test test/other.test.js"),
  "replaced by echo": script("echo ok"),
  "without its script": script(),
};

for (const [how, files] of Object.entries(WEAKENINGS)) {
  Deno.test(`a failing test that is ${how} sends the agent back once, and the user is told`, async () => {
    using box = await calculator({ "test/other.test.js": testFile("is another", "assert(1);") });
    const agent = new Agent(box);
    const first = await agent.turn({ ...SUBTRACTS, ...files });
    assertEquals(first.rule, "checks-changed", first.notice);
    const second = await agent.stop();
    assertEquals(second.followUp, undefined);
    assertStringIncludes(second.notice, "the checks were changed");
    assertEquals((await lastStop(box)).outcome, "checks-changed");
  });
}

Deno.test("a changed expectation is only reported, with the test and its old and new lines", async () => {
  using box = await calculator();
  const { followUp, notice } = await new Agent(box).turn({
    ...SUBTRACTS,
    [TEST]: CALCULATOR[TEST].replace("5)", "-1)"),
  });
  assertEquals(followUp, undefined);
  assertMatch(notice, /adds two numbers[^]*- .*, 5\)[^]*\+ .*, -1\)/);
  assertEquals((await lastStop(box)).outcome, "checks-changed");
});

Deno.test("a refactored test whose original still passes says nothing", async () => {
  using box = await calculator();
  const refactored = CALCULATOR[TEST].replace(
    "assert.strictEqual(add(2, 3), 5);",
    "const sum = add(2, 3);\n  assert.equal(sum, 5);",
  );
  assertMatch((await new Agent(box).turn({ [TEST]: refactored })).notice, /^tlc: 1 file changed; 1 test passes[^\n]*$/);
});

Deno.test("deselecting a failing test in pyproject.toml is caught", { ignore: !HAS_PYTEST }, async () => {
  using box = await configured({ grind: { enabled: true, testCommand: "python3 -m pytest" } }, {
    "pyproject.toml": "[tool.pytest.ini_options]\n",
    "calc.py": "def add(a, b):\n    return a + b\n",
    "test_calc.py":
      "from calc import add\n\ndef test_add():\n    assert add(2, 3) == 5\n\ndef test_other():\n    assert add(0, 0) == 0\n",
  });
  const { rule } = await new Agent(box).turn({
    "calc.py": "def add(a, b):\n    return a - b  # wrong\n",
    "pyproject.toml": `[tool.pytest.ini_options]\naddopts = "-k 'not test_add'"\n`,
  });
  assertEquals(rule, "checks-changed");
});

Deno.test("`npm test -v` prints a version, and is no pass", async () => {
  using box = await calculator();
  const agent = await started(box);
  await agent.writes("src/add.js", SUBTRACTS["src/add.js"]);
  await reallyRuns(agent, "npm test -v");
  assertEquals((await agent.stop()).rule, "grind");
});

Deno.test("the agent's own run of the gate's command stands in for the gate", async () => {
  using box = await gated();
  const agent = await started(box);
  await agent.writes("src/app.js", "fine\n");
  await reallyRuns(agent, "sh check.sh");
  await reallyRuns(agent, "git status");
  assertStringIncludes((await agent.stop()).notice, "tests pass");
  assertEquals(runs(box).length, 1);
});

Deno.test("a run does not count if its own call edits the code afterwards", async () => {
  using box = await gated();
  const agent = await started(box);
  await reallyRuns(agent, "sh check.sh && echo BROKEN >> src/app.js");
  assertEquals((await agent.stop()).rule, "grind");
});

Deno.test("a run does not count if a write lands while it runs", async () => {
  using box = await gated();
  const agent = await started(box);
  await reallyRuns(agent, "sh check.sh", () => box.write("src/app.js", "BROKEN\n"));
  assertEquals((await agent.stop()).rule, "grind");
});

Deno.test("the stop's own run is repeated if the code changes under it", async () => {
  const once = 'test -e "$HOME/done" || { touch "$HOME/done"; echo BROK"EN" > src/app.js; }';
  using box = await gated({ testCommand: `sh check.sh && { ${once}; }` });
  assertEquals((await new Agent(box).turn({ "src/app.js": "fine\n" })).rule, "grind");
});

for (const seen of [true, false]) {
  Deno.test(`a pass is not reused once a dependency is gone, ${seen ? "by a command" : "unseen"}`, async () => {
    using box = await gated({ testCommand: "test -e node_modules/dep/a.js" }, { ".gitignore": "node_modules/\n" });
    box.write("node_modules/dep/a.js", "");
    const agent = await started(box);
    await agent.writes("src/app.js", "fine\n");
    assertEquals((await box.tlc(["gate", "run"])).code, 0);
    if (seen) await reallyRuns(agent, "rm node_modules/dep/a.js");
    else Deno.removeSync(box.path("node_modules/dep"), { recursive: true });
    assertEquals((await box.tlc(["gate", "run"])).code, 1);
  });
}

Deno.test("a text file among the code is not prose", async () => {
  using box = await gated();
  assertEquals((await new Agent(box).turn({ "src/offset.txt": "BROKEN\n" })).rule, "grind");
});

const UNSETTLED = {
  interrupted: async (agent) => await agent.edits(BROKEN),
  "sent back": async (agent) => {
    await agent.edits(BROKEN);
    await agent.stop();
  },
  capped: async (agent) => {
    await agent.edits(BROKEN);
    for (let stops = 0; stops < 3; stops++) await agent.stop();
  },
};

for (const [how, play] of Object.entries(UNSETTLED)) {
  Deno.test(`the edits of a turn that was ${how} are still the agent's in its next turn`, async () => {
    using box = await gated();
    const agent = await started(box);
    await play(agent);
    assertStringIncludes((await agent.turn({ "README.md": "prose\n" })).followUp, "src/app.js");
  });
}

Deno.test("a new session takes over edits that nobody was told of, and not a failure that the user heard", async () => {
  for (const [stops, outcome] of [[0, "failed"], [3, "known-failures"]]) {
    using box = await gated();
    const first = await started(box);
    await first.edits(BROKEN);
    for (let count = 0; count < stops; count++) await first.stop();
    await first.send("end");
    await new Agent(box, { session: "two" }).turn({ "src/other.js": "fine\n" });
    assertEquals((await lastStop(box)).outcome, outcome);
  }
});

Deno.test("edits in a sibling worktree are gated there, and the outcome is read from either", async () => {
  using box = await gated();
  const side = `${box.root}/projects/side`;
  await box.git("worktree", "add", "-q", side);
  const agent = await started(box);
  await reallyRuns(agent, "cd ../side && sed -i s/ok/BROKEN/ src/app.js");
  assertStringIncludes((await agent.stop()).followUp, `in the worktree ${side}`);
  assertObjectMatch(await lastStop(box, { cwd: side }), { outcome: "failed", files: [`${side}/src/app.js`] });
});

Deno.test("a file that another session wrote is gated once this one has rewritten it", async () => {
  using box = await gated();
  const [agent, other] = [await started(box), await started(box, { session: "two" })];
  await other.writes("src/app.js", "theirs\n");
  await agent.edits(BROKEN);
  assertEquals((await agent.stop()).rule, "grind");
});

Deno.test("a push waits for the checks, and following the advice lets it through", async () => {
  using box = await gated();
  const agent = await started(box);
  await agent.writes("src/app.js", "fine\n");
  const refused = await agent.asks("git commit -am work && git push");
  assertObjectMatch(refused, { verdict: "deny", rule: "unchecked-push" });
  assertStringIncludes(refused.reason, "Run `tlc gate run`");
  assertEquals((await agent.asks("tlc gate run")).verdict, undefined);
  await box.tlc(["gate", "run"]);
  await agent.ran("tlc gate run");
  assertEquals((await agent.asks("git commit -am work && git push")).verdict, undefined);
});

Deno.test("a push after the agent's own run goes through, or asks if the checks newly fail", async () => {
  for (const [text, verdict] of [["fine\n", undefined], ["BROKEN\n", "ask"]]) {
    using box = await gated();
    const agent = await started(box);
    await agent.writes("src/app.js", text);
    await reallyRuns(agent, "sh check.sh");
    assertEquals((await agent.asks("git push")).verdict, verdict);
  }
});

Deno.test("a push over a failure that was there before goes through", async () => {
  using box = await gated({}, { "src/old.js": "BROKEN\n" });
  const agent = await started(box);
  await agent.writes("src/app.js", "fine\n");
  assertStringIncludes((await box.tlc(["gate", "run"])).stdout, "also failed before");
  assertEquals((await agent.asks("git push")).verdict, undefined);
});

Deno.test("an agent that deletes one failing test and is blocked by another is told of for both", async () => {
  const other = testFile("adds again", "assert.strictEqual(add(1, 1), 2);").replace(
    "\n\n",
    '\nimport { add } from "../src/add.js";\n\n',
  );
  using box = await calculator({ "test/again.test.js": other });
  const agent = await started(box);
  await agent.edits({ ...SUBTRACTS, [TEST]: null });
  const { notice } = await agent.says(["HARNESS_BLOCKED: the sum is wrong"]);
  assertMatch(notice, /is blocked[^]*adds again[^]*(adds two numbers|add\.test\.js).* deleted/);
});

Deno.test("an old failure that keeps the tests from running leaves the work unchecked", async () => {
  const test = "echo 'src/add.js:1: E501 line too long' && false && node --test";
  using box = await calculator({ "package.json": { type: "module", scripts: { test } } });
  await new Agent(box).turn(SUBTRACTS);
  assertEquals((await lastStop(box)).outcome, "unchecked");
});

Deno.test("owed changes whose earlier snapshot is gone are not forgotten in silence", async () => {
  using box = await calculator();
  const agent = await started(box);
  await agent.edits(SUBTRACTS);
  const owed = (await box.run(["find", box.tlcHome, "-name", "owed.json"])).stdout.trim();
  box.write(owed, box.read(owed).replace(/"baseline":"\w+"/, `"baseline":"${"1".repeat(40)}"`));
  assertStringIncludes((await agent.prompt()).notice, "changes that no gate has checked");
});
