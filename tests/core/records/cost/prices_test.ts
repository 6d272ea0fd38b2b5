import { assertEquals, assertObjectMatch, assertStringIncludes } from "@std/assert";
import { mockServer } from "../export/collector.ts";
import { Sandbox } from "../../../support/sandbox.ts";
import { recorded, request, session, SONNET, total } from "./support.ts";

const entry = (input) => ({ input_cost_per_token: input / 1e6, output_cost_per_token: 2e-5 });
const LITELLM = {
  sample_spec: entry(0),
  "new-model": { ...entry(4), input_cost_per_token_above_200k_tokens: 8e-6, cache_read_input_token_cost: 4e-7 },
  [SONNET]: entry(2.5),
  other: entry(1),
  unknown: { input_cost_per_token: 0, output_cost_per_token: 0 },
  picture: { output_cost_per_image: 0.04 },
};

const lookup = (box, ...args) => box.tlcJson(["prices", "lookup", ...args]);

Deno.test("lookup finds a model under the names that hosts give it, offline", async () => {
  using box = new Sandbox();
  const names = [`${SONNET}-20250929[1m]`, `anthropic/${SONNET}`, "claude-4.5-sonnet-thinking"];
  for (const name of names) assertEquals((await lookup(box, name)).listedAs, `anthropic/${SONNET}`);
  assertEquals((await lookup(box, `us.anthropic.${SONNET}-20250929-v1:0`)).source, "genai-prices");
  assertEquals((await lookup(box, "composer-2.5", "cursor")).source, "genai-prices");
  assertStringIncludes((await box.tlc(["prices", "lookup", SONNET])).stdout, "$3.75");
  assertObjectMatch(await lookup(box, "constructor"), { source: "missing", rates: null });
  const { code, stderr } = await box.tlc(["prices", "lookup", "home-made"]);
  assertEquals(code, 1);
  assertStringIncludes(stderr, "model-prices.local.json");
});

Deno.test("aliases and overrides apply, and a broken file is named", async () => {
  using box = new Sandbox();
  box.write(`${box.tlcHome}/model-aliases.json`, `{ // Our gateway.\n "smart": "${SONNET}", "cheap": "local" }`);
  box.write(`${box.tlcHome}/model-prices.local.json`, {
    local: { promptPer1M: 0, completionPer1M: 0 },
    plan: { billing: "included" },
  });
  assertObjectMatch(await lookup(box, "smart"), { source: "genai-prices", problems: [] });
  const agent = session(box);
  agent.append(request("a", { model: "cheap", input: 1 }), request("b", { model: "plan", input: 1 }));
  await agent.stop();
  assertEquals(recorded(box, "cost.turn").map(({ gen_ai }) => gen_ai.cost_usd), [0, null]);
  box.write(`${box.tlcHome}/model-aliases.json`, "{");
  assertStringIncludes((await lookup(box, SONNET)).problems[0], "model-aliases.json is ignored");
});

Deno.test("refresh takes LiteLLM's prices, and no bad download replaces them", async () => {
  using box = new Sandbox();
  await using mock = mockServer(() => Response.json(LITELLM));
  const refresh = (...flags) => box.tlc(["prices", "refresh", ...flags], { env: { TLC_PRICES_URL: mock.url } });
  assertStringIncludes((await refresh("--if-stale")).stdout, "3 models");
  await refresh("--if-stale");
  assertEquals(mock.requests.length, 1);
  assertObjectMatch(await lookup(box, SONNET), { source: "litellm", rates: { promptPer1M: 2.5 } });
  const agent = session(box);
  agent.append(request("a", { model: "new-model", input: 250_000 }));
  await agent.stop();
  assertEquals(total(box, "cost_usd"), 2);

  const good = box.read(`${box.tlcHome}/model-prices.json`);
  const bad = [
    Response.json(LITELLM, { status: 500 }),
    new Response("<html>"),
    new Response(JSON.stringify(LITELLM).slice(0, -20)),
    Response.json({ message: "rate limited" }),
    Response.json({ other: entry(1) }),
  ];
  for (const response of bad) {
    mock.answer = () => response;
    const { code, stderr } = await refresh();
    assertEquals([code, box.read(`${box.tlcHome}/model-prices.json`)], [1, good]);
    assertStringIncludes(stderr, "unchanged");
  }
});
