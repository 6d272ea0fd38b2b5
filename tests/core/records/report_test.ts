import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { Agent, configured } from "../../support/agent.ts";
import { DAY, history, line, spend } from "./history.ts";
import { append, STATE, times } from "./support.ts";

Deno.test("a real session's gates, context, compaction and subagent are counted", async () => {
  using box = await configured({ grind: { enabled: true, testCommand: ["test", "!", "-e", "src/a.ts"] } });
  const agent = new Agent(box);
  await agent.start();
  await agent.turn({ "src/a.ts": "1" });
  await agent.stop({ stop_hook_active: true });
  await agent.send("SubagentStart");
  await agent.send("PreCompact-auto");
  await new Agent(box, { session: "two" }).asks("git push -f");
  const report = await box.tlcJson(["obs", "rollup", "on"]);
  const { sessions, prompts, turns, subagents, compactions, refusals, gates: [gate] } = report;
  assertEquals([sessions, prompts, turns, subagents, compactions, refusals], [1, 1, 2, 1, 1, 0]);
  assertEquals([gate.gate, gate.runs, gate.reused, gate.failed], ["test", 1, 1, 2]);
  assert(report.injectedBytes > 0);
  assertEquals(report.cost.cost_usd, null);
});

Deno.test("an unknown price stays unknown in every sum that it touches", async () => {
  using box = await configured({});
  const turn = (age, model, usd) => line(Date.now() - age * DAY, "cost.turn", {}, { model, gen_ai: spend(10, usd) });
  append(box, turn(3, "local", null) + turn(0, "big", 1.5) + "not a row\n" + turn(0, "big", 1));
  const { cost, costByModel, costByDay } = await box.tlcJson(["obs", "report"]);
  assertEquals([cost.cost_usd, cost.known_cost_usd, cost.unpriced_tokens, cost.input_tokens], [null, 2.5, 200, 30]);
  assertEquals(costByModel.map(({ model, cost_usd }) => [model, cost_usd]), [["big", 2.5], ["local", null]]);
  assertEquals(costByDay.map(({ cost_usd }) => cost_usd), [null, 2.5]);
  assertMatch((await box.tlc(["obs", "report"])).stdout, /at least \$2\.50[^]*local +200 +unknown/);
  assertEquals((await box.tlcJson(["obs", "report", "--days", "1"])).cost.cost_usd, 2.5);
});

Deno.test("markup and terminal escapes show as text, whoever wrote the record", async () => {
  using box = await configured({});
  const text = `"><script>1</script><img src=x>\x1b[2J\x9b`;
  await box.shell(`git push -f # ${text}`);
  const planted = { ...JSON.parse(line(Date.now(), "")), provider: text, session_id: text, model: text };
  const kinds = "turn.start policy.deny gate.outcome turn.outcome turn.end secret.exposed adapter.error cost.turn";
  const names = "rule gate permission branch task task_title outcome summary tests seen command changed_checks file_0";
  for (const kind of kinds.split(" ")) {
    const attrs = { ...Object.fromEntries(names.split(" ").map((name) => [name, text])), file_count: 1 };
    append(box, `${JSON.stringify({ ...planted, kind, attrs, gen_ai: spend(1, 1) })}\n`);
  }
  const html = box.read((await box.tlcJson(["obs", "report", "--html"])).file);
  assertStringIncludes(html, "git push -f # &#34;&#62;&#60;script&#62;");
  const shown = [];
  for (const args of ["why", "obs live", "obs events", "obs report", "attest"]) {
    const { stdout, code } = await box.tlc(args.split(" "));
    assertEquals(code, 0, args);
    shown.push(stdout);
  }
  for (const output of [html, ...shown]) assertFalse(output.includes("\x1b") || output.includes("\x9b"));
  assertEquals(html.match(/<script|<img|<link|url\(|https?:/g), ["<script"]);
});

Deno.test("the page is bounded however much was recorded, and is whole when nothing was", async () => {
  using box = await configured({});
  await box.tlc(["obs", "report", "--html", "--out", "empty.html"]);
  assertFalse(/NaN|undefined|Infinity/.test(box.read("empty.html")));
  append(box, [...history({ sessions: 400, end: Date.now(), days: 400 })].join(""));
  const long = "<".repeat(500);
  const refusal = (index) => line(Date.now(), "policy.deny", { rule: `r${index}${long}`, command: long, seen: long });
  append(box, times(3000, refusal).join(""));
  await box.tlc(["obs", "report", "--html"]);
  assert(box.read(`${STATE}/report.html`).length < 6_000_000);
});
