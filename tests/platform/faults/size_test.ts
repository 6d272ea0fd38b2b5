import { assert, assertEquals, assertMatch } from "@std/assert";
import { Agent } from "../../support/agent.ts";
import { installedSandbox, openEverything } from "../../support/everything.ts";
import { configOf, SHAPES } from "./sizes.ts";

/** Far above what any case needs. They stand for "it does not blow up", and the benchmark has the real figures. */
const CAPS = ["sh", "-c", 'ulimit -t 30; ulimit -d 1500000; exec "$@"', "-"];

Deno.test("large inputs, through the installed program", async (test) => {
  using box = await openEverything(await installedSandbox());
  const send = (payload) => box.hook("claude", payload, { handler: "tool-before", under: CAPS });

  for (const [name, { size, tooMuch, payload }] of Object.entries(SHAPES)) {
    await test.step(`${name}: ten times the usual is judged, and too much is stopped with its reason`, async () => {
      assertMatch((await send(payload(box, 10 * size))).rule ?? "", /^(history-rewrite|policy-surface-write)$/);
      const { code, verdict, reason } = await send(payload(box, tooMuch));
      assertEquals(code, 0);
      assert(verdict && reason.length < 700, reason);
    });
  }

  await test.step("a config with thousands of rules, or nested without end", async () => {
    box.config(configOf(5000));
    assertEquals((await new Agent(box, { session: "many", under: CAPS }).asks("tool4999 run")).rule, "custom:rule4999");
    box.config(`{"floor":${"[".repeat(200_000)}`);
    const { rule, notice } = await new Agent(box, { session: "deep", under: CAPS }).asks("git push --force");
    assertEquals(rule, "history-rewrite");
    assertMatch(notice, /config.json: not valid JSON/);
  });
});
