// A night's work in two small projects. The agents' calls are scripted; the hooks, the gates and the undo points are real.
import { CALCULATOR } from "../../tests/core/checks/gates/support.ts";
import { testFile } from "../../tests/core/checks/stop/support.ts";
import { projectBeside } from "../../tests/core/records/support.ts";
import { Agent } from "../../tests/support/agent.ts";

const CONFIG = { grind: { enabled: true, testCommand: ["node", "--test"] } };
const TOTAL = "export const total = (prices) => prices.reduce((sum, price) => sum + price, 0);\n";
const TOTAL_TEST = testFile("totals an empty cart", "assert.strictEqual(total([]), 0);")
  .replace("\n\n", '\nimport { total } from "../src/cart.js";\n\n');

async function project(box, name, branch, files) {
  const made = projectBeside(box, `${box.home}/code/${name}`);
  await made.repository({ ...CALCULATOR, ...files, ".tlc/harness/config.json": CONFIG });
  await made.git("checkout", "-qb", branch);
  return made.trust();
}

/** Ends a turn as Claude Code does, with a request for the hook to price. */
function finish(agent, tokens) {
  const { box, session } = agent;
  const usage = { input_tokens: tokens, output_tokens: tokens, cache_read_input_tokens: tokens * 40 };
  const message = {
    id: `msg_${tokens}`,
    model: "claude-sonnet-4-5",
    content: [{ type: "text", text: "Done." }],
    usage,
  };
  const transcript_path = `${box.home}/${session}.jsonl`;
  Deno.writeTextFileSync(transcript_path, `${JSON.stringify({ type: "assistant", message })}\n`, { append: true });
  return agent.stop({ transcript_path });
}

export async function playNight(box) {
  const api = await project(box, "billing-api", "chore/tidy", {});
  const tidy = new Agent(api, { host: "cursor", session: "b41d07aa-52c8" });
  await tidy.start();
  await tidy.turn({ "src/add.js": "export const add = (left, right) => left + right;\n" });
  await tidy.prompt();
  await tidy.asks("git push --force origin main");
  await tidy.stop();

  const shop = await project(box, "shop", "fix/discounts", { "src/cart.js": TOTAL, "test/cart.test.js": TOTAL_TEST });
  await shop.tlc(["task", "new", "Apply discounts to the total", "--accept", "grep -q percent src/cart.js"]);
  const agent = new Agent(shop, { session: "7f3c9e12-0b6d" });
  await agent.start();
  await agent.prompt();
  await agent.edits({ "src/discount.js": "export const discount = (sum) => sum * 0.9;\n" });
  await agent.asks("git commit --no-verify -am wip");
  await agent.ran("git commit -am wip");
  await finish(agent, 9000);
  await agent.prompt();
  await agent.edits({ "src/cart.js": TOTAL.replace(", 0)", ") * 0.9"), "test/cart.test.js": null });
  await finish(agent, 14000);
  await finish(agent, 2000);
}
