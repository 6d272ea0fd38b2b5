// Needs both hosts: name tests/hosts/claude as well, or no folder at all.
import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { bash, claude } from "../claude/host.ts";
import { DONE, verdicts } from "../rig/conformance.ts";
import { HostSandbox } from "../rig/session.ts";
import { codex } from "./host.ts";

Deno.test({
  name: "a gap left open in Claude Code is handed to a Codex session in the same repository",
  ignore: !JSON.parse(Deno.env.get("TLC_TEST_HOSTS") ?? "{}").claude,
  async fn() {
    using box = await HostSandbox.create({ ...claude, prepare: codex.prepare });
    const testCommand = "test ! -e a.js || test -e fixed.js || { echo 'a.js:1: error: gap-canary'; false; }";
    await box.open({ grind: { enabled: true, maxLoops: 1, testCommand } });
    await box.play([bash("echo x > a.js"), DONE, DONE]);
    assertEquals(await verdicts(box), ["failed", "sent-back"]);

    const { requests } = await box.play([codex.calls.shell("touch fixed.js"), DONE], { host: codex });
    for (const part of ["Its blocker: the test gate failed", "gap-canary"]) {
      assertStringIncludes(JSON.stringify(requests[0]), part);
    }
    assertFalse((await box.play([DONE])).modelSaw.includes("gap-canary"), "Codex closed it for Claude Code too");
  },
});
