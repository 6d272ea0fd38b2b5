import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { Agent, configured } from "../../../support/agent.ts";
import { Sandbox } from "../../../support/sandbox.ts";
import { recorded, request, session, SONNET, total } from "./support.ts";

Deno.test("a stop records each model's new tokens, with the cache and subagents, and their price", async () => {
  using box = new Sandbox();
  const agent = session(box);
  const first = request("a", { input: 1000, output: 2000, read: 10_000, write: 4000, hour: 1000 });
  agent.append(first, first, "not json\n", request("b", { model: "<synthetic>" }));
  const subagent = request("c", { model: "home-made", input: 7 });
  box.write(agent.path.replace(".jsonl", "/subagents/workflows/agent-1.jsonl"), subagent);
  assertEquals((await agent.stop()).notice, undefined);
  await agent.stop();
  const spend = (input_tokens, output_tokens, cache_read_tokens, cache_write_tokens, cost_usd, cost_source) => (
    { input_tokens, output_tokens, cache_read_tokens, cache_write_tokens, cost_usd, cost_source }
  );
  assertEquals(recorded(box, "cost.turn").map(({ model, gen_ai }) => [model, gen_ai]), [
    [SONNET, spend(1000, 2000, 10_000, 4000, 0.05325, "genai-prices")],
    ["home-made", spend(7, 0, 0, 0, null, "missing")],
  ]);
});

Deno.test("a repeated row adds only what grew, and a half-written line waits", async () => {
  using box = new Sandbox();
  const agent = session(box);
  const late = request("b", { output: 100 });
  agent.append(request("a", { input: 10, output: 1 }), late.slice(0, 40));
  await agent.stop();
  assertEquals(total(box, "output_tokens"), 1);
  agent.append(late.slice(40), request("a", { input: 10, output: 5 }), request("a", { input: 10, output: 2 }));
  await agent.send("end");
  assertEquals([total(box, "input_tokens"), total(box, "output_tokens")], [10, 105]);
});

Deno.test("a fork, a rewritten transcript and stops at once count nothing twice", async () => {
  using box = new Sandbox();
  const [agent, fork] = [session(box), session(box, "fork")];
  const history = Array.from({ length: 3000 }, (_, index) => request(`é${index}`, { output: 1 }));
  agent.append(...history);
  fork.append(...history, request("new", { output: 10 }));
  await Promise.all([agent.stop(), agent.stop(), fork.stop(), agent.send("end")]);
  assertEquals(total(box, "output_tokens"), 3010);
  box.write(agent.path, history[0] + request("after", { output: 100 }));
  await agent.stop();
  assertEquals(total(box, "output_tokens"), 3110);
});

Deno.test("a very long line is passed over, and what follows it is counted", async () => {
  using box = new Sandbox();
  const agent = session(box);
  agent.append(`{"picture":"${"x".repeat(20_000_000)}"}\n`, request("a", { output: 3 }));
  await agent.send("end");
  assertEquals(total(box, "output_tokens"), 3);
});

Deno.test("the long-prompt rate applies by request, not by turn", async () => {
  using box = new Sandbox();
  const agent = session(box);
  agent.append(request("a", { input: 150_000 }), request("b", { input: 150_000 }), request("c", { input: 250_000 }));
  await agent.stop();
  assertEquals(total(box, "cost_usd"), 2.4);
});

Deno.test("usage in the stop event itself is counted once", async () => {
  using box = new Sandbox();
  const agent = new Agent(box, { host: "cursor" });
  const fields = { model: "claude-4.5-sonnet-thinking", input_tokens: 1000, output_tokens: 100 };
  await agent.stop(fields);
  await agent.stop(fields);
  const rows = recorded(box, "cost.turn");
  assertEquals(rows.map(({ gen_ai }) => gen_ai.output_tokens), [100]);
  assert(rows[0].gen_ai.cost_usd > 0);
});

Deno.test("the cost alert is given once a session", async () => {
  using box = await configured({ obs: { sessionCostAlertUsd: 2 } });
  const agent = session(box);
  const notices = [];
  for (const id of ["a", "b", "c"]) {
    agent.append(request(id, { output: 100_000 }));
    notices.push((await agent.stop()).notice);
  }
  assertStringIncludes(notices[1], "about $3.00");
  assertEquals([notices[0], notices[2]], [undefined, undefined]);
  assertEquals(recorded(box, "cost.session_alert").map(({ attrs }) => attrs.session_cost_usd), [3]);
});

Deno.test("someone who chose a cost alert is told, once, of a model that it cannot count", async () => {
  for (const [obs, told] of [[{ sessionCostAlertUsd: 2 }, [true, false]], [{}, [false, false]]]) {
    using box = await configured({ obs });
    const agent = session(box);
    for (const [index, expected] of told.entries()) {
      agent.append(request(`${index}`, { model: "made-up-1", output: 10 }));
      assertEquals(/made-up-1 has no known price/.test((await agent.stop()).notice), expected);
    }
  }
});

Deno.test("an override applies from the next stop, and a mistake in it is told", async () => {
  using box = new Sandbox();
  const agent = session(box);
  agent.append(request("a", { input: 1000 }));
  await agent.stop();
  box.write(`${box.tlcHome}/model-prices.local.json`, { [SONNET]: { promptPer1M: 1, completionPer1M: 1 }, odd: {} });
  agent.append(request("b", { input: 1000 }));
  assertStringIncludes((await agent.stop()).notice, '"odd" is ignored');
  assertEquals(recorded(box, "cost.turn").map(({ gen_ai }) => gen_ai.cost_usd), [0.003, 0.001]);
});
