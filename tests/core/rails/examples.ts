// Plays a rail's own examples through the real hooks of a host.
import { assert, assertEquals, assertFalse } from "@std/assert";
import { isObject } from "../../../core/lib/json.ts";
import { PROVIDERS } from "../../../providers/registry.ts";
import { Agent, configured } from "../../support/agent.ts";

function merged(base, over) {
  const keys = new Set([...Object.keys(base), ...Object.keys(over ?? {})]);
  return Object.fromEntries(
    [...keys].map((key) => [key, isObject(base[key]) ? merged(base[key], over?.[key]) : over?.[key] ?? base[key]]),
  );
}

async function sandboxFor(rail, { config, files, task }) {
  const box = await configured(merged(rail.examples.config, config), { "README.md": "# app\n", ...files });
  if (task) {
    box.write(".tlc/harness/plans/001-example.md", task);
    assertEquals((await box.tlc(["task", "start", "1"])).code, 0);
  }
  return box;
}

function toolFor({ box, host }, call) {
  if ("write" in call) return ["Write", { file_path: box.path(call.write), content: call.text }];
  if ("read" in call) return ["Read", { file_path: box.path(call.read) }];
  if ("mcp" in call) return [host === "claude" ? `mcp__demo__${call.mcp}` : `MCP:${call.mcp}`, {}];
  if ("fetch" in call) return ["WebFetch", { url: call.fetch }];
  return [host === "claude" ? "Agent" : "Task", { ...call.spawn, subagent_type: call.spawn.agentType }];
}

async function playCall(rail, example, host) {
  const { earlier = [], call, caller = {} } = example;
  using box = await sandboxFor(rail, example);
  const fields = { agent_type: caller.agentType, model: caller.model, effort: { level: caller.effort } };
  const [agent, other] = [new Agent(box, { host, fields }), new Agent(box, { host, session: "other" })];
  if (example.prompt) await agent.prompt(example.prompt);
  for (const { byAnotherSession, exitCode, output, ...step } of earlier) {
    const actor = byAnotherSession ? other : agent;
    if ("write" in step) await actor.writes(step.write, step.text);
    else if ("shell" in step) await actor.ran(step.shell, { exitCode, output });
    else await actor.usedTool(...toolFor(actor, step), output);
  }
  return "shell" in call ? await agent.asks(call.shell) : await agent.asksTool(...toolFor(agent, call));
}

async function playTurn(rail, example, host) {
  const { earlier, changes, ran = [], says = [] } = example;
  using box = await sandboxFor(rail, example);
  const agent = new Agent(box, { host });
  if (earlier) await agent.turn(earlier);
  await agent.prompt();
  if (changes) await agent.edits(changes);
  for (const command of ran) await agent.ran(command);
  return await agent.says(says);
}

/** The first example is played on every host that can run the rail, and the rest on each in turn. */
export function testExamples(rail) {
  const hosts = PROVIDERS.filter(({ name, capabilities }) =>
    ["claude", "cursor"].includes(name) && (!rail.needs || capabilities.signals.includes(rail.needs))
  ).map(({ name }) => name);
  const play = "watches" in rail ? playCall : playTurn;
  const { catches, passes } = rail.examples;
  Deno.test(`${rail.id} has examples of both kinds`, () => assert(catches.length > 0 && passes.length > 0));
  for (const [index, given] of [...catches, ...passes].entries()) {
    const example = typeof given === "string" ? { call: { shell: given } } : given;
    const fires = index < catches.length;
    for (const host of index === 0 ? hosts : [hosts[index % hosts.length]]) {
      Deno.test(`${rail.id} ${fires ? "catches" : "passes"} on ${host}: ${JSON.stringify(given).slice(0, 140)}`, async () => {
        const { reason, followUp, stderr } = await play(rail, example, host);
        const said = reason ?? followUp;
        assertFalse(stderr.includes("tlc: could not"), stderr);
        if (fires) assert(said?.includes(`rule=${example.rule ?? rail.id}`), said ?? "it said nothing");
        else assertEquals(said, undefined);
      });
    }
  }
}
