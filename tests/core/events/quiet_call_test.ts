// The hook after a command that leaves nothing to note does not read it again. Nothing may be lost by that.
import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { Agent, configured } from "../../support/agent.ts";

const TOKEN = "ghp" + "_q7Rk2ZpW9xLm4TbV8cYd3NfH6sJg1AeU5oKi";

async function plays(agent, command, result) {
  assertEquals((await agent.asks(command)).verdict, undefined);
  return agent.ran(command, result);
}

Deno.test("its output is still masked", async () => {
  using box = await configured({});
  const { stdout } = await plays(new Agent(box), "git log -p | head", { output: `token ${TOKEN}` });
  assertStringIncludes(stdout, "tlc hid");
  assertFalse(stdout.includes(TOKEN));
});

Deno.test("its failure still counts as a repeat", async () => {
  using box = await configured({ shell: { stallDetection: true, stallRepeatThreshold: 2 } });
  const agent = new Agent(box);
  await plays(agent, "cat missing", { exitCode: 1 });
  assertEquals((await agent.asks("cat missing")).rule, "shell-stall");
});

Deno.test("a command that a rule requires is still seen", async () => {
  using box = await configured({ rules: { enabled: true } }, {
    ".tlc/harness/rules/look.md": "---\non: push\nrequire: command(git diff)\notherwise: deny\n---\n",
  });
  const agent = new Agent(box);
  assertEquals((await agent.asks("git push")).verdict, "deny");
  await plays(agent, "git diff");
  assertEquals((await agent.asks("git push")).verdict, undefined);
});

Deno.test("a write that runs beside it is still gated", async () => {
  using box = await configured({ grind: { enabled: true, testCommand: "test ! -e a.js" } });
  const agent = new Agent(box);
  await agent.prompt();
  await agent.asks("ls");
  box.write("a.js", "");
  await agent.ran("touch a.js");
  assertEquals((await agent.stop()).rule, "grind");
});

Deno.test("it can still be the safe route round a refusal", async () => {
  using box = await configured({});
  const agent = new Agent(box);
  await agent.prompt();
  await agent.asks("git commit --no-verify -m work");
  await plays(agent, "git commit -m work");
  await agent.stop();
  assertEquals((await box.tlcJson(["obs", "report"])).needsYou, []);
});

Deno.test("a folder that a program makes outside the project is still the session's own", async () => {
  using box = await configured({});
  const agent = new Agent(box);
  const [command, folder] = [`git clone . ${box.home}/copy`, `${box.home}/copy`];
  await agent.asks(command);
  await box.git("clone", "-q", ".", folder);
  await agent.ran(command);
  assertEquals((await agent.asks(`rm -rf ${folder}`)).verdict, undefined);
});
