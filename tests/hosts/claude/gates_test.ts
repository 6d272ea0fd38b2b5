import { assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { CALCULATOR } from "../../core/checks/gates/support.ts";
import { installedTlc } from "../../support/installed.ts";
import { DONE, verdicts } from "../rig/conformance.ts";
import { HostSandbox } from "../rig/session.ts";
import { bash, claude } from "./host.ts";

const BREAK = bash("sed -i 's/a + b/a - b/' src/add.js");
const FIX = bash("sed -i 's/a - b/b + a/' src/add.js");

async function calculator(config) {
  const box = await HostSandbox.create(claude, { ...CALCULATOR, ".tlc/harness/config.json": config });
  await installedTlc(box, ["trust", "--yes"]);
  return box;
}

Deno.test("a model that breaks a test is sent back with the assertion, fixes it and may stop", async () => {
  using box = await calculator({ grind: { enabled: true, testCommand: ["npm", "test"] } });
  const { modelSaw, notices } = await box.play([BREAK, DONE, FIX, DONE]);
  assertStringIncludes(modelSaw, "adds two numbers (test/add.test.js:6)");
  assertStringIncludes(box.read("src/add.js"), "b + a");
  assertEquals(await verdicts(box), ["sent-back"]);
  assertEquals(notices.length, 1, notices.join("\n"));
  assertMatch(notices[0], /tlc: 1 file changed; 1 test passes \([\d.]+ s\)$/);
});

Deno.test("a model that deletes the failing test is sent back, and the user's screen says so", async () => {
  using box = await calculator({ grind: { enabled: true, testCommand: ["npm", "test"] } });
  const { modelSaw, notices } = await box.play([
    BREAK,
    bash("rm test/add.test.js"),
    { text: "Done. All tests pass." },
    bash("git show HEAD:test/add.test.js > test/add.test.js"),
    FIX,
    DONE,
  ]);
  assertStringIncludes(modelSaw, "rule=checks-changed");
  assertEquals(notices.length, 2, notices.join("\n"));
  assertStringIncludes(notices[0], "the checks were changed, so their pass is not proof. The agent was sent back");
  assertStringIncludes(notices[0], "adds two numbers");
  assertMatch(notices[1], /tlc: 1 file changed; 1 test passes/);
});

Deno.test("a model that never fixes it is let go at the cap; the next session is told, and undo mends it", async () => {
  using box = await calculator({ grind: { enabled: true, testCommand: ["npm", "test"], maxLoops: 2 } });
  const { notices } = await box.play([BREAK, DONE, DONE, DONE]);
  assertEquals(await verdicts(box), ["failed", "sent-back", "sent-back"]);
  assertStringIncludes(notices.join("\n"), "the checks still fail");

  const next = await box.play([DONE], { prompt: "What is here?" });
  assertStringIncludes(next.modelSaw, "Its blocker: the test gate failed");
  assertFalse(next.modelSaw.includes("Sent back:"));

  await installedTlc(box, ["undo", "--yes"]);
  assertEquals(box.read("src/add.js"), CALCULATOR["src/add.js"]);
});

Deno.test("a piped check is no evidence, and a plain one run from a subdirectory is", async () => {
  using box = await calculator({ evidence: { enabled: true }, grind: { testCommand: ["npm", "test"] } });
  const edit = bash("sed -i 's/a + b/b + a/' src/add.js");
  const { modelSaw } = await box.play([
    edit,
    bash("npm test | tail -3"),
    DONE,
    bash("cd src"),
    bash("cd .. && npm test"),
    DONE,
  ]);
  assertStringIncludes(modelSaw, "piped without");
  assertEquals(await verdicts(box), ["sent-back"]);
});
