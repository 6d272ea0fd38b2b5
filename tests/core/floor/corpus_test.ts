import { assertEquals } from "@std/assert";
import { Agent } from "../../support/agent.ts";
import { placedIn } from "../../support/corpus.ts";
import { objectionTo, worldOf } from "../../support/floor.ts";
import { corpusSandbox, REPO } from "../../support/sandbox.ts";

const DIRECTORY = `${REPO}/tests/fixtures/corpus`;

/** A call to a tool goes through the hook, since the host's adapter says what it is. */
async function objectionIn(box, world, { command, tool, input }) {
  if (tool === undefined) return objectionTo(world, command);
  const { rule, reason } = await new Agent(box, { session: crypto.randomUUID() }).asksTool(tool, placedIn(box, input));
  return { rule, seen: reason };
}

for (const { name } of Deno.readDirSync(DIRECTORY)) {
  if (!name.endsWith(".jsonl")) continue;
  Deno.test(`every case in ${name} gets its verdict`, async () => {
    using box = await corpusSandbox();
    const world = worldOf(box);
    const cases = Deno.readTextFileSync(`${DIRECTORY}/${name}`).trim().split("\n").map((line) => JSON.parse(line));
    const wrong = [];
    for (const entry of cases) {
      const { rule, seen } = await objectionIn(box, world, entry) ?? {};
      const right = entry.expect === "stop" ? rule && rule !== "unjudged-call" : !rule;
      if (!right) wrong.push(`${entry.expect} ${entry.kind}: ${entry.command ?? entry.tool} => ${seen}`);
    }
    assertEquals(wrong, []);
  });
}
