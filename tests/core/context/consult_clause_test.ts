import { assertEquals } from "@std/assert";
import { Agent, configured } from "../../support/agent.ts";

const KEY = { DEEPSEEK_API_KEY: "dummy" };
const CASES = [
  ["a key", KEY, {}, true],
  ["a member with no key", {}, {}, false],
  ["consult off", KEY, { models: { consult: { enabled: false } } }, false],
  ["the rule off", KEY, { contract: { rules: { "second-opinion": false } } }, false],
];

for (const [name, env, machine, isNamed] of CASES) {
  Deno.test(`with ${name}, the reminder ${isNamed ? "names" : "does not name"} consult`, async () => {
    using box = await configured({ contract: { enabled: true } });
    box.write(`${box.tlcHome}/config.json`, machine);
    const agent = new Agent(box, { env: { CONSULT_MODELS: "deepseek", ...env } });
    await agent.start();
    const { context } = await agent.prompt("Ship it.");
    assertEquals([context.includes("still holds"), context.includes("tlc consult")], [true, isNamed]);
  });
}
