import { assertEquals, assertMatch } from "@std/assert";
import { Sandbox } from "../../../support/sandbox.ts";
import { request, session, SONNET } from "./support.ts";

const NEW = "claude-unheard-of-9";

/** The row that Claude Code writes as a session ends. */
function costState(model, inputTokens, costUSD, hasUnknownModelCost = false) {
  const modelUsage = { [model]: { inputTokens, costUSD } };
  return `${JSON.stringify({ type: "cost-state", modelUsage, hasUnknownModelCost })}\n`;
}

async function costs(box) {
  const { costByModel } = await box.tlcJson(["obs", "report"]);
  return costByModel.map(({ model, cost_usd, sources }) => [model, cost_usd, sources]);
}

Deno.test("a model that no list knows gets the host's own figure, once, also when the session is resumed", async () => {
  using box = new Sandbox();
  const agent = session(box);
  agent.append(request("a", { model: NEW, input: 1000 }));
  await agent.stop();
  assertEquals(await costs(box), [[NEW, null, []]]);
  agent.append(costState(`${NEW}[1m]`, 1000, 0.5));
  await agent.send("end");
  assertEquals(await costs(box), [[NEW, 0.5, ["host"]]]);
  agent.append(request("b", { model: NEW, input: 3000 }), costState(NEW, 4000, 2), costState(NEW, 4000, 2));
  await agent.send("end");
  assertEquals(await costs(box), [[NEW, 2, ["host"]]]);
  assertMatch((await box.tlc(["obs", "report"])).stdout, /\$2\.00 +host/);
});

Deno.test("the host's figure adds nothing to a listed price, and its guess is not taken", async () => {
  using box = new Sandbox();
  const agent = session(box);
  agent.append(request("a", { input: 1000 }), costState(SONNET, 1000, 0.003));
  agent.append(request("b", { model: NEW, input: 1000 }), costState(NEW, 1000, 0.5, true));
  await agent.send("end");
  assertEquals(await costs(box), [[SONNET, 0.003, ["genai-prices"]], [NEW, null, []]]);
});
