// Sessions and turns in a report: their names, their undo commands, and which are chosen.
import { assertEquals, assertFalse, assertMatch, assertObjectMatch, assertStringIncludes } from "@std/assert";
import { parseSince } from "../../../core/records/report/period.ts";
import { Agent, configured } from "../../support/agent.ts";
import { gated } from "../checks/gates/support.ts";
import { DAY, line, spend } from "./history.ts";
import { append, projectBeside, projectOf, STATE } from "./support.ts";

const HOUR = DAY / 24;
const turnsIn = async (box, ...args) => (await box.tlcJson(["obs", "report", ...args])).sessionLog[0].turns;

Deno.test("a session is named by project, branch, host, time and task, and no prompt is kept", async () => {
  using box = await gated();
  await box.git("checkout", "-qb", "fix/app");
  await box.tlc(["task", "new", "Mend the app"]);
  const agent = new Agent(box);
  await agent.prompt("a private prompt");
  await agent.stop();
  const { stdout } = await box.tlc(["obs", "report"]);
  assertMatch(stdout, /^app · fix\/app · Claude Code · \d{4}-\d\d-\d\d \d\d:\d\d.* · task: Mend the app$/m);
  assertFalse(box.read(`${STATE}/obs.jsonl`).includes("private"));
});

Deno.test("a host that begins its first turn twice has turns 1 and 2", async () => {
  using box = await gated();
  const agent = new Agent(box, { host: "cursor" });
  await agent.start();
  await agent.turn({ "src/app.js": "1" });
  await agent.turn({ "src/app.js": "2" });
  assertEquals((await turnsIn(box)).map(({ number, outcome }) => [number, outcome]), [[1, "passed"], [2, "passed"]]);
});

Deno.test("under --all, a turn's undo command works from any directory", async () => {
  using box = await configured({});
  const other = await projectBeside(box, `${box.home}/it's my app`).repository({ "a.js": "0" });
  const agent = new Agent(other);
  await agent.turn({ "a.js": "1" });
  await agent.turn({ "a.js": "2" });
  const { projects, sessionLog: [{ turns }] } = await box.tlcJson(["obs", "report", "--all"], { cwd: box.home });
  assertEquals(projects, [other.project]);
  const shown = await box.run(["bash", "-c", `tlc() { echo "$PWD"; echo "$*"; }; ${turns[1].undo.command}`]);
  const [cwd, words] = shown.stdout.split("\n");
  await box.tlc([...words.split(" "), "--yes"], { cwd });
  assertEquals(other.read("a.js"), "1");
});

Deno.test("under --all, a session whose project is gone still opens, and offers no undo", async () => {
  using box = await configured({});
  const other = await projectBeside(box, "projects/gone").repository();
  await new Agent(other).turn({ "a.js": "1" });
  Deno.removeSync(other.project, { recursive: true });
  const { sessionLog: [{ open }] } = await box.tlcJson(["obs", "report", "--all"]);
  const [{ undo }] = await turnsIn(box, ...open.split(" ").slice(3));
  assertObjectMatch(undo, { command: null, note: "The project's folder is gone." });
});

Deno.test("an undo counts the other turns that it would take back, in any session", async () => {
  using box = await configured({});
  const [one, two] = [new Agent(box), new Agent(box, { session: "two" })];
  await one.turn({ "a.js": "1" });
  await one.turn();
  await two.turn({ "b.js": "1" });
  await one.turn({ "a.js": "2" });
  assertEquals((await turnsIn(box, "one")).map(({ undo }) => undo?.otherTurns), [2, undefined, 0]);
});

Deno.test("no undo command is given once its point has expired", async () => {
  using box = await configured({});
  await new Agent(box).turn({ "a.js": "1" });
  const points = `${projectOf(box).privateDir}/snapshots/points.json`;
  box.write(points, { ...JSON.parse(box.read(points)), points: [] });
  assertObjectMatch((await turnsIn(box))[0].undo, { command: null, note: "Its undo point has expired." });
});

Deno.test("with undo off and no gates, a turn's files are unknown and it is no pass", async () => {
  using box = await configured({ undo: { enabled: false } });
  await new Agent(box).turn({ "a.js": "1" });
  assertObjectMatch((await turnsIn(box))[0], { outcome: "no-gates", fileCount: null, undo: { command: null } });
});

Deno.test("--since keeps a turn that began earlier whole, and leaves out those that had ended", async () => {
  using box = await configured({});
  const at = (hours, kind, attrs, fields) => append(box, line(Date.now() - hours * HOUR, kind, attrs, fields));
  for (const [turn, start, end] of [[1, 12, 11], [2, 9, 7]]) {
    at(start, "prompt.submit");
    at(start, "turn.start", { turn, branch: "night" });
    at(end, "cost.turn", {}, { gen_ai: spend(10, turn) });
    at(end, "generation.end", { completed: true });
    at(end, "turn.outcome", { outcome: "failed" });
  }
  const { needsYou, sessionLog: [{ branch, turns }] } = await box.tlcJson(["obs", "report", "--since", "8h"]);
  assertEquals([needsYou.length, branch, turns.map(({ number, cost }) => [number, cost.cost_usd])], [1, "night", [[
    2,
    2,
  ]]]);
});

Deno.test("--since takes an age, or a date in the reader's zone", () => {
  const now = new Date(2026, 2, 10, 8).getTime();
  const expected = {
    "8h": now - 8 * HOUR,
    " 1.5 Days ": now - 36 * HOUR,
    "90m": now - 1.5 * HOUR,
    "yesterday": new Date(2026, 2, 9).getTime(),
    "2026-03-09": new Date(2026, 2, 9).getTime(),
    "2026-03-09 18:30": new Date(2026, 2, 9, 18, 30).getTime(),
    "2026-03-09T18:30:00Z": Date.UTC(2026, 2, 9, 18, 30),
    "2026-02-30": undefined,
    "2026-13-01": undefined,
    "03/09": undefined,
    "8": undefined,
  };
  assertEquals(Object.fromEntries(Object.keys(expected).map((text) => [text, parseSince(text, now)])), expected);
});

Deno.test("a --since that cannot be meant is refused with its cause", async () => {
  using box = await configured({});
  for (
    const [args, text] of [[["soon"], "Write 8h"], [["2999-01-01"], "future"], [["8h", "--days", "1"], "not both"]]
  ) {
    const { code, stderr } = await box.tlc(["obs", "report", "--since", ...args]);
    assertEquals(code, 2);
    assertStringIncludes(stderr, text);
  }
});

Deno.test("why names the gate once, and what failed", async () => {
  using box = await gated();
  await new Agent(box).turn({ "src/app.js": "BROKEN" });
  const { stdout } = await box.tlc(["why"]);
  assertMatch(stdout, /^[\d :-]+sent back {2}test gate {2}\(claude\)\n {4}The test gate failed.*\n$/);
});
