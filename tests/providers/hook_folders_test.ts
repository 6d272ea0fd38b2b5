import { assertEquals } from "@std/assert";
import { Sandbox } from "../support/sandbox.ts";

async function verdictsOn(box, commands, options) {
  const replies = await Promise.all(commands.map((command) => box.shell(command, options)));
  return replies.map(({ verdict, rule }, index) => [commands[index], verdict && `${verdict} ${rule}`]);
}

Deno.test("a write to a place that a host loads hooks, plugins or managed settings from asks", async () => {
  using box = await new Sandbox().repository({ ".github/hooks/audit.json": "{}" });
  const commands = [
    ...[
      ".github/hooks/mine.json",
      ".opencode/plugins/a/index.js",
      "opencode.json",
      ".omp/hooks/pre/a.ts",
      "~/.copilot/hooks/other.json",
      "~/.claude/plugins/cache/a/hooks/hooks.json",
      "~/.gemini/extensions/a/hooks/hooks.json",
      "/etc/claude-code/managed-settings.d/10-off.json",
    ].map((path) => `echo x > ${path}`),
    "rm -r .github/hooks",
  ];
  assertEquals(await verdictsOn(box, commands), commands.map((command) => [command, "ask policy-surface-write"]));
});

Deno.test("their neighbours, and a read, pass", async () => {
  using box = await new Sandbox().repository({ ".github/hooks/audit.json": "{}" });
  const commands = ["echo x > .github/workflows/ci.yml", "echo x > src/hooks/use.ts", "cat .github/hooks/audit.json"];
  assertEquals(await verdictsOn(box, commands), commands.map((command) => [command, undefined]));
});

Deno.test("a session that was opened on a plugin may change that plugin", async () => {
  using box = new Sandbox();
  box.project = `${box.home}/.gemini/extensions/mine`;
  box.write("index.js", "1\n");
  await box.repository();
  assertEquals((await verdictsOn(box, ["echo x > index.js", "echo x > ../other/index.js"])).map(([, said]) => said), [
    undefined,
    "ask policy-surface-write",
  ]);
});
