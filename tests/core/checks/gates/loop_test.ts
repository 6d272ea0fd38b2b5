// What the agent and the user are told, and when the loop ends.
import { assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { projectAt } from "../../../../platform/session/project.ts";
import { Agent, configured } from "../../../support/agent.ts";
import { CALCULATOR, gated, runs } from "./support.ts";

const SUBTRACTS = { "src/add.js": "export const add = (a, b) => a - b;\n" };

function calculator(intelligence = {}) {
  return configured({ grind: { enabled: true, testCommand: ["node", "--test"] }, intelligence }, CALCULATOR);
}

Deno.test("one failed assertion is short, grows on retries, and is called a repeat the second time", async () => {
  using box = await calculator();
  const agent = new Agent(box);
  const first = (await agent.turn(SUBTRACTS)).followUp;
  assertMatch(first.split("\n")[1], /^- adds two numbers \(test\/add.test.js:6\): .*-1.*5/);
  assertEquals(first.split("\n").toSpliced(1, 1), [
    "Sent back: the test gate failed (tlc rule=grind)",
    "Command: node --test (exit 1)",
    "Mend the cause. Do not skip or weaken the check.",
    "If the checks cannot honestly pass, end your message with a line `HARNESS_BLOCKED: <reason>` to stop and tell the user.",
    "This is send-back 1 of at most 5.",
  ]);

  box.write("src/add.js", "// still wrong\nexport const add = (a, b) => a - b;\n");
  const second = (await agent.stop()).followUp;
  assertStringIncludes(second, "the same way 2 times in a row");
  assertStringIncludes(second, "Its output ended");

  box.write("src/add.js", "export const add = (a, b) => a * b;\n");
  assertFalse((await agent.stop()).followUp.includes("in a row"));

  const artifact = JSON.parse(box.read(".tlc/harness/state/last-gate.json"));
  assertEquals([artifact.schema, artifact.gate, artifact.passed, artifact.files], ["harness.gate.v1", "test", false, [
    "src/add.js",
  ]]);
  assertStringIncludes(artifact.findings[0].summary, "adds two numbers");
  assertEquals(await box.git("status", "--porcelain"), " M src/add.js\n");
});

Deno.test("a failure that was fixed before names the files that fixed it", async () => {
  using box = await calculator();
  const agent = new Agent(box);
  assertFalse((await agent.turn(SUBTRACTS)).followUp.includes("before"));
  box.write("src/add.js", "export const add = (a, b) => b + a;\n");
  assertEquals((await agent.stop()).followUp, undefined);
  const again = await new Agent(box, { session: "two" }).turn(SUBTRACTS);
  assertStringIncludes(again.followUp, "fixed once before, by a change to src/add.js");
});

Deno.test("a comment is not credited with a fix", async () => {
  using box = await gated({}, {
    "check.sh":
      'grep -q fragile src/app.js || exit 0; [ -e "$HOME/up" ] && exit; echo "src/app.js:1: error: no database"; exit 1',
  });
  const agent = new Agent(box);
  assertEquals((await agent.turn({ "src/app.js": "fragile\n" })).rule, "grind");
  const mended = box.write(`${box.home}/up`, "");
  await agent.edits({ "src/app.js": "fragile // now it works\n" });
  assertStringIncludes((await agent.stop()).notice, "tests pass");
  Deno.removeSync(mended);
  box.write("src/app.js", "ok\n");
  assertFalse((await agent.turn({ "src/app.js": "fragile\n" })).followUp.includes("fixed once before"));
});

Deno.test("each intelligence switch takes its part out", async () => {
  using box = await calculator({
    gapFeedback: false,
    failureClassification: false,
    progressiveContext: false,
    progressiveHandoff: false,
  });
  const agent = new Agent(box);
  const first = (await agent.turn(SUBTRACTS)).followUp;
  assertFalse(/^- adds/m.test(first), first);
  assertStringIncludes(first, "Its output ended");
  const output = (text) => text.slice(text.indexOf("Its output"), text.indexOf("Mend the cause"));
  assertEquals(output((await agent.stop()).followUp), output(first));
  assertEquals((await new Agent(box, { session: "two" }).start()).context, undefined);
});

Deno.test("autopilot adds numbered steps and the built-in lessons", async () => {
  using box = await calculator({ autopilot: true, lessons: { enabled: true } });
  const { followUp } = await new Agent(box).turn(SUBTRACTS);
  assertStringIncludes(followUp, "Next: 1. Start with the first finding.");
  assertStringIncludes(followUp, "\n- Decide from the assertion");
});

Deno.test("failureClassification decides whether the handoff holds a category", async () => {
  for (const [failureClassification, category] of [[true, "verification"], [false, undefined]]) {
    using box = await gated({}, {}, { intelligence: { failureClassification } });
    await new Agent(box).turn({ "src/app.js": "BROKEN\n" });
    assertEquals((await box.tlcJson(["handoff"])).open[0].gaps[0].category, category);
  }
});

Deno.test("the cap ends the loop and tells the user; only a real prompt arms the gates again", async () => {
  using box = await gated({ maxLoops: 2 });
  const agent = new Agent(box);
  assertStringIncludes((await agent.turn({ "src/app.js": "BROKEN\n" })).followUp, "1 of at most 2");
  await agent.prompt("<task-notification>done</task-notification>");
  assertStringIncludes((await agent.stop()).followUp, "2 of at most 2");
  const last = await agent.stop({ stop_hook_active: true });
  assertEquals(last.followUp, undefined);
  assertStringIncludes(last.notice, "the checks still fail");
  assertStringIncludes((await agent.turn({ "src/app.js": "BROKEN again\n" })).followUp, "1 of at most 2");
  const { decisions } = await box.tlcJson(["why"]);
  assertEquals(decisions.map(({ verdict }) => verdict), ["sent-back", "failed", "sent-back", "sent-back"]);
});

Deno.test("on Cursor our own follow-up does not reset the cap, and the user hears at the next prompt", async () => {
  using box = await gated({ maxLoops: 1 });
  const agent = new Agent(box, { host: "cursor" });
  const { followUp } = await agent.turn({ "src/app.js": "BROKEN\n" });
  await agent.prompt(followUp);
  assertEquals((await agent.stop({ loop_count: 1 })).stdout, "{}");
  assertStringIncludes((await agent.prompt()).notice, "the checks still fail");
  assertEquals((await agent.prompt()).notice, undefined);
});

Deno.test("an interrupted turn, and one that waits for its subagents, are not gated", async () => {
  using box = await gated();
  const [claude, cursor] = [new Agent(box), new Agent(box, { host: "cursor" })];
  await claude.prompt();
  await cursor.prompt();
  await cursor.edits({ "src/app.js": "BROKEN\n" });
  await claude.edits({ "src/b.js": "BROKEN\n" });
  assertEquals((await cursor.send("stop-aborted")).stdout, "{}");
  assertEquals((await claude.send("Stop-background-running")).stdout, "");
  assertEquals(runs(box), []);
  assertEquals((await claude.stop({ background_tasks: [{ type: "shell", status: "running" }] })).rule, "grind");
});

Deno.test("state that cannot be written still allows one send-back, and no endless loop", async () => {
  using box = await gated({}, {});
  box.write(`${projectAt(box.project, box).privateDir}/sessions`, "");
  const agent = new Agent(box);
  assertEquals((await agent.turn({ "src/app.js": "BROKEN\n" })).rule, "grind");
  const last = await agent.stop({ stop_hook_active: true });
  assertEquals(last.followUp, undefined);
  assertStringIncludes(last.notice, "the checks still fail");
});

Deno.test("a gate's own report replaces its output, and secrets and escapes reach nobody", async () => {
  const report = JSON.stringify({ findings: [{ id: "R1", summary: "\u001b[2Jbad API_TOKEN=hunter2hunter2" }] });
  using box = await gated({}, {
    "report.json": report,
    "check.sh":
      `grep -q ok src/app.js && exit; cp report.json "$HARNESS_GATE_REPORT"; echo password=hunter2hunter2; exit 3`,
  });
  const agent = new Agent(box);
  assertStringIncludes((await agent.turn({ "src/app.js": "x" })).followUp, "- R1: \\u001b[2Jbad API_TOKEN=[redacted]");
  assertFalse((await agent.stop()).followUp.includes("hunter2"));
  assertFalse(box.read(".tlc/harness/state/last-gate.json").includes("hunter2"));
});

Deno.test("what a session left open reaches the next one on another host, until the gate passes", async () => {
  using box = await gated({ maxLoops: 0 }, {}, { projectName: "calc" });
  const first = new Agent(box);
  assertEquals((await first.start()).stdout, "");
  await first.turn({ "src/app.js": "BROKEN\n" });
  await first.turn({ "README.md": "prose\n" });
  const next = new Agent(box, { host: "cursor", session: "two" });
  const { context } = await next.start();
  for (
    const part of [
      "calc",
      "history",
      "Claude Code session",
      "on main",
      "the test gate failed",
      "src/app.js",
      "get sh check.sh to pass",
    ]
  ) {
    assertStringIncludes(context, part);
  }
  assertEquals((await box.tlcJson(["handoff"])).open[0].gaps.map(({ check }) => check), ["test"]);
  await next.turn({ "src/app.js": "fine\n" });
  assertEquals((await new Agent(box, { session: "three" }).start()).stdout, "");
  assertStringIncludes((await box.tlc(["handoff"])).stdout, "Nothing is left open");
});
