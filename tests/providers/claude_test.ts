import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { noteUninstall } from "../../platform/session/uninstall-stamp.ts";
import { decode } from "../../providers/claude/decode.ts";
import { wiring } from "../../providers/claude/wiring.ts";
import { Sandbox } from "../support/sandbox.ts";

const WIRED = { hooks: { PreToolUse: [{ hooks: [{ type: "command", command: "tlc hook claude tool-before" }] }] } };

function call(box, tool_name, tool_input, fields = {}) {
  return box.hook("claude", box.payload("claude", "PreToolUse-bash", { tool_name, tool_input, ...fields }));
}

function tell(box, hook_event_name, fields) {
  return box.hook("claude", box.payload("claude", "UserPromptSubmit", { hook_event_name, ...fields }));
}

Deno.test("claude: a skill's command is refused under its own event's name, and is never asked about", async () => {
  using box = await new Sandbox().repository({ "a.js": "1\n" });
  box.write("a.js", "2\n");
  const { reply } = await call(box, "Bash", { command: "git reset --hard" }, {
    hook_event_name: "PreSkillShellCommand",
  });
  const { hookEventName, permissionDecision } = reply.hookSpecificOutput;
  assertEquals([hookEventName, permissionDecision], ["PreSkillShellCommand", "deny"]);
});

Deno.test("claude: a secret file is not published, alone or among others", async () => {
  using box = await new Sandbox().repository({ "page.html": "<p>\n" });
  const [secret, page] = [box.write(".env", "TOKEN=canary\n"), box.path("page.html")];
  const replies = await Promise.all([
    call(box, "Artifact", { file_path: secret }),
    call(box, "Artifact", { action: "upload_asset", file_paths: [page, secret] }),
    call(box, "Projects", { method: "project_write", local_path: secret }),
    call(box, "Artifact", { file_path: page }),
  ]);
  assertEquals(replies.map(({ rule }) => rule), ["secret-access", "secret-access", "secret-access", undefined]);
});

Deno.test("claude: leaving a worktree is asked about only where it discards edits or commits", async () => {
  using box = await new Sandbox().repository({ "src/a.js": "1\n", "b.js": "1\n" });
  const tree = box.path(".claude/worktrees/job");
  await box.git("worktree", "add", "-b", "worktree-job", tree);
  const leave = async (input) => (await call(box, "ExitWorktree", input, { cwd: `${tree}/src` })).rule;
  const discard = { action: "remove", discard_changes: true };
  assertEquals(await leave(discard), undefined);
  box.write(`${tree}/b.js`, "2\n");
  assertEquals([await leave({ action: "keep" }), await leave(discard)], [undefined, "work-loss"]);
  await box.git("-C", tree, "commit", "-am", "Only here");
  assertEquals(await leave(discard), "work-loss");
});

function decoded(box, name, fields) {
  const via = { handler: "stop", linesOf: () => [] };
  return decode(box.payload("claude", name, fields), { home: box.home, env: () => undefined }, via).event;
}

Deno.test("claude: a stop waits for a workflow, and not for a shell", () => {
  using box = new Sandbox();
  const waits = (type) => decoded(box, "Stop", { background_tasks: [{ type, status: "running" }] }).waiting;
  assertEquals(["workflow", "shell"].map(waits), [true, false]);
});

Deno.test("claude: a monitor that has started has not passed", () => {
  using box = new Sandbox();
  const { result } = decoded(box, "PostToolUse-bash", { tool_name: "Monitor", tool_input: { command: "npm test" } });
  assertEquals(result.exitCode, undefined);
});

Deno.test("claude: a folder that the user adds is part of the project, in that session alone", async () => {
  using box = await new Sandbox().repository();
  box.write(`${box.home}/library/dist/out.js`, "1\n");
  const remove = async (session_id) =>
    (await box.shell(`rm -rf ${box.home}/library/dist`, { fields: { session_id } })).rule;
  await tell(box, "DirectoryAdded", { session_id: "one", directory: `${box.home}/library` });
  assertEquals([await remove("one"), await remove("two")], [undefined, "outside-project-destruction"]);
});

Deno.test("claude: a change of settings is refused only if it stops our hooks, and the next prompt says so", async () => {
  using box = await new Sandbox().repository();
  const change = async (users, local = {}) => {
    box.write(`${box.home}/.claude/settings.json`, users);
    box.write(".claude/settings.local.json", local);
    return (await tell(box, "ConfigChange", { source: "user_settings" })).reply.decision;
  };
  assertEquals(await change({ ...WIRED, model: "opus" }), undefined);
  assertEquals(await change(`\uFEFF${JSON.stringify(WIRED, null, 2).replaceAll("\n", "\r\n")}`), undefined);
  assertEquals(await change(WIRED, { disableAllHooks: true }), "block");
  assertStringIncludes((await tell(box, "UserPromptSubmit")).notice, 'settings.local.json now sets "disableAllHooks"');
  assertEquals([await change({}), await change("{ broken")], ["block", "block"]);
});

Deno.test("claude: an uninstall may take our entries from a running session", async () => {
  using box = await new Sandbox().repository();
  box.write(`${box.tlcHome}/runtime/tlc`, "");
  assert((await tell(box, "ConfigChange", { source: "user_settings" })).reply.decision);
  noteUninstall(box);
  assertEquals((await tell(box, "ConfigChange", { source: "user_settings" })).stdout, "");
});

Deno.test("claude: wiring from before these events gains them, and uninstall takes them all out", () => {
  const commands = { for: (handler) => `tlc hook claude ${handler}`, isOurs: (command) => command.startsWith("tlc ") };
  const whole = JSON.parse(wiring.add("", commands));
  const { PreSkillShellCommand: skill, ConfigChange: _config, DirectoryAdded: _added, ...hooks } = whole.hooks;
  const updated = wiring.add(JSON.stringify({ model: "opus", hooks }), commands);
  assertEquals(JSON.parse(updated), { model: "opus", ...whole });
  assertEquals(skill[0].hooks[0].onFailure, "block");
  assertEquals(JSON.parse(wiring.remove(updated, commands)), { model: "opus" });
});
