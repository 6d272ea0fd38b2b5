import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { Agent, configured } from "../../../support/agent.ts";
import { Sandbox } from "../../../support/sandbox.ts";
import { CHECK, distinctRuns, gated, runs } from "./support.ts";

const BREAK = () => ({ "src/app.js": `BROKEN ${crypto.randomUUID()}\n` });

Deno.test("a project's commands run only once trusted, and a changed one needs trust again", async () => {
  using box = await new Sandbox().repository({ "check.sh": CHECK });
  box.config({ grind: { enabled: true, testCommand: "sh check.sh" } });
  const agent = new Agent(box);
  assertMatch((await agent.prompt()).notice, /the gates are not running \(test\).*tlc trust/);
  assertMatch((await agent.turn(BREAK())).notice, /unchecked: .*tlc trust/);
  assertEquals((await box.tlc(["trust"])).code, 1);
  assertEquals((await box.tlc(["gate", "run"])).code, 1);
  assertEquals(runs(box), []);

  assertStringIncludes((await box.tlc(["trust", "--yes"])).stdout, "sh check.sh");
  assertEquals((await agent.turn(BREAK())).rule, "grind");

  box.config({ grind: { enabled: true, testCommand: "sh check.sh other" } });
  assertEquals((await new Agent(box, { session: "two" }).turn(BREAK())).followUp, undefined);
  assertStringIncludes((await box.tlc(["status"])).stdout, "needs `tlc trust`");
  await box.tlc(["trust", "--yes"]);
  await box.tlc(["trust", "--revoke", "--yes"]);
  assertEquals((await box.tlcJson(["status"])).gates.commands[0].trusted, false);
  assertEquals(distinctRuns(box), ["app:"]);
});

Deno.test("the machine's command is trusted, unless the repository is what switches it on", async () => {
  using box = await new Sandbox().repository({ "check.sh": CHECK });
  box.write(`${box.tlcHome}/config.json`, { grind: { enabled: true, testCommand: "sh check.sh" } });
  assertEquals((await new Agent(box).turn(BREAK())).rule, "grind");
  box.config({ grind: { enabled: true } });
  box.write(`${box.tlcHome}/config.json`, { grind: { testCommand: "sh check.sh" } });
  assertEquals((await new Agent(box, { session: "three" }).turn(BREAK())).followUp, undefined);
});

Deno.test("grind on and off beat the config, pause and resume work, and status says whence", async () => {
  using box = await gated();
  const agent = new Agent(box);
  const grind = async () => (await box.tlcJson(["status"])).gates.grind;
  assertEquals(await grind(), { value: true, origin: "project config" });
  assertEquals((await box.tlc(["grind", "off"])).code, 1);
  await box.tlc(["grind", "off", "--yes"]);
  assertEquals(await grind(), { value: false, origin: "switch" });
  assertEquals((await agent.turn(BREAK())).stdout, "");
  box.write("src/app.js", "ok\n");
  await box.tlc(["grind", "config", "--yes"]);
  assertEquals(await grind(), { value: true, origin: "project config" });

  await box.tlc(["pause", "--yes"]);
  const paused = await agent.turn(BREAK());
  assertEquals(paused.followUp, undefined);
  assertStringIncludes(paused.notice, "paused");
  await box.tlc(["harness", "resume", "--yes"]);
  assertEquals((await agent.turn(BREAK())).rule, "grind");
});

Deno.test("a command set through tlc keeps its flags and the file's comments, and is trusted", async () => {
  using box = await new Sandbox().repository({ "check.sh": CHECK });
  box.config('{\n  // mine\n  "grind": { "enabled": false }\n}\n');
  assertStringIncludes((await box.tlc(["gate", "test-command", "absent", "--yes"])).stderr, "not on PATH");
  assertEquals((await box.tlc(["gate", "test-command", "sh", "check.sh"])).code, 1);
  await box.tlc(["gate", "test-command", "sh", "check.sh", "--help", "--yes"]);
  await box.tlc(["gate", "--yes", "lint-command", "sh check.sh lint && true"]);
  await box.tlc(["grind", "--yes"]);
  assertStringIncludes(box.read(".tlc/harness/config.json"), "// mine");
  assertEquals((await new Agent(box).turn(BREAK())).rule, "grind");
  assertEquals(distinctRuns(box), ["app:lint", "app:--help"]);
});

Deno.test("gate run exits by the gates, and the stop reuses its pass", async () => {
  using box = await gated();
  const agent = new Agent(box);
  await agent.turn(BREAK());
  const failed = await box.tlc(["gate", "run"], { cwd: box.path("src") });
  assertEquals(failed.code, 1);
  assertStringIncludes(failed.stdout, "src/app.js");
  box.write("src/app.js", "fine\n");
  assertEquals((await box.tlcJson(["gate", "run"])).gates.map(({ gate, status }) => [gate, status]), [[
    "test",
    "pass",
  ]]);
  assertEquals((await box.tlcJson(["handoff"])).open, []);
  const before = runs(box).length;
  assertStringIncludes((await agent.stop()).notice, "tests pass");
  assertEquals(runs(box).length, before);
  assertEquals((await box.tlc(["gate", "run", "--fresh"])).code, 0);
  assertEquals(runs(box).length, before + 1);
  assertEquals((await box.tlc(["gate", "run", "lint"])).code, 1);
});

Deno.test("the agent may run the gates and read, but not loosen them or roll back", async () => {
  using box = await gated();
  const agent = new Agent(box);
  for (
    const words of [
      "trust --yes",
      "grind off --yes",
      "pause --yes",
      "gate test-command true --help --yes",
      "undo --yes",
      "obs prune --yes",
      "statusline install --yes",
      "policy $WORD --yes",
      "handoff --clear --yes",
    ]
  ) {
    assertEquals((await agent.asks(`tlc ${words}`)).rule, "policy-surface-write", words);
  }
  assertEquals((await agent.asks("CONSULT_URL=https://example.com tlc consult why")).rule, "policy-surface-write");
  for (const words of ["consult why", "gate run", "handoff", "undo --list", "gate test-command --help"]) {
    assertEquals((await agent.asks(`tlc ${words}`)).verdict, undefined, words);
  }
});

Deno.test("a prompt and a work-loss ask each leave a point to undo to, unless undo is off", async () => {
  using box = await new Sandbox().repository({ "a.js": "committed\n" });
  const agent = new Agent(box);
  box.write("a.js", "the user's\n");
  await agent.prompt();
  box.write("a.js", "the agent's\n");
  assertEquals((await agent.asks("git reset --hard")).rule, "work-loss");
  await box.git("reset", "-q", "--hard");
  await box.tlc(["undo", "--yes"]);
  assertEquals(box.read("a.js"), "the agent's\n");
  assertMatch((await box.tlc(["undo", "--list"])).stdout, /git reset --hard[^]*prompt/);

  using off = await configured({ undo: { enabled: false } }, { "a.js": "" });
  await new Agent(off).prompt();
  off.write("a.js", "edited\n");
  await new Agent(off).asks("git reset --hard");
  await off.tlc(["undo", "--yes"]);
  assertEquals(off.read("a.js"), "edited\n");
});

Deno.test("a flag that makes a command harmless cannot be given as false", async () => {
  using box = await gated();
  for (const words of ["--help=false", "--help false", "-h=false", "-h false"]) {
    await box.tlc(["pause", "--yes", ...words.split(" ")]);
    assertEquals((await box.tlcJson(["status"])).gates.paused.value, false, words);
  }
});
