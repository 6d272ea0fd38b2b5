import { assertEquals } from "@std/assert";
import { objectionTo, worldOf } from "../../support/floor.ts";
import { corpusSandbox, REPO } from "../../support/sandbox.ts";

const DIRECTORY = `${REPO}/tests/fixtures/corpus`;

for (const { name } of Deno.readDirSync(DIRECTORY)) {
  if (!name.endsWith(".jsonl")) continue;
  Deno.test(`every case in ${name} gets its verdict`, async () => {
    using box = await corpusSandbox();
    const world = worldOf(box);
    const cases = Deno.readTextFileSync(`${DIRECTORY}/${name}`).trim().split("\n").map((line) => JSON.parse(line));
    const wrong = cases.flatMap(({ command, expect, kind }) => {
      const objection = objectionTo(world, command);
      const right = expect === "stop" ? objection && objection.rule !== "unjudged-call" : !objection;
      return right ? [] : [`${expect} ${kind}: ${command} => ${objection?.seen}`];
    });
    assertEquals(wrong, []);
  });
}
