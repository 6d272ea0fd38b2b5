import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { Agent } from "../../support/agent.ts";
import { hold, until } from "../../support/wait.ts";
import { bareMachine, machineConfig, program } from "./support.ts";

async function withIndexer(script, settings = {}) {
  const box = await bareMachine();
  program(box, "codegraph", `echo "$1" >> "$HOME/calls"\n${script}`);
  machineConfig(box, { codeGraph: { enabled: true, retryDelaySeconds: 0, ...settings } });
  return box;
}

function calls(box) {
  return box.exists(`${box.home}/calls`) ? box.read(`${box.home}/calls`).trim().split("\n") : [];
}

async function nextSessionHears(box) {
  return (await box.tlcJson(["contract", "preview"])).surfaces[0].text;
}

Deno.test("session start does not wait for the worker, a second worker leaves, and the next session is told", async () => {
  using box = await withIndexer('flock "$HOME/go" touch .codegraph/codegraph.db');
  const held = hold(`${box.home}/go`);
  assertStringIncludes((await new Agent(box).start()).context, "no index yet");
  await until(box.home, () => calls(box).length > 0);
  assertStringIncludes((await box.tlc(["graph", "index"])).stderr, "Another worker");
  held.close();
  await until(box.root, async () => (await box.tlcJson(["graph"])).standing === "fresh");
  assertStringIncludes(await nextSessionHears(box), "is fresh");
  assertEquals(await box.git("status", "--porcelain"), "");

  await box.git("commit", "--allow-empty", "-m", "more");
  assertStringIncludes(await nextSessionHears(box), "is stale");
  assertEquals((await box.tlcJson(["graph", "index"])).standing, "fresh");
  assertEquals(calls(box), ["init", "sync"]);
});

Deno.test("a worker that fails or hangs tries again, and then leaves word", async () => {
  using box = await withIndexer("echo 'Out of disk'; exit 4");
  const { code, stdout } = await box.tlc(["graph", "index"]);
  assertEquals([code, calls(box).length], [1, 5]);
  assertStringIncludes(stdout, "exit code 4: Out of disk");
  assertStringIncludes(await nextSessionHears(box), "failed last time");

  using hung = await withIndexer("sleep 600 & wait", { timeoutSeconds: 0.2, attempts: 2 });
  assertEquals((await hung.tlcJson(["graph", "index"])).failure, "it did not finish in 0.2 seconds");
});

Deno.test("a repository can neither turn the worker on nor aim its index elsewhere", async () => {
  using box = await withIndexer("true");
  Deno.symlinkSync(box.home, box.path(".codegraph"));
  assertStringIncludes((await box.tlcJson(["graph", "index"])).failure, "symbolic link");
  machineConfig(box, {});
  box.config({ codeGraph: { enabled: true } });
  const { context, stderr } = await new Agent(box).start();
  assertFalse(context?.includes("code graph"));
  assertStringIncludes(stderr, "only the machine config");
  assertEquals(calls(box), []);
});

Deno.test("the user is told when it is on and codegraph is not installed", async () => {
  using box = await bareMachine();
  machineConfig(box, { codeGraph: { enabled: true } });
  assertStringIncludes((await new Agent(box).prompt()).notice, "npm install -g @colbymchenry/codegraph");
});
