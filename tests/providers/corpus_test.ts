import { assertEquals } from "@std/assert";
import { checkFloor } from "../../core/floor/floor.ts";
import { parseObject } from "../../core/lib/json.ts";
import { fitReply } from "../../core/session/capabilities.ts";
import { strictest } from "../../core/session/verdict.ts";
import { analyze } from "../../core/shell/analyze.ts";
import { PROVIDERS } from "../../providers/registry.ts";
import { worldOf } from "../support/floor.ts";
import { corpusSandbox, REPO } from "../support/sandbox.ts";

Deno.test("the corpus gets the same answer through every host's adapter", async () => {
  using box = await corpusSandbox();
  const world = worldOf(box);
  const { home, projects: [project] } = world.places;
  const cases = Deno.readTextFileSync(`${REPO}/tests/fixtures/corpus/commands.jsonl`).trim().split("\n").map((line) =>
    JSON.parse(line)
  );
  const wrong = [];
  for (const provider of PROVIDERS) {
    const { wiring } = await provider.wiring();
    for (const { command, expect } of cases) {
      const { payload } = wiring.probe(
        command.replaceAll("{{project}}", project).replaceAll("{{home}}", home),
        project,
      );
      const { event } = (await provider.decoder()).decode(payload, { home, env() {} }, {
        handler: "tool-before",
        borrowed: false,
        linesOf: () => [],
      });
      const objection = strictest(checkFloor(await analyze(event.call.action, event.cwd, world), world));
      const reply = provider.encode(
        fitReply({ objection }, "tool-before", event.canAsk, provider.capabilities),
        "tool-before",
      );
      const stopped = ["deny", "ask"].includes(wiring.verdictIn(parseObject(reply) ?? {}));
      if (stopped !== (expect === "stop")) wrong.push(`${provider.name}: ${command}`);
    }
  }
  assertEquals(wrong, []);
});
