import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { opencode } from "../../providers/opencode/index.ts";
import { decoded, judged, loadPlugin } from "../support/plugin.ts";
import { Sandbox } from "../support/sandbox.ts";

const SENDS_BACK = `[ "$1" != stop ] || echo '{"followUp":"Fix it."}'`;

/** The plugin in a stand-in for the host, where "child" is a subagent of "main". */
async function start(box, script, edit) {
  const { module, sent, launcher } = await loadPlugin(box, "opencode", script, edit);
  const [toasts, followUp] = [[], Promise.withResolvers()];
  const client = {
    tui: { showToast: ({ body }) => toasts.push(body.message) },
    session: {
      get: ({ path: { id } }) => Promise.resolve({ data: { id, parentID: id === "child" ? "main" : undefined } }),
      promptAsync: ({ body }) => Promise.resolve(followUp.resolve(body)),
    },
  };
  const hooks = await module.tlc({ client, directory: box.project });
  const emit = (type, sessionID, more) => hooks.event({ event: { type, properties: { sessionID, ...more } } });
  return {
    ...{ hooks, emit, sent, toasts, launcher, followUp: followUp.promise },
    prompt: (sessionID, text, agent = "plan") =>
      hooks["chat.message"]({ sessionID }, { message: { id: "m", agent }, parts: [{ id: "p", type: "text", text }] }),
    call: (tool, sessionID = "main", callID = "c") =>
      hooks["tool.execute.before"]({ tool, sessionID, callID }, { args: {} }),
    finish(sessionID, info = { finish: "stop" }) {
      emit("message.updated", sessionID, { info: { id: crypto.randomUUID(), role: "assistant", ...info } });
      emit("session.idle", sessionID);
    },
  };
}

Deno.test("opencode: each tool meets the floor, and an ask is a deny", async () => {
  using box = await new Sandbox().repository();
  box.write(".env", "TOKEN=h8Kq2zLw4Tb\n");
  box.write(`${box.home}/notes/old/a.txt`, "mine\n");
  const policy = ".tlc/harness/config.json";
  for (
    const [tool, input, expected] of [
      ["bash", { command: "terraform destroy" }, "deny infra-destruction"],
      ["bash", { command: "rm -rf old" }],
      ["bash", { command: "rm -rf old", workdir: `${box.home}/notes` }, "deny outside-project-destruction"],
      ["grep", { pattern: "TOKEN", include: ".env*" }, "deny secret-access"],
      ["edit", { filePath: policy, oldString: "a", newString: "b" }, "deny policy-surface-write"],
      ["apply_patch", { patchText: `*** Begin Patch\n*** Add File: ${policy}\n+{}` }, "deny policy-surface-write"],
      ["write", { filePath: `${box.home}/.config/opencode/plugins/tlc.js`, content: "" }, "deny policy-surface-write"],
      ["write", { renamed: "a.txt" }, "deny unjudged-call"],
    ]
  ) assertEquals(await judged(box, "opencode", tool, input), expected, JSON.stringify(input));
});

Deno.test("opencode: exit codes and MCP tools are read", () => {
  using box = new Sandbox();
  const codeOf = (exit) => decoded(box, "opencode", "tool-after-shell", { details: { exit } }).result.exitCode;
  assertEquals([0, 1, null].map(codeOf), [0, 1, undefined]);
  const fields = { tool_name: "my_db_run_query", tool_input: { sql: "x" }, mcp_servers: ["my", "my.db"] };
  assertEquals(decoded(box, "opencode", "tool-before-shell", fields).call.action, {
    kind: "mcp",
    server: "my.db",
    tool: "run_query",
    input: { sql: "x" },
  });
});

Deno.test("opencode: its own variables move the plugin", () => {
  const fileWith = (env) => opencode.hooksFile({ home: "/h", env: (name) => env[name] });
  assertEquals([{}, { XDG_CONFIG_HOME: "/x" }, { XDG_CONFIG_HOME: "/x", OPENCODE_CONFIG_DIR: "/o" }].map(fileWith), [
    "/h/.config/opencode/plugins/tlc.js",
    "/x/opencode/plugins/tlc.js",
    "/o/plugins/tlc.js",
  ]);
});

for (const [fault, script] of Object.entries({ missing: "", crashed: "exit 3", garbled: "echo {", hung: "sleep 60" })) {
  Deno.test(`opencode: with tlc ${fault}, a call is held back, the user is told, and the chat goes on`, async () => {
    using box = new Sandbox();
    const shorten = (text) => fault === "hung" ? text.replace(/"seconds":\d+/g, '"seconds":0.2') : text;
    const { call, prompt, toasts, launcher } = await start(box, script, shorten);
    if (fault === "missing") Deno.removeSync(launcher);
    await prompt("main", "Hello.");
    await assertRejects(() => call("bash"), Error, "rule=unjudged-call");
    assertStringIncludes(toasts.at(-1), "tool calls are held back");
    await call("question");
  });
}

Deno.test("opencode: a follow-up keeps the user's agent, and is not the user's prompt", async () => {
  using box = new Sandbox();
  const { hooks, prompt, finish, followUp, sent } = await start(box, SENDS_BACK);
  await prompt("main", "Plan it.");
  finish("main");
  const { agent, parts: [{ text }] } = await followUp;
  assertEquals([agent, text], ["plan", "Fix it."]);
  await prompt("main", text);
  assertEquals(sent("prompt-submit").map(({ automatic }) => automatic), [false, true]);
  await hooks.dispose();
});

Deno.test("opencode: a subagent works in its parent's session, and its going idle is no stop", async () => {
  using box = new Sandbox();
  const { hooks, prompt, call, finish, sent } = await start(box, "");
  await prompt("child", "Look.", "explore");
  await call("read", "child");
  finish("child");
  await hooks.dispose();
  const [{ session_id, agent_type }] = sent("tool-before");
  assertEquals([session_id, agent_type], ["main", "explore"]);
  assertEquals(["prompt-submit", "stop", "subagent-stop"].map((handler) => sent(handler).length), [0, 0, 1]);
});

Deno.test("opencode: a tool's error is reported once, and an interrupted turn stops once, incomplete", async () => {
  using box = new Sandbox();
  const { hooks, prompt, call, emit, finish, sent } = await start(box, "");
  await prompt("main", "Go.");
  await call("read", "main", "ran");
  for (const callID of ["ran", "ran", "refused"]) {
    const part = { type: "tool", tool: "read", callID, state: { status: "error", input: {}, error: callID } };
    emit("message.part.updated", "main", { part });
  }
  finish("main", {});
  emit("session.idle", "main");
  await hooks.dispose();
  assertEquals(sent("tool-failure").map(({ output }) => output), ["ran"]);
  assertEquals(sent("stop").map(({ completed }) => completed), [false]);
});

Deno.test("opencode: its shell on Windows is PowerShell, unless SHELL names Bash", async () => {
  const { decode } = await import("../../providers/opencode/decode.ts");
  const dialect = (cwd, shell) => {
    const payload = { hook_event_name: "tool-before", cwd, tool_name: "bash", tool_input: { command: "ls" } };
    return decode(payload, { home: "/", env: () => shell }, { handler: "tool-before" }).event.call.action.dialect;
  };
  assertEquals([dialect("C:\\app"), dialect("C:\\app", "C:\\Git\\bin\\bash.exe"), dialect("/app")], [
    "powershell",
    "bash",
    "bash",
  ]);
});
