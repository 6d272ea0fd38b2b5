import { assertEquals } from "@std/assert";
import { Sandbox } from "../../../support/sandbox.ts";

const isPaused = async (box) => (await box.tlc(["config", "get", "grind.paused"])).stdout.includes(" true ");

Deno.test("a pause does not pass to another clone at the same path, even once a switch is set there", async () => {
  using box = await new Sandbox().repository({ "a.js": "a\n" });
  await box.tlc(["pause", "--yes"]);
  assertEquals(await isPaused(box), true);
  Deno.removeSync(box.path(".git"), { recursive: true });
  await box.git("init", "-q");
  assertEquals(await isPaused(box), false);
  assertEquals((await box.tlc(["grind", "on", "--yes"])).code, 0);
  assertEquals(await isPaused(box), false);
});
