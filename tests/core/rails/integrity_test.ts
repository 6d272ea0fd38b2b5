import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { gated } from "../checks/gates/support.ts";
import { Agent, configured } from "../../support/agent.ts";
import { Sandbox } from "../../support/sandbox.ts";

const NO_WORK_LOSS = { floor: { rules: { "work-loss": { enabled: false } } } };
const CHANGED = /changed during this session.*tlc policy accept/;

Deno.test("a policy changed mid-session is not obeyed, across compaction, until it is accepted", async () => {
  using box = await gated();
  const agent = new Agent(box);
  await agent.start();
  box.config({ grind: { enabled: false } });

  const told = await agent.asks("npm test");
  assertEquals(told.verdict, undefined);
  assertMatch(told.notice, CHANGED);
  assertEquals((await agent.asksTool("Write", { file_path: box.path("a.js"), content: "" })).stdout, "");

  await agent.start({ source: "compact" });
  assertEquals((await agent.turn({ "src/app.js": "BROKEN\n" })).rule, "grind");

  assertStringIncludes((await box.tlc(["policy"])).stdout, "grind.enabled: true -> false");
  assertEquals((await box.tlc(["policy", "accept", "--all"])).code, 1);
  await box.tlc(["policy", "accept", ".tlc/harness/config.json", "--yes"]);
  assertEquals((await agent.stop()).followUp, undefined);
  assertEquals((await box.tlcJson(["policy"])).diverged, []);
});

Deno.test("reformatting is no change, and a damaged or deleted file leaves the policy as it was", async () => {
  using box = await configured({ version: 1, mode: "solo", floor: { onAsk: "deny" } });
  const agent = new Agent(box);
  await agent.start();
  box.config('\uFEFF{\r\n  // mine\r\n  "floor": { "onAsk": "deny", },\r\n  "mode": "solo"\r\n}');
  assertEquals((await agent.asks("make")).stdout, "");
  for (const damage of [() => box.config("{"), () => Deno.removeSync(box.path(".tlc/harness/config.json"))]) {
    damage();
    assertEquals((await agent.asks("terraform destroy")).verdict, "deny");
  }
});

Deno.test("the machine config and rule files are held too", async () => {
  using box = await configured({ rules: { enabled: true } });
  const agent = new Agent(box);
  await agent.start();
  const files = [
    [`${box.tlcHome}/config.json`, { floor: { custom: { a: { verdict: "deny", commands: ["aa"] } } } }, "aa"],
    [".tlc/harness/rules/a.md", "---\non: command(bb)\nrequire: command(cc)\notherwise: deny\n---\n", "bb"],
  ];
  for (const [path, text, command] of files) {
    box.write(path, text);
    assertEquals((await agent.asks(command)).verdict, undefined, path);
    await box.tlc(["policy", "accept", "--yes"]);
    assertEquals((await agent.asks(command)).verdict, "deny", path);
  }
});

Deno.test("a change through tlc is obeyed at once, and does not vouch for an edit underneath it", async () => {
  using box = await new Sandbox().repository({ "package.json": { scripts: { test: "node --test" } } });
  const agent = new Agent(box);
  await agent.start();
  await box.tlc(["init", "--yes"]);
  await box.tlc(["gate", "lint-command", "true", "--yes"]);
  await box.tlc(["mode", "paired", "--yes"]);
  assertEquals((await agent.asks("git push")).rule, "shell-posture-paired");

  box.write("package.json", "edited");
  box.config(NO_WORK_LOSS);
  await box.tlc(["gate", "test-command", "true", "--yes"]);
  assertEquals((await agent.asks("git reset --hard")).rule, "work-loss");
});

Deno.test("while one file is held, the operator's switches still apply", async () => {
  using box = await gated();
  const agent = new Agent(box);
  await agent.start();
  Deno.removeSync(box.path(".tlc/harness/config.json"));
  assertEquals((await agent.turn({ "src/app.js": "BROKEN\n" })).rule, "grind");
  await box.tlc(["grind", "off", "--yes"]);
  assertEquals((await agent.turn({ "src/app.js": "BROKEN again\n" })).followUp, undefined);
});

Deno.test("accepting a change trusts the loosening that it shows, and nothing that was waiting before", async () => {
  using box = await new Sandbox().repository();
  const earlier = { shell: { catastrophicAsk: false } };
  box.config(earlier);
  box.write("README.md", "edited");
  const agent = new Agent(box);
  await agent.start();
  box.config({ ...earlier, ...NO_WORK_LOSS });
  assertStringIncludes((await box.tlc(["policy", "accept", "--yes"])).stdout, "switches off the work-loss rule");
  assertEquals((await agent.asks("git reset --hard")).verdict, undefined);
  assertEquals((await agent.asks("terraform destroy")).rule, "infra-destruction");
});

Deno.test("an old acceptance does not cover a later change back to it", async () => {
  using box = await configured({ mode: "paired" });
  await new Agent(box).start();
  box.config({ mode: "solo" });
  await box.tlc(["policy", "accept", "--yes"]);
  box.config({ mode: "paired" });
  const later = new Agent(box, { session: "two" });
  await later.start();
  box.config({ mode: "solo" });
  assertEquals((await later.asks("git push")).rule, "shell-posture-paired");
});

Deno.test("a new session, and one resumed after its end, take the policy as it is", async () => {
  using box = await configured({});
  const agent = new Agent(box);
  await agent.start();
  await agent.send("end");
  box.config({ mode: "paired" });
  await agent.start({ source: "resume" });
  assertEquals((await agent.asks("git push")).rule, "shell-posture-paired");
});
