import { assertEquals, assertStringIncludes } from "@std/assert";
import { Agent, configured } from "../../../support/agent.ts";
import { Sandbox } from "../../../support/sandbox.ts";
import { gated, runs } from "../gates/support.ts";

const ON = { evidence: { enabled: true } };

async function editing(box, options) {
  const agent = new Agent(box, options);
  await agent.prompt();
  await agent.writes("src/app.js", `${crypto.randomUUID()}\n`);
  return agent;
}

Deno.test("a turn that changed code and ran no check is sent back twice, then let go", async () => {
  using box = await configured(ON);
  const agent = await editing(box);
  assertStringIncludes(
    (await agent.stop({ last_assistant_message: "This is unverified." })).followUp,
    "no check has run",
  );
  assertEquals((await agent.stop()).rule, "evidence");
  const last = await agent.stop();
  assertEquals(last.followUp, undefined);
  assertStringIncludes(last.notice, "no check has run");
});

Deno.test("read-only, prose-only and commit-only turns owe nothing", async () => {
  using box = await configured(ON);
  const agent = new Agent(box);
  box.write("src/app.js", "the user's\n");
  await agent.prompt();
  await agent.ran("npm test", { exitCode: 1 });
  assertEquals((await agent.stop()).stdout, "");
  assertEquals((await agent.turn({ "README.md": "prose\n" })).stdout, "");
  await agent.prompt();
  await box.git("add", "-A");
  await box.git("commit", "-qm", "wip");
  assertEquals((await agent.stop()).stdout, "");
});

Deno.test("a silent pass holds until code changes, by any route", async () => {
  using box = await configured(ON);
  const agent = await editing(box);
  await agent.ran("npx tsc --noEmit", { output: "" });
  await agent.ran("npm test | tail -3");
  box.write("README.md", "prose\n");
  assertEquals((await agent.stop()).stdout, "");
  await agent.edits({ "src/app.js": "changed by sed\n" });
  assertStringIncludes((await agent.stop()).followUp, "is stale");
});

Deno.test("a failed test is not settled by a passing lint, and is by a passing test", async () => {
  using box = await configured(ON);
  const agent = await editing(box);
  await agent.ran("npm test", { exitCode: 1 });
  await agent.ran("npx eslint .");
  assertStringIncludes((await agent.stop()).followUp, "`npm test` failed");
  await agent.ran("npm test");
  assertEquals((await agent.stop()).stdout, "");
});

Deno.test("piped, backgrounded, declined and empty runs are never a pass", async () => {
  using box = await configured(ON);
  for (
    const [host, command, result, why] of [
      ["claude", "npm test | tail", {}, "pipefail"],
      ["claude", "npm test", { input: { run_in_background: true } }, "background"],
      ["claude", "node --test", { output: "# tests 0\n# pass 0\n# fail 0\n" }, "no tests"],
      ["cursor", "npm test", { output: "" }, "declined"],
    ]
  ) {
    const agent = await editing(box, { host });
    await agent.ran(command, result);
    assertStringIncludes((await agent.stop()).followUp, why);
  }
});

Deno.test("a narrower check does not stand in for the project's test command", async () => {
  using box = await configured({ ...ON, grind: { testCommand: ["npm", "test"] } });
  const agent = await editing(box);
  await agent.ran("npm test -- src/one.test.js");
  assertStringIncludes((await agent.stop()).followUp, "does not stand in for `npm test`");
  await agent.ran("npm run test");
  assertEquals((await agent.stop()).stdout, "");
});

Deno.test("a passing gate is evidence, and a gate that the agent already ran is not run again", async () => {
  using box = await gated({}, {}, ON);
  assertEquals((await (await editing(box)).stop()).followUp, undefined);
  assertEquals(runs(box).length, 1);

  const agent = await editing(box);
  await agent.asks("sh check.sh");
  await agent.ran("sh check.sh");
  assertEquals((await agent.stop()).followUp, undefined);
  assertEquals(runs(box).length, 1);

  await agent.writes("src/app.js", "BROKEN\n");
  await agent.ran("sh check.sh || true");
  assertEquals((await agent.stop()).rule, "grind");
});

Deno.test("a check after `cd` is placed where it ran, though the host reports where the call ended", async () => {
  using box = await configured({ ...ON, grind: { directories: { src: { testCommand: "npm test" } } } });
  const agent = await editing(box);
  await agent.asks("cd src && npm test");
  await agent.ran("cd src && npm test", { cwd: box.path("src") });
  assertEquals((await agent.stop()).stdout, "");
});

Deno.test("without git, the writes that were seen say what is owed", async () => {
  using box = new Sandbox();
  box.config(ON);
  assertEquals((await new Agent(box).turn()).stdout, "");
  const agent = await editing(box);
  await agent.ran("pytest");
  assertEquals((await agent.stop()).stdout, "");
  await agent.writes("src/app.js", "again\n");
  assertStringIncludes((await agent.stop()).followUp, "is stale");
});
