import { assertEquals, assertMatch, assertNotEquals } from "@std/assert";
import { Agent, configured } from "../../support/agent.ts";
import { DAY, history, line } from "./history.ts";
import { append, projectOf, rowsIn, times } from "./support.ts";

const chainOf = (box) => `${projectOf(box).privateDir}/attestation.jsonl`;

Deno.test("30 sessions ending at once leave a valid chain", async () => {
  using box = await configured({});
  await Promise.all(times(30, (index) => new Agent(box, { session: `s${index}` }).send("end")));
  assertEquals(new Set(rowsIn(box, chainOf(box)).map(({ session }) => session)).size, 30);
  const { ok, verified } = await box.tlcJson(["attest"]);
  assertEquals([ok, verified], [true, 30]);
});

Deno.test("a record gives the policy, divergence, rails, refusals and gates", async () => {
  using box = await configured({ grind: { enabled: true, testCommand: ["true"] }, comments: { enabled: true } });
  const agent = new Agent(box);
  await agent.turn({ "src/a.ts": "1" });
  await agent.asks("git push -f");
  box.config({});
  await agent.send("end");
  await new Agent(box, { session: "two" }).send("end");
  const [first, second] = (await box.tlcJson(["attest"])).records;
  assertEquals([first.decisionsByRule, first.gates.pass > 0, first.gates.fail], [{ "history-rewrite": 1 }, true, 0]);
  const facts = ({ policyDiverged, railsActive }) => [policyDiverged, railsActive.some((id) => /comment/.test(id))];
  assertEquals([facts(first), facts(second)], [[true, true], [false, false]]);
  assertNotEquals(first.policyFingerprint, second.policyFingerprint);
});

Deno.test("a session that never ends, or whose end was killed, is attested by the next, and once", async () => {
  using box = await configured({});
  append(box, line(Date.now() - DAY, "policy.deny", { rule: "work-loss" }, { session_id: "silent" }));
  append(box, line(Date.now(), "session.end", {}, { session_id: "killed" }));
  await new Agent(box).start();
  const attested = () => rowsIn(box, chainOf(box)).map(({ session, ended }) => [session, ended]);
  assertEquals(attested(), [["killed", "session-end"], ["silent", "idle"]]);
  // As if the process had died between writing the chain and noting that it had.
  Deno.removeSync(`${projectOf(box).privateDir}/attested.json`);
  const { ok, verified, open } = await box.tlcJson(["attest"]);
  assertEquals([ok, verified, open.map(({ session }) => session)], [true, 2, ["one"]]);
});

Deno.test("verification names the first record that was edited, removed, moved or cut off", async () => {
  using box = await configured({});
  append(box, [...history({ sessions: 4, end: Date.now() })].join(""));
  assertEquals((await box.tlc(["attest"])).code, 0);
  const [a, b, c, d] = box.read(chainOf(box)).split(/(?<=\n)/);
  const edited = b.replace('"policyDiverged":false', '"policyDiverged":true');
  for (
    const [lines, at] of [[[a, edited, c, d], 2], [[b, c, d], 1], [[a, b, d, c], 3], [[a, "x\n"], 2], [[a, b, c], 4]]
  ) {
    box.write(chainOf(box), lines.join(""));
    const { code, stdout } = await box.tlc(["attest"]);
    assertEquals(code, 1);
    assertMatch(stdout, new RegExp(`broken at record ${at} `));
  }
  await new Agent(box).send("end");
  assertEquals((await box.tlcJson(["attest"])).broken.record, 4, "a later session must not mend it");
});
