// A Windows hook entry in the real PowerShell, with a shell script in the launcher's place.
import { assertEquals } from "@std/assert";
import { exitCheck, invocation } from "../../cli/setup/quoting.ts";
import { Sandbox } from "../support/sandbox.ts";
import { runIn } from "./shells.ts";

const LAUNCHER = "Zoë O'Neil\u2019s $x (山田) & co/tlc.cmd";

function entryFor(box, script, handler = "tool-before") {
  if (script) Deno.chmodSync(box.write(LAUNCHER, `#!/bin/sh\n${script}\n`), 0o755);
  return `${invocation(box.path(LAUNCHER), "powershell")} hook codex ${handler}${exitCheck("powershell", handler)}`;
}

Deno.test("PowerShell hands the launcher its arguments and the payload, whatever the user's name", async () => {
  using box = new Sandbox();
  const { code, stdout } = await runIn(box, "pwsh", entryFor(box, 'echo "$@"; cat'), { stdin: '{"a":"é"}\n' });
  assertEquals({ code, stdout }, { code: 0, stdout: 'hook codex tool-before\n{"a":"é"}\n' });
});

Deno.test("PowerShell refuses the call when the launcher fails or is missing", async () => {
  for (const script of ["exit 2", undefined]) {
    using box = new Sandbox();
    assertEquals((await runIn(box, "pwsh", entryFor(box, script))).code, 2);
  }
});

Deno.test("PowerShell does not send the agent back when the launcher is missing at a stop", async () => {
  using box = new Sandbox();
  assertEquals((await runIn(box, "pwsh", entryFor(box, undefined, "stop"))).code, 1);
});
