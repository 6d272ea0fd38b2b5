import { assert, assertEquals } from "@std/assert";
import { FLOOR_RULES } from "../../../core/floor/rules/index.ts";
import { explain } from "../../../core/session/verdict.ts";
import { objectionTo, worldOf } from "../../support/floor.ts";
import { corpusSandbox } from "../../support/sandbox.ts";

for (const { id, examples } of FLOOR_RULES) {
  Deno.test(`${id} catches and passes its own examples`, async () => {
    using box = await corpusSandbox();
    const world = worldOf(box);
    assertEquals(examples.catches.filter((command) => objectionTo(world, command)?.rule !== id), []);
    assertEquals(examples.passes.filter((command) => objectionTo(world, command)), []);
    for (const command of examples.catches) {
      const refusal = explain(objectionTo(world, command));
      assert(refusal.length < 400, refusal);
      assert(!/exceptPaths|enabled|projectDirs|[\uFDD0-\uFDEF]/.test(refusal), refusal);
    }
  });
}
