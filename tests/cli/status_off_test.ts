import { assert, assertEquals, assertMatch } from "@std/assert";
import { configured } from "../support/agent.ts";

Deno.test("status counts the rails, and with --all names each and how to switch it on", async () => {
  using box = await configured({ comments: { enabled: true } });
  const { on, off } = (await box.tlcJson(["status"])).rails;
  assertEquals(["planGate.enabled", "comments.enabled"].map((key) => off.includes(key)), [true, false]);
  assertMatch((await box.tlc(["status"])).stdout, new RegExp(`rails +${on.length} on, \\d+ off`));
  assertMatch(
    (await box.tlc(["status", "--all"])).stdout,
    /on +comments [^]*off +duplication +Switch: duplication.enabled/,
  );
});

Deno.test("status lists the opt-ins that are off, in one line", async () => {
  using box = await configured({ comments: { enabled: true } });
  const names = /opt-ins that are off: (.*)/.exec((await box.tlc(["status"])).stdout)[1].split(", ");
  assertEquals(["uiProof", "researchClaims", "comments"].map((name) => names.includes(name)), [true, true, false]);
});

Deno.test("status fits a small terminal, and names a value's source only where a switch overrides the config", async () => {
  using box = await configured({ grind: { enabled: true, testCommand: "true" }, contract: { enabled: true } });
  await box.tlc(["mode", "focus", "--yes"]);
  const lines = (await box.tlc(["status"])).stdout.split("\n");
  assert(lines.length <= 20, lines.join("\n"));
  assertEquals(lines.filter((line) => /\(.*\)$/.test(line)).map((line) => line.trim().split(":")[0].split(/ +/)), [[
    "mode",
    "focus",
  ]]);
  assertMatch((await box.tlc(["status", "--all"])).stdout, /test: true \(from the project config\)/);
});
