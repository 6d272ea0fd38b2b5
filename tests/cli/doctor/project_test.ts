import { assertEquals, assertMatch } from "@std/assert";
import { mockServer } from "../../core/records/export/collector.ts";
import { Home, succeeded } from "../setup/support.ts";
import { Agent } from "../../support/agent.ts";
import { doctor } from "./support.ts";

const FROM_SOURCE = { installed: false };

Deno.test("config errors, a pause, and gates that are untrusted or cannot start; no gate is run", async () => {
  using box = await new Home([]).repository();
  const grind = {
    enabled: true,
    lintCommand: "no-such-linter --strict",
    testCommand: "cd . && touch ran",
    directories: { gone: { testCommand: ["true"] } },
  };
  box.write(`${box.tlcHome}/config.json`, { grind: { paused: true } });
  box.config({ floor: { onAks: "deny" }, grind });
  const { said } = await doctor(box, FROM_SOURCE);
  assertMatch(said("config"), /Did you mean "floor.onAsk"/);
  assertMatch(said("gates"), /tlc resume[^]*tlc trust/);
  assertMatch(
    said("gate-programs"),
    /^lint: no-such-linter is not on PATH.*\ntest in gone: there is no such folder.*$/,
  );
  assertEquals(box.exists("ran"), false);
});

Deno.test("a rail that is on with nothing to enforce is named, and only then", async () => {
  using box = await new Home(["claude"]).repository({ "src/a.ts": "" });
  const config = {
    subagents: { enforceAllowlist: true, allowedModels: { cursor: ["a"] } },
    shipGate: { enabled: true },
    rules: { enabled: true },
    grind: { enabled: true },
    observe: { enabled: true, rails: ["ship-gate"] },
    codePaths: ["lib"],
  };
  box.config(config);
  const { said } = await doctor(box, FROM_SOURCE);
  assertMatch(said("idle-rails"), /for claude.*\n.*evidenceDir.*\n.*observe.*\n.*no rule is loaded.*\n.*codePaths/);
  assertMatch(said("gates"), /no command to run/);

  box.write(".tlc/harness/rules/tested.md", "---\non: push\nrequire: gate(test)\notherwise: deny\n---\n");
  box.config({
    ...config,
    subagents: { enforceAllowlist: true, allowedModels: ["a"] },
    shipGate: { enabled: true, evidenceDir: "evidence" },
    observe: { enabled: true },
    codePaths: ["src"],
  });
  assertMatch((await doctor(box, FROM_SOURCE)).said("idle-rails"), /^your rule tested: .*no test command.*$/);
});

Deno.test("divergence, a drifted block and a crash are found after real hooks", async () => {
  using box = await new Home(["cursor"]).repository({ ".tlc/harness/config.json": { contract: { enabled: true } } });
  await new Agent(box, { host: "cursor" }).start();
  await box.hook("claude", "", { handler: "tool-before" });
  const rules = `.cursor/rules/${box.list(box.path(".cursor/rules"))[0]}`;
  box.write(rules, box.read(rules).replace(/(<!--.*\n)/, "$1Edited.\n"));
  box.config({ contract: { enabled: true }, mode: "focus" });
  const { said, checks } = await doctor(box, FROM_SOURCE);
  assertMatch(said("rails"), /changed during a session/);
  assertMatch(said("context"), /was edited/);
  assertMatch(said("faults"), /payload is empty/);
  assertMatch(checks.find(({ id }) => id === "records").text, /the last is from/);
});

Deno.test("state that cannot be written fails, and the other checks still run", async () => {
  using box = await new Home([]).repository({ ".tlc/harness/config.json": {} });
  box.write(`${box.tlcHome}/state`, "in the way");
  Deno.mkdirSync(box.path(".tlc/harness/state/obs.jsonl"), { recursive: true });
  const { code, said } = await doctor(box, FROM_SOURCE);
  assertEquals(code, 1);
  assertMatch(said("state"), /harness\/state: it is not a folder/);
  assertMatch(said("state"), /obs.jsonl is not a regular file, so records are kept in/);
});

Deno.test("a model with no price, and stale, expired and unproven lessons are named", async () => {
  using box = await new Home([]).repository({ ".tlc/harness/config.json": {}, "a.ts": "" });
  box.config({ intelligence: { lessons: { enabled: true } } });
  succeeded(await box.tlc(["lessons", "add", "Keep a.ts small.", "--ref", "a.ts"]));
  assertEquals((await doctor(box, FROM_SOURCE)).said("lessons"), "");
  Deno.removeSync(box.path("a.ts"));
  const lessons = [
    { id: "old", instruction: "Old.", validTo: "2020-01-01" },
    { id: "idle", instruction: "Idle.", failedGate: "test", gradeableCount: 12 },
    { id: "good", instruction: "Good.", failedGate: "test", gradeableCount: 12, helpedCount: 1 },
    { id: "elsewhere", instruction: "Elsewhere.", refs: ["b.ts"] },
  ];
  box.write(`${box.tlcHome}/state/lessons.json`, { version: 1, lessons });
  const usage = { id: "1", model: "made-up-model", usage: { input_tokens: 5, output_tokens: 5 } };
  const transcript_path = box.write(
    `${box.home}/t.jsonl`,
    `${JSON.stringify({ type: "assistant", message: usage })}\n`,
  );
  await new Agent(box).stop({ transcript_path });
  const { said } = await doctor(box, FROM_SOURCE);
  assertMatch(said("lessons"), /^.* is withheld: a file.*\nold has expired.*\nidle is unproven.*$/);
  assertMatch(said("prices"), /made-up-model had no price/);
});

Deno.test("a failed export is shown until one goes through", async () => {
  using box = await new Home([]).repository({ ".tlc/harness/config.json": {} });
  await using mock = mockServer(() => new Response(null, { status: 401 }));
  await box.shell("git push -f");
  await box.tlc(["obs", "export"], { env: mock.env });
  assertMatch((await doctor(box, FROM_SOURCE)).said("export"), /answered 401.*tlc obs export/);
  mock.answer = () => {};
  succeeded(await box.tlc(["obs", "export"], { env: mock.env }));
  assertEquals((await doctor(box, { ...FROM_SOURCE, env: mock.env })).said("export"), "");
});
