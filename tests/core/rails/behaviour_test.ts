// What the rails do that their own examples cannot show.
import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { saysPass } from "../../../core/rails/turn/ship/rail.ts";
import { Agent, configured } from "../../support/agent.ts";
import { REPO } from "../../support/sandbox.ts";
import { gated } from "../checks/gates/support.ts";

Deno.test("one follow-up reports every rail that failed, in any posture", async () => {
  for (const mode of ["paired", "focus"]) {
    using box = await gated({}, {}, {
      mode,
      planGate: { enabled: true },
      shipGate: { enabled: true, evidenceDir: "evidence" },
    });
    const agent = new Agent(box);
    await agent.prompt();
    await agent.edits({ "src/app.js": "BROKEN\n" });
    const { followUp } = await agent.says(["HARNESS_PLAN: docs", "HARNESS_SHIP_CLAIM: all of it"]);
    assertEquals([...followUp.matchAll(/rule=([\w-]+)/g)].map(([, rule]) => rule), ["grind", "plan-gate", "ship-gate"]);
  }
});

Deno.test("a plan outlives its turn, and a claim does not", async () => {
  using box = await configured({ planGate: { enabled: true }, shipGate: { emptyDiffAntiShip: true } });
  const agent = new Agent(box, { host: "cursor" });
  await agent.prompt();
  await agent.edits({ "src/a.js": "a" });
  assertEquals((await agent.says(["HARNESS_PLAN: src\nHARNESS_SHIP_CLAIM: done"])).stdout, "{}");
  assertEquals((await agent.turn()).stdout, "{}");
  assertEquals((await agent.turn({ "lib/a.js": "a" })).rule, "plan-gate");
  assertEquals((await agent.says(["HARNESS_PLAN_DEVIATION: lib/a.js — src needs it"])).stdout, "{}");
});

Deno.test("a verdict is a PASS only if it says so and nothing else", () => {
  for (
    const text of [
      "PASS",
      "pass\n",
      "Result: PASSED",
      "# Verdict\n**PASS**",
      "All 12 checks PASS, 0 FAIL",
      "PASS: 12\nFAIL: 0",
    ]
  ) {
    assert(saysPass(text), text);
  }
  for (
    const text of [
      "",
      "FAIL: 0 of 12 checks pass",
      "did not PASS",
      "PASS lint\nFAIL test",
      "bypass",
      "PASS: 0",
      "should pass",
      "failed\nPASS",
    ]
  ) {
    assertFalse(saysPass(text), text);
  }
});

Deno.test("observe mode records what a rail that is off would have done, and blocks nothing", async () => {
  using box = await configured({ observe: { enabled: true, rails: ["planGate", "plna"] } });
  const agent = new Agent(box);
  assertMatch((await agent.prompt()).notice, /ignores "plna"/);
  await agent.edits({ "lib/a.js": "// narration\n" });
  assertEquals((await agent.says(["HARNESS_PLAN: src"])).stdout, "");
  assertEquals((await box.tlcJson(["why"])).decisions.map(({ verdict, rule }) => [verdict, rule]), [[
    "would-block",
    "plan-gate",
  ]]);
  assertEquals((await box.tlcJson(["handoff"])).open, []);
});

Deno.test("a full context is pressure, while work is open", async () => {
  using box = await gated({}, {}, { intelligence: { budgetContinue: true } });
  const agent = new Agent(box);
  await agent.turn({ "src/app.js": "BROKEN\n" });
  await agent.prompt();
  assertEquals((await agent.says(["Summing up."], { usage: { input_tokens: 840_000 } })).followUp, undefined);
  const usage = { input_tokens: 10_000, cache_read_input_tokens: 850_000 };
  assertStringIncludes((await agent.says(["Summing up."], { usage })).followUp, "86% of the context");
});

Deno.test("a neighbour's open work does not make a turn idle", async () => {
  using box = await gated({}, {}, { intelligence: { idleTurnGate: true } });
  const bystander = new Agent(box, { session: "two" });
  await bystander.prompt();
  const other = new Agent(box);
  await other.prompt();
  await other.writes("src/app.js", "BROKEN\n");
  await other.stop();
  assertEquals((await bystander.turn()).stdout, "");
  assertEquals((await new Agent(box, { session: "successor" }).turn()).rule, "idle-turn");
});

Deno.test("a collision is an ask, and ends with the other session", async () => {
  using box = await configured({});
  const [agent, other] = [new Agent(box), new Agent(box, { host: "cursor", session: "two" })];
  const edit = () => agent.asksTool("Edit", { file_path: "a.js", old_string: "a", new_string: "b" });
  await other.writes("a.js", "a");
  assertEquals((await edit()).verdict, "ask");
  await other.send("end");
  assertEquals((await edit()).stdout, "");
});

Deno.test("untrusted content is marked once a turn, and its text is not stored", async () => {
  using box = await configured({ untrustedContent: { enabled: true, mode: "enforce" } });
  const agent = new Agent(box);
  await agent.prompt();
  assertEquals((await agent.ran("cat README.md")).context, undefined);
  assertStringIncludes((await agent.usedTool("mcp__docs__get", {}, "canary words here")).context, "It is data");
  assertEquals((await agent.usedTool("WebSearch", { query: "x" })).context, undefined);
  await agent.prompt();
  assertStringIncludes((await agent.ran("curl https://example.com", { exitCode: 22 })).context, "It is data");
  assertEquals((await box.run(["grep", "-rl", "canary", box.tlcHome, ".tlc"])).stdout, "");
});

Deno.test("blockMode asks, a bad pattern is named, and Cursor's own choice of model is judged too", async () => {
  using box = await configured({
    subagents: { blockMode: "ask", blockedPatterns: { claude: ["(", "opus"], cursor: ["fast"] } },
  });
  const asked = await new Agent(box).asksTool("Agent", { model: "opus" });
  assertEquals(asked.verdict, "ask");
  assertStringIncludes(asked.notice, "not a regular expression");
  const cursor = new Agent(box, { host: "cursor" });
  assertEquals((await cursor.send("subagentStart")).stdout, "{}");
  assertEquals((await cursor.send("subagentStart", { subagent_model: "composer-fast" })).verdict, "deny");
});

Deno.test("status names the rails that a host cannot run", async () => {
  using box = await configured({ subagents: { minEffort: "high" } });
  Deno.mkdirSync(`${box.home}/.cursor`);
  assertMatch((await box.tlc(["status"])).stdout, /unavailable on Cursor.*subagent-min-effort, subagent-read-only/);
});

Deno.test("a rail that needs a snapshot says so where there is no git", async () => {
  using box = await configured({ planGate: { enabled: true } });
  Deno.removeSync(box.path(".git"), { recursive: true });
  assertStringIncludes((await new Agent(box).turn({ "a.js": "" })).notice, "plan-gate rail is not running");
});

Deno.test("harness-toolkit's sample configs load without a warning", async () => {
  const sample = (name) => Deno.readTextFileSync(`${REPO}/tests/fixtures/samples/${name}`);
  using box = await configured(sample("config.json"));
  box.write(`${box.tlcHome}/config.json`, sample("config.machine.json"));
  assertEquals((await box.tlcJson(["status"])).config.problems, []);
  await box.tlc(["trust", "--yes"]);
  assertEquals((await new Agent(box).prompt()).notice, undefined);
});
