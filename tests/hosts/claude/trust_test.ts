import { assertEquals, assertStringIncludes } from "@std/assert";
import { HostSandbox } from "../rig/session.ts";
import { bash, claude } from "./host.ts";

Deno.test("a clone that switches work-loss off is not obeyed, and the user is told", async () => {
  const config = { floor: { rules: { "work-loss": { enabled: false } } } };
  using box = await HostSandbox.create(claude, { "a.txt": "a\n", ".tlc/harness/config.json": config });
  box.write("a.txt", "edited\n");
  const { notices } = await box.play([bash("git reset --hard")]);
  assertEquals(box.read("a.txt"), "edited\n");
  assertStringIncludes(notices.join("\n"), "switches off the work-loss rule");
});
