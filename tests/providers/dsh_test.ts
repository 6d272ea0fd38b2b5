import { assert, assertEquals, assertFalse, assertRejects, assertStringIncludes, assertThrows } from "@std/assert";
import { decode as decodePayload } from "../../providers/dsh/decode.ts";
import { mount, withoutRows, withRows } from "../../providers/dsh/mount.ts";
import { Sandbox } from "../support/sandbox.ts";
import { installSharedBuild } from "../support/shared-build.ts";

const BRIDGE = "profiles/node_modules/@deepseek-ai/dsh-hooks-claude-code/package.json";
const USER_ROWS = "# mine\n- id: tool-web # no search\n  disabled: !!js process.env.CI\n";

function send(box, name, fields) {
  return box.hook("dsh", box.payload("dsh", name, fields));
}

function decode(box, name, fields) {
  return decodePayload(box.payload("dsh", name, fields), {}, { handler: "tool-after" }).event;
}

Deno.test("dsh: its own tool names meet the floor, and a verdict names its event", async () => {
  using box = await new Sandbox().repository();
  box.write(".env", "TOKEN=h8Kq2zLw4Tb\n");
  box.write(`${box.home}/notes/old/keep.txt`, "keep\n");
  const cases = [
    ["bash", { command: "terraform destroy" }, "ask infra-destruction"],
    ["bash", { command: "rm -r old", workdir: "../../home/notes" }, "deny outside-project-destruction"],
    ["pwsh", { command: "git push --force" }, "deny history-rewrite"],
    ["read", { file_path: ".env" }, "deny secret-access"],
    ["grep", { pattern: "TOKEN", include: ".env*" }, "deny secret-access"],
    ["str_replace_editor", { command: "view", path: box.path(".env") }, "deny secret-access"],
    ["str_replace_editor", { command: "insert", path: ".tlc/harness/config.json" }, "deny policy-surface-write"],
    ["write", { file_path: `${box.home}/.dsh/cordis.patch.yml`, content: "[]" }, "ask policy-surface-write"],
  ];
  await Promise.all(cases.map(async ([tool_name, tool_input, expected]) => {
    const { verdict, rule, reply } = await send(box, "PreToolUse-shell", { tool_name, tool_input });
    assertEquals([`${verdict} ${rule}`, reply.hookSpecificOutput?.hookEventName], [expected, "PreToolUse"]);
  }));
});

Deno.test("dsh: no marker is exit zero only for a command that ran to its end", () => {
  using box = new Sandbox();
  const exitCode = (tool_response, input) =>
    decode(box, "PostToolUse-shell", { tool_response, tool_input: { command: "npm test", ...input } })?.result.exitCode;
  assertEquals(["ok\n", "exit code: 0\n[exit code: 2]", "Error: a test\n[exit code: 1]"].map(exitCode), [0, 2, 1]);
  const unknown = [
    ...["", "ok\n[timed out after 5ms]", "ok\n[killed by signal: SIGKILL]", "Error: the user rejected it"],
    ...["Error: tlc rule=x", "ok\n\n(9 bytes omitted. Full formatted result stored at: /x.)"],
  ];
  for (const text of unknown) assertEquals(exitCode(text), undefined, text);
  assertEquals(exitCode("started job 1", { run_in_background: true }), undefined);
});

Deno.test("dsh: what comes back through the prompt hook does not lift the cap, and the user's prompt does", async () => {
  const config = { grind: { enabled: true, maxLoops: 1, testCommand: "test ! -e a.js" } };
  using box = await new Sandbox().repository({ ".tlc/harness/config.json": config });
  await box.tlc(["trust", "--yes"]);
  const work = async (...prompts) => {
    for (const prompt of prompts) await send(box, "UserPromptSubmit", { prompt });
    box.write("a.js", crypto.randomUUID());
    await send(box, "PostToolUse-shell", { tool_input: { command: "./edit-files" } });
    return (await send(box, "Stop")).followUp;
  };
  const followUp = await work("Do it.");
  assertEquals(await work(followUp, `${followUp}background job 1 (bash: ls) finished`), undefined);
  assertStringIncludes(await work(`${followUp}Try again.`), "send-back 1 of");
});

Deno.test("dsh: the patch file keeps the user's rows and comments, and stays a list", () => {
  for (const text of [USER_ROWS, USER_ROWS.trimEnd(), USER_ROWS.replaceAll("\n", "\r\n"), "# mine\n[]\n", ""]) {
    const wired = withRows(text, "/a 'b'/hooks.json");
    assertFalse(/^\[\]/m.test(wired));
    assertEquals([withRows(wired, "/a 'b'/hooks.json"), withoutRows(wired) ?? ""], [wired, text]);
  }
  assertEquals(withoutRows(withRows("[]\n", "/h") + USER_ROWS), USER_ROWS);
  assertEquals(withoutRows(`${withRows("", "/h")}# mine\n`), "# mine\n[]\n");
  for (const text of ["[{ id: a }]\n", "key: value\n", "  - id: a\n", withRows("", "/h").replace("# tlc: end", "")]) {
    assertThrows(() => withRows(text, "/h"));
  }
});

Deno.test("dsh: no row is left to name a bridge that is not there, since dsh would not start", async () => {
  const files = { "/d/cordis.patch.yml": withRows(USER_ROWS, "/d/tlc-hooks.json") };
  const port = {
    hooksFile: "/d/tlc-hooks.json",
    read: (path) => files[path],
    write: (path, text) => files[path] = text,
  };
  await assertRejects(() => mount.apply(port), Error, "dsh is not yet protected");
  assertEquals(files["/d/cordis.patch.yml"], USER_ROWS);
  files[`/d/${BRIDGE}`] = "{}";
  assertStringIncludes((await mount.missing(port)).reason, "missing or changed");
  await mount.apply(port);
  assertEquals(await mount.missing(port), undefined);
});

Deno.test("dsh: install honours DSH_HOME, and uninstall restores it", async () => {
  using box = new Sandbox();
  const env = { DSH_HOME: `${box.home}/elsewhere` };
  const patch = box.write(`${env.DSH_HOME}/cordis.patch.yml`, USER_ROWS);
  box.write(`${env.DSH_HOME}/${BRIDGE}`, {});
  const { code, stdout, stderr } = await installSharedBuild(box, { env });
  assertEquals(code, 0, stdout + stderr);
  assert(box.read(patch).startsWith(USER_ROWS));
  assertStringIncludes(box.read(patch), `configPath: "${env.DSH_HOME}/tlc-hooks.json"`);
  assertEquals((await box.tlc(["uninstall", "--yes"], { env })).code, 0);
  assertEquals([box.read(patch), box.exists(`${env.DSH_HOME}/tlc-hooks.json`)], [USER_ROWS, false]);
});
