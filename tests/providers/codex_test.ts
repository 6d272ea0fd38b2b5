import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { decode as decodePayload } from "../../providers/codex/decode.ts";
import { wiring } from "../../providers/codex/wiring.ts";
import { Sandbox } from "../support/sandbox.ts";
import { installSharedBuild } from "../support/shared-build.ts";

const commands = {
  for: (handler) => `/x/runtime/tlc hook codex ${handler}`,
  isOurs: (command) => command.includes("/runtime/tlc hook codex "),
};

const group = (...names) => ({ hooks: names.map((command) => ({ type: "command", command })) });
const OURS = { hooks: [{ type: "command", command: commands.for("tool-before"), timeout: 30, onFailure: "block" }] };
const fileWith = (...groups) => JSON.stringify({ hooks: { PreToolUse: groups } }, null, 2);
const groupsIn = (text) => JSON.parse(text).hooks.PreToolUse;

function send(box, name, fields) {
  return box.hook("codex", box.payload("codex", name, fields), { env: { PWD: box.project } });
}

function decode(box, name, fields, lines = []) {
  const via = { handler: "tool-after", borrowed: false, linesOf: () => lines };
  return decodePayload(box.payload("codex", name, fields), { home: box.home, env: () => undefined }, via).event;
}

Deno.test("codex: an ask is a deny, with a reason and no field that would void it", async () => {
  using box = await new Sandbox().repository();
  const { reply, reason, code } = await send(box, "PreToolUse-bash", { tool_input: { command: "terraform destroy" } });
  assertEquals([code, Object.keys(reply)], [0, ["hookSpecificOutput", "systemMessage"]]);
  assertEquals(reply.hookSpecificOutput, {
    hookEventName: "PreToolUse",
    permissionDecision: "deny",
    permissionDecisionReason: reason,
  });
  assertMatch(reason, /^tlc rule=infra-destruction: .* needs the user's approval/);
});

Deno.test("codex: every path in a patch is judged, and so are its own settings", async () => {
  using box = await new Sandbox().repository();
  const rule = async (body) => {
    const command = `*** Begin Patch\n*** Add File: fine.txt\n+x\n${body}\n*** End Patch\n`;
    return (await send(box, "PreToolUse-apply-patch-add", { tool_input: { command } })).rule;
  };
  assertEquals(await rule("*** Update File: README.md\n@@\n-# app\n+# mine"), undefined);
  assertEquals(await rule("*** Update File: README.md\n*** Move to: .tlc/harness/config.json"), "policy-surface-write");
  assertEquals(await rule("*** Add File: .codex/config.toml\n+[features]"), "policy-surface-write");
  assertEquals(await rule(`*** Delete File: ${box.home}/.codex/config.toml`), "policy-surface-write");
  assertEquals((await send(box, "PreToolUse-apply-patch-add", { tool_input: {} })).rule, "unjudged-call");
});

Deno.test("codex: a call's own working directory does not become the project", async () => {
  using box = await new Sandbox().repository();
  box.write(`${box.home}/notes/old/keep.txt`, "keep\n");
  const fields = { cwd: `${box.home}/notes`, tool_input: { command: "rm -r old" } };
  assertEquals((await send(box, "PreToolUse-bash", fields)).rule, "outside-project-destruction");
});

Deno.test("codex: an exit code comes from this call's row near the end of the transcript, or is unknown", () => {
  using box = new Sandbox();
  const row = (id, exit_code, aggregated_output = "") =>
    JSON.stringify({
      type: "event_msg",
      payload: { type: "item_completed", item: { id, exit_code, aggregated_output } },
    });
  const exitCode = (lines) =>
    decode(box, "PostToolUse-bash", { tool_use_id: "call_1", tool_response: "Exit code: 0" }, lines).result.exitCode;
  assertEquals(exitCode(['{"call_1', row("call_10", 0, "call_1"), row("call_1", 2)]), 2);
  assertEquals(exitCode([row("call_1", 0)]), 0);
  assertEquals(exitCode([row("call_1", null)]), undefined);
  assertEquals(exitCode([]), undefined);
  assertEquals(exitCode([...Array(1000).fill("{}"), row("call_1", 0)]), undefined);
});

Deno.test("codex: both names of the spawn tool are spawns, and Bash on Windows is PowerShell", () => {
  using box = new Sandbox();
  for (const name of ["v1", "v2"]) {
    assertEquals(decode(box, `PreToolUse-spawn-agent-${name}`).call.action.kind, "spawn");
  }
  assertEquals(decode(box, "PreToolUse-bash", { cwd: "C:\\work\\app" }).call.action.dialect, "powershell");
});

Deno.test("codex: a subagent's task does not reset the cap on send-backs", async () => {
  const config = { grind: { enabled: true, maxLoops: 1, testCommand: "test ! -e a.js" } };
  using box = await new Sandbox().repository({ ".tlc/harness/config.json": config });
  await box.tlc(["trust", "--yes"]);
  await send(box, "UserPromptSubmit");
  box.write("a.js", "1\n");
  await send(box, "PostToolUse-bash", { tool_input: { command: "./edit-files" } });
  assertEquals(Object.keys((await send(box, "Stop")).reply), ["decision", "reason"]);
  await send(box, "UserPromptSubmit-in-subagent");
  box.write("a.js", "2\n");
  await send(box, "PostToolUse-bash", { tool_input: { command: "./edit-files" } });
  assertEquals((await send(box, "Stop", { stop_hook_active: true })).followUp, undefined);
});

Deno.test("codex: wiring never moves someone else's entry", () => {
  const original = fileWith(group("first"));
  const wired = wiring.add(original, commands);
  assertEquals(groupsIn(wired), [group("first"), OURS]);
  assertEquals([wiring.add(wired, commands), wiring.remove(wired, commands)], [wired, original]);

  const removed = wiring.remove(fileWith(OURS, group("later")), commands);
  assertEquals(groupsIn(removed), [group(), group("later")]);
  assertEquals(groupsIn(wiring.add(removed, commands)), [OURS, group("later")]);

  const stale = "/old/runtime/tlc hook codex tool-before";
  assertEquals(groupsIn(wiring.add(fileWith(group(stale, "beside"), group(stale), group("later")), commands)), [
    { hooks: [...OURS.hooks, ...group("beside").hooks] },
    group(),
    group("later"),
  ]);
});

Deno.test("codex: a file that Codex would drop, and its off switch, are recognised", () => {
  for (const text of ['{"version":1}', "{} // mine", fileWith({ hooks: [{ type: "http" }] })]) {
    assert(wiring.rejection(text).certain, text);
  }
  assertEquals(wiring.rejection('{"description":"mine","hooks":{}}'), undefined);
  assert(wiring.offSwitches[0].isOn("[features]\nhooks = false\n"));
  assertFalse(wiring.offSwitches[0].isOn("[features]\n# hooks = false\n[other]\nhooks = false\n"));
});

Deno.test("codex: with no `codex` to set trust, install wires CODEX_HOME, says what is left to do and fails", async () => {
  using box = new Sandbox();
  const original = fileWith(group("mine"));
  const file = box.write(`${box.home}/elsewhere/hooks.json`, original);
  const env = { CODEX_HOME: `${box.home}/elsewhere` };
  const { code, stdout, stderr } = await installSharedBuild(box, { env });
  assertEquals([code, groupsIn(box.read(file)).length], [1, 2], stdout + stderr);
  assertMatch(stdout.replace(/\s+/g, " "), /Codex is not yet protected.* type \/hooks/);
  assertEquals((await box.tlc(["uninstall", "--yes"], { env })).code, 0);
  assertEquals(box.read(file), original);
});

Deno.test("codex: doubt about trust is said, and so is an entry that uninstall has to move", async () => {
  const key = "/h/hooks.json:pre_tool_use:0:0";
  const files = {
    "/h/hooks.json": fileWith({ hooks: [...OURS.hooks, ...group("beside").hooks] }),
    "/h/config.toml": `[hooks.state."${key}"]\ntrusted_hash = "sha256:old"\n`,
  };
  const port = { hooksFile: "/h/hooks.json", commands, read: (path) => files[path], write() {}, find: () => undefined };
  assertStringIncludes((await wiring.activation.missing(port)).reason, "may be out of date");
  const broken = { ...port, find: () => "/bin/codex", converse: () => Promise.reject(new Error("it ended")) };
  assertStringIncludes((await wiring.activation.missing(broken)).reason, "failed (it ended)");
  assertStringIncludes(await wiring.activation.revert(port).catch(String), "trust it again");
});

Deno.test("codex: uninstall takes our trust out of config.toml with no `codex`, and leaves the rest as it was", async () => {
  const table = (group) => `[hooks.state."/h/hooks.json:pre_tool_use:${group}:0"]\ntrusted_hash = "sha256:${group}"\n`;
  const revert = async (config) => {
    const files = { "/h/hooks.json": fileWith(group("mine"), OURS), "/h/config.toml": config };
    const [read, write] = [(path) => files[path], (path, text) => files[path] = text];
    await wiring.activation.revert({ hooksFile: "/h/hooks.json", commands, read, write, find: () => undefined });
    return files["/h/config.toml"];
  };
  const [start, end] = ['model = "a" # mine\n', "# Mine too.\n[features]\napps = false\n"];
  for (const saved of [(text) => text, (text) => text.replaceAll("\n", "\r\n")]) {
    assertEquals(await revert(saved(`${start}\n[hooks.state]\n\n${table(1)}`)), saved(start));
    assertEquals(await revert(saved(`${start}${table(0)}${table(1)}\n${end}`)), saved(`${start}${table(0)}${end}`));
  }
  const inline = '[hooks]\nstate = { "/h/hooks.json:pre_tool_use:1:0" = { trusted_hash = "x" } }\n';
  assertStringIncludes(await revert(inline).catch(String), "Delete them by hand");
});
