import { assertEquals, assertThrows } from "@std/assert";
import { providerNamed } from "../../providers/registry.ts";
import { commandsAt, loadPlugin } from "../support/plugin.ts";
import { Sandbox } from "../support/sandbox.ts";

for (const host of ["opencode", "omp"]) {
  const provider = providerNamed(host);
  const { wiring } = await provider.wiring();

  Deno.test(`${host}: the plugin loads from an awkward path, exports one thing, and gives its commands back`, async () => {
    using box = new Sandbox();
    const { module, launcher } = await loadPlugin(box, host, "");
    assertEquals(Object.keys(module).length, 1);
    const commands = commandsAt(launcher);
    const text = wiring.add("", commands);
    const wanted = provider.subscriptions.map(({ event, handler }) => ({ event, command: commands.for(handler) }));
    assertEquals(wiring.entries(text, commands), wanted);
    assertEquals(wiring.add(text, commands), text);
    assertEquals(wiring.add(wiring.add("", commandsAt("/old/tlc")), commands), text);
    assertEquals(wiring.remove(text, commands), "");
  });

  Deno.test(`${host}: someone else's file of the same name is left alone`, () => {
    const [theirs, commands] = ["export default () => {};\n", commandsAt("/x/runtime/tlc")];
    assertThrows(() => wiring.add(theirs, commands), Error, "tlc did not write it");
    assertEquals([wiring.remove(theirs, commands), wiring.entries(theirs, commands)], [theirs, []]);
  });

  Deno.test(`${host}: our follow-up, come back as an unmarked prompt, does not reset the cap`, async () => {
    using box = await new Sandbox().repository();
    box.config({ grind: { enabled: true, maxLoops: 1, testCommand: "test ! -e a.js" } });
    await box.tlc(["trust", "--yes"]);
    const send = async (handler, fields) =>
      (await box.hook(host, box.payload(host, handler, fields), { handler })).reply;
    await send("prompt-submit");
    box.write("a.js", "x\n");
    await box.hook(host, box.payload(host, "tool-before-write"), { handler: "tool-before" });
    await send("prompt-submit", { prompt: (await send("stop")).followUp.trim() });
    box.write("a.js", "y\n");
    assertEquals(Object.keys(await send("stop", { continued: true })), ["notice"]);
  });
}
