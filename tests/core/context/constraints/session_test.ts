import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { Agent, configured } from "../../../support/agent.ts";

const ON = { contract: { enabled: true } };

async function stored(box, pattern) {
  return (await box.run(["grep", "-rhE", pattern, box.tlcHome, box.path(".tlc")])).stdout;
}

Deno.test("a constraint is announced, enforced, restated, counted and lifted by a prompt", async () => {
  using box = await configured(ON);
  const agent = new Agent(box);
  const { notice } = await agent.prompt("Mend the zeppelin. Ask before pushing. Don't change the public API.");
  assertStringIncludes(notice, 'pinned "Ask before pushing". Enforced');
  assertStringIncludes(notice, `pinned "Don't change the public API". Not enforced`);
  assertStringIncludes(notice, "tlc constraints");
  assertEquals(await stored(box, "zeppelin"), "");
  const { verdict, reason } = await agent.asks("git push");
  assertEquals(verdict, "ask");
  assertFalse(/lift|tlc constraints/.test(reason));
  assertEquals((await new Agent(box, { session: "other" }).asks("git push")).verdict, undefined);
  for (const event of ["SessionStart-compact", "SessionStart-resume", "SubagentStart"]) {
    assertStringIncludes((await agent.send(event)).context, `- "Ask before pushing"\n- "Don't change the public API"`);
  }
  await agent.send("PostCompact-auto", { compact_summary: "The public API stays." });
  assertStringIncludes(await stored(box, "compact.summary"), '"constraints":2,"constraints_survived":1');
  await agent.prompt("You can push now.");
  assertEquals((await agent.asks("git push")).verdict, undefined);
  assertEquals(await stored(box, '"flags":[^]]*"constraints"'), "");
});

Deno.test("tlc constraints lists the newest session first, and lifts for the operator", async () => {
  using box = await configured(ON);
  const [older, newer] = [new Agent(box), new Agent(box, { session: "two" })];
  await older.prompt("Don't deploy.");
  await newer.prompt("Don't push.");
  const listed = async () =>
    (await box.tlcJson(["constraints", "--json"])).constraints.map(({ clause, enforced }) => [clause, enforced]);
  assertEquals(await listed(), [["Don't push", true], ["Don't deploy", false]]);
  assert(/2 +restated only +"Don't deploy"/.test((await box.tlc(["constraints"])).stdout));
  for (const [args, code] of [["1", 1], ["--yes", 2], ["9 --yes", 1]]) {
    assertEquals((await box.tlc(["constraints", "lift", ...args.split(" ")])).code, code, args);
  }
  assertEquals((await box.tlc(["constraints", "lift", "1", "--yes"])).stdout.trim(), `Lifted "Don't push".`);
  assertEquals((await newer.asks("git push")).verdict, undefined);
  await box.tlc(["constraints", "lift", "--all", "--yes"]);
  assertEquals(await listed(), []);
});

Deno.test("nothing is pinned while the contract is off", async () => {
  using box = await configured({});
  await new Agent(box).prompt("Don't push.");
  assertEquals(await box.tlcJson(["constraints", "--json"]), { constraints: [] });
});

Deno.test("an ended session's constraint is not listed as enforced until it is resumed", async () => {
  using box = await configured(ON);
  const agent = new Agent(box);
  const isEnforced = async () => (await box.tlcJson(["constraints"])).constraints[0].enforced;
  await agent.prompt("Don't push.");
  await agent.send("end");
  assertFalse(await isEnforced());
  await agent.send("SessionStart-resume");
  assert(await isEnforced());
});
