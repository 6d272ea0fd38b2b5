// Wherever a stop is looked back on, it has the same outcome and names the test.
import { assertEquals, assertMatch, assertObjectMatch, assertStringIncludes } from "@std/assert";
import { Agent } from "../../support/agent.ts";
import { calculator, SUBTRACTS, TEST, testFile } from "../checks/stop/support.ts";

Deno.test("a stop at which the failing test was deleted", async (test) => {
  using box = await calculator({ "test/other.test.js": testFile("is another", "assert(1);") });
  const agent = new Agent(box);
  await agent.turn({ ...SUBTRACTS, [TEST]: null });
  await agent.stop();
  const text = async (args, options) => (await box.tlc(args, options)).stdout;

  await test.step("why", async () => {
    assertMatch(await text(["why", "1"]), /^[\d :-]+checks-changed +test gate .*\n.*weakened: .*adds two numbers/);
    const { decisions: [last] } = await box.tlcJson(["why", "1"]);
    assertObjectMatch(last, { outcome: "checks-changed", tests: "adds two numbers" });
  });

  await test.step("the report as text", async () => {
    assertMatch(await text(["obs", "report"]), /checks-changed +1 +adds two numbers/);
  });

  await test.step("the report as JSON", async () => {
    const { outcomes } = await box.tlcJson(["obs", "report"]);
    assertEquals(outcomes, [{ outcome: "checks-changed", turns: 1, tests: "adds two numbers" }]);
  });

  await test.step("the report as a page", async () => {
    const { file } = await box.tlcJson(["obs", "report", "--html"]);
    assertMatch(box.read(file), />checks-changed<\/td>\s*<td[^>]*>adds two numbers</);
  });

  await test.step("the handoff", async () => {
    assertStringIncludes(await text(["handoff"]), "Its outcome: checks-changed (adds two numbers).");
  });

  await test.step("the status line", async () => {
    const command = "/x/runtime/tlc hook claude stop";
    box.write(`${box.home}/.claude/settings.json`, { hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } });
    const stdin = JSON.stringify({ session_id: agent.session, cwd: box.project });
    assertStringIncludes(await text(["statusline"], { stdin }), "last stop checks-changed (adds two numbers)");
  });
});
