import { assert, assertEquals } from "@std/assert";
import { attest, GENESIS } from "../../../core/records/attest/chain.ts";
import { rowsAfter } from "../../../platform/records/record-reader.ts";
import { trimRecords } from "../../../platform/records/trim.ts";
import { Agent, configured } from "../../support/agent.ts";
import { DAY, line } from "./history.ts";
import { append, projectOf, rowsIn, STATE, times } from "./support.ts";

const ago = (days) => Date.now() - days * DAY;
const aged = (...ages) => ages.map((age) => line(ago(age), "compact", { age })).join("");
const agesIn = (box, path) => rowsIn(box, path).flatMap((row) => (row.record ?? row).attrs.age ?? []);
const prune = (box) => box.tlcJson(["obs", "prune", "--yes"]);

function plant(box, path, days) {
  Deno.utimeSync(box.write(path, "{}"), new Date(ago(days)), new Date(ago(days)));
  return path;
}

Deno.test("a session's start prunes every file that grows, and a tool call prunes none", async () => {
  using box = await configured({ obs: { retentionDays: 5 } });
  const { privateDir } = projectOf(box);
  const planes = ["obs", "debug", "audit"].map((plane) => `${STATE}/${plane}.jsonl`);
  for (const path of planes) append(box, aged(30, 8, 1), path);
  const spool = `${box.tlcHome}/state/obs-spool.jsonl`;
  append(box, [30, 8].map((age) => `{"stream":"obs","record":${aged(age).trim()}}\n`).join(""), spool);
  const backups = (folder) => times(5, (day) => plant(box, `${folder}/backups/x-2020010${day}T000000000Z-a.json`, 40));
  const [ours, machines] = [backups(privateDir), backups(box.tlcHome)];
  const stale = ["sessions/a.json", "sessions/a.json.lock", "gates.json.damaged-1000", "gates.json.7.tmp"]
    .map((name) => plant(box, `${privateDir}/${name}`, 8)).concat(ours[1], machines[1]);
  const kept = [["sessions/b.json.lock", 8], ["sessions/b.turn.json", 1], [`x.json.damaged-${Date.now()}`, 8]]
    .map(([name, age]) => plant(box, `${privateDir}/${name}`, age)).concat(ours[0], ours[2], machines[4]);

  await new Agent(box).asks("git push -f");
  assertEquals(agesIn(box), [30, 8, 1]);
  await new Agent(box).start();
  assertEquals(planes.map((path) => agesIn(box, path)), [[1], [1], [1]]);
  assertEquals(agesIn(box, spool), [8], "the spool follows the machine config");
  assertEquals([...stale, ...kept].filter((path) => box.exists(path)), kept);
});

Deno.test("a config that cannot be read erases nothing", async () => {
  using box = await configured('{ "obs": { "retentionDays": 365 ');
  append(box, aged(100));
  await new Agent(box).start();
  assertEquals([(await box.tlc(["obs", "prune", "--yes"])).code, agesIn(box)], [1, [100]]);
});

Deno.test("a longer retention that waits for trust erases nothing", async () => {
  using box = await configured({});
  box.config({ obs: { retentionDays: 365 } });
  append(box, aged(100));
  await new Agent(box).start();
  assertEquals([(await box.tlc(["obs", "prune", "--yes"])).code, agesIn(box)], [1, [100]]);
});

Deno.test("what an export has not sent stays, and its cursor outlasts pruning", async () => {
  using box = await configured({});
  const project = projectOf(box);
  const after = (cursor) => [...rowsAfter(project, cursor)];
  const sent = (cursor) => box.write(`${project.privateDir}/export.json`, { version: 1, cursor });
  append(box, aged(60), `${project.privateDir}/obs.jsonl`);
  append(box, aged(50, 40, 30, 20));
  sent("");
  assertEquals((await prune(box)).records, 0);
  const { cursor } = after(undefined)[2];
  sent(cursor);
  assertEquals((await prune(box)).records, 2);
  assertEquals(after(cursor).map(({ row }) => row.attrs.age), [30, 20]);
  const last = after(cursor).at(-1).cursor;
  sent(last);
  await prune(box);
  assertEquals(agesIn(box), []);
  append(box, aged(0));
  assertEquals(after(last).map(({ row }) => row.attrs.age), [0]);
});

Deno.test("the size cap holds even against an export, and says what it took", async () => {
  using box = await configured({});
  append(box, aged(...times(100, (index) => 100 - index)));
  const path = box.path(`${STATE}/obs.jsonl`);
  const { dropped, unread } = trimRecords(path, { before: "", maxBytes: 4000, marks: [""], thorough: false });
  assert(Deno.statSync(path).size <= 4000);
  assertEquals([unread, agesIn(box).length + dropped, agesIn(box).at(-1)], [dropped, 100, 1]);
});

Deno.test("hooks that write while the file is being replaced lose nothing", async () => {
  using box = await configured({});
  append(box, aged(0));
  const path = box.path(`${STATE}/obs.jsonl`);
  const old = aged(...times(500, () => 30));
  let running = true;
  const hooks = Promise.all(times(10, (index) => box.shell(`git push -f origin b${index}`))).then(() =>
    running = false
  );
  while (running) {
    Deno.writeTextFileSync(path, old, { append: true });
    trimRecords(path, { before: new Date(ago(1)).toISOString(), maxBytes: Infinity, thorough: true });
    // Lets the hooks' replies in.
    await Deno.stat(path);
  }
  await hooks;
  assertEquals(rowsIn(box).filter(({ kind }) => kind === "policy.deny").length, 10);
});

Deno.test("the chain verifies after its oldest records are pruned", async () => {
  using box = await configured({});
  const chain = `${projectOf(box).privateDir}/attestation.jsonl`;
  let last = GENESIS;
  for (const age of [500, 400, 100]) {
    last = await attest(last, new Date(ago(age)).toISOString(), { session: `${age}` });
    append(box, `${JSON.stringify(last)}\n`, chain);
  }
  await new Agent(box).send("end");
  assertEquals((await prune(box)).attestations, 2);
  const { ok, records } = await box.tlcJson(["attest"]);
  assertEquals([ok, records.map(({ seq }) => seq)], [true, [3, 4]]);
});

Deno.test("a project that is no longer used is pruned from another", async () => {
  using box = await configured({});
  append(box, aged(30, 1));
  box.write(`${projectOf(box).privateDir}/pruned.json`, { version: 1, at: ago(10), root: box.project, days: 14 });
  const other = `${box.root}/projects/other`;
  box.write(`${other}/README.md`, "");
  await new Agent(box, { fields: { cwd: other }, env: { CLAUDE_PROJECT_DIR: other } }).start();
  assertEquals(agesIn(box), [1]);
});
