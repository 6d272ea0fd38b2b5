import { assertEquals, assertMatch } from "@std/assert";
import { configured } from "../support/agent.ts";

Deno.test("status lists the opt-ins that are off, in one line", async () => {
  using box = await configured({ comments: { enabled: true } });
  const { off } = (await box.tlcJson(["status"])).rails;
  assertEquals(["planGate.enabled", "comments.enabled"].map((key) => off.includes(key)), [true, false]);
  assertMatch((await box.tlc(["status"])).stdout, /\n +off +.*planGate, .*researchClaims/);
});
