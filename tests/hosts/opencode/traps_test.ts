import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { DONE, FAILS_ON_A } from "../rig/conformance.ts";
import { HostSandbox } from "../rig/session.ts";
import { opencode } from "./host.ts";

const { shell, read } = opencode.calls;
let shared;
const sandbox = () => shared ??= HostSandbox.create(opencode);

const FAILING = { grind: { enabled: true, maxLoops: 2, testCommand: FAILS_ON_A } };

for (const served of [true, false]) {
  Deno.test(`opencode: under \`${served ? "serve" : "run"}\`, a send-back is guarded, capped and told`, async () => {
    const box = await sandbox();
    await box.open({ ...FAILING, floor: { custom: { locked: { verdict: "deny", paths: ["locked.txt"] } } } });
    const turns = [shell("echo x > a.js"), DONE, shell("echo x > locked.txt"), DONE, DONE];
    const { notices, requests } = await box.play(turns, { served });
    assertFalse(box.exists("locked.txt"));
    assertEquals(requests.filter(opencode.api.isConversation).length, turns.length);
    assertStringIncludes(notices.at(-1), "1 file changed; the checks still fail");
    assertEquals(box.read(".tlc/harness/state/obs.jsonl").split('"kind":"session.start"').length - 1, 1);
  });
}

Deno.test("opencode: a permission request after `run` has stopped listening is refused, and does not hang", async () => {
  const box = await sandbox();
  await box.open(FAILING);
  const turns = [shell("echo x > a.js"), DONE, shell("touch made.txt")];
  const { notices } = await box.play(turns, { permission: { bash: { "touch *": "ask" } } });
  assertFalse(box.exists("made.txt"));
  assertStringIncludes(notices.at(-1), "has not fixed them");
});

Deno.test("opencode: a patch is judged, and a tool's error is recorded", async () => {
  const box = await sandbox();
  await box.open({ floor: { custom: { locked: { verdict: "deny", paths: ["locked.txt"] } } } });
  const patchText = "*** Begin Patch\n*** Add File: locked.txt\n+x\n*** End Patch";
  const turns = [{ tool: "apply_patch", input: { patchText } }, read(box.path("nope.txt")), DONE];
  assertStringIncludes((await box.play(turns, { modelName: "gpt-5-mock" })).modelSaw, "rule=custom:locked");
  assertFalse(box.exists("locked.txt"));
  assertEquals(box.read(".tlc/harness/state/obs.jsonl").split('"kind":"tool.fail"').length - 1, 1);
});

Deno.test("opencode: with tlc gone, nothing runs and the user is told", async () => {
  const box = await sandbox();
  await box.open();
  Deno.removeSync(`${box.tlcHome}/runtime`, { recursive: true });
  const { notices, modelSaw } = await box.play([shell("touch made.txt"), DONE]);
  assertFalse(box.exists("made.txt"));
  assertStringIncludes(modelSaw, "rule=unjudged-call");
  assertStringIncludes(notices.join("\n"), "plugins/tlc.js");
});
