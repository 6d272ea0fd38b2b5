import { assertEquals, assertMatch } from "@std/assert";
import { Agent } from "../../support/agent.ts";
import { CALCULATOR } from "../checks/gates/support.ts";
import { calculator, STILL_ADDS, SUBTRACTS, TEST, testFile } from "../checks/stop/support.ts";

Deno.test("where a stop cannot tell the user, the next prompt gives every stop's notice", async () => {
  using box = await calculator({ "test/other.test.js": testFile("is another", "assert(1);") });
  const agent = new Agent(box, { host: "cursor" });
  assertEquals((await agent.turn({ ...SUBTRACTS, [TEST]: null })).rule, "checks-changed");
  await agent.edits({ ...STILL_ADDS, [TEST]: CALCULATOR[TEST] });
  await agent.stop();
  assertMatch((await agent.prompt()).notice, /"adds two numbers" was deleted[^]*\ntlc: 1 file changed; 2 tests pass/);
});
