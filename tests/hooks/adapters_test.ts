import { assert, assertEquals, assertMatch } from "@std/assert";
import { PROVIDERS } from "../../providers/registry.ts";
import { REPO, Sandbox } from "../support/sandbox.ts";

async function decisions(box) {
  return (await box.tlcJson(["why", "100"])).decisions.map(({ verdict, rule, host }) => `${host} ${verdict} ${rule}`);
}

for (const { name: host, subscriptions, encode } of PROVIDERS) {
  Deno.test(`${host}: every sample payload gets no objection and raises no fault`, async () => {
    using box = await new Sandbox().repository();
    // A change of settings is judged by what they now hold.
    const wired = { hooks: { PreToolUse: [{ hooks: [{ command: "tlc hook claude tool-before" }] }] } };
    box.write(`${box.home}/.claude/settings.json`, wired);
    const samples = [...Deno.readDirSync(`${REPO}/tests/fixtures/payloads/${host}`)].filter(({ name }) =>
      name.endsWith(".json")
    );
    await Promise.all(samples.map(async ({ name }) => {
      // Samples come from several sessions, whose edits would collide.
      const payload = box.payload(host, name.slice(0, -5));
      if ("session_id" in payload) payload.session_id = "one";
      const handler = subscriptions.find(({ event }) => event === payload.hook_event_name)?.handler ?? "tool-after";
      const { code, stdout, stderr } = await box.hook(host, payload, { handler });
      assertEquals([name, code, stdout, stderr], [name, 0, encode({}, handler), ""]);
      assertMatch(stdout, /^(\{\})?$/);
    }));
    assertEquals(await box.git("status", "--porcelain", "--ignored"), "");
    assertMatch((await box.tlc(["why"])).stdout, /^tlc has made no decisions in/);
  });
}

Deno.test("claude: a deny has the exact shape that the host honours, and keeps the way round it from the model", async () => {
  using box = await new Sandbox().repository();
  const { reply, reason } = await box.shell("git push --force");
  assertEquals(Object.keys(reply), ["hookSpecificOutput", "systemMessage"]);
  assertEquals(reply.hookSpecificOutput, {
    hookEventName: "PreToolUse",
    permissionDecision: "deny",
    permissionDecisionReason: reason,
  });
  assertMatch(reason, /^tlc rule=history-rewrite: `git push --force` .* --force-with-lease/);
  assert(!reason.includes("tlc allow"));
});

Deno.test("an ask that would reach nobody becomes a deny", async () => {
  using box = await new Sandbox().repository();
  const verdict = async (options) => (await box.shell("terraform destroy", options)).verdict;
  assertEquals(await verdict(), "ask");
  for (const mode of ["bypassPermissions", "dontAsk", "someFutureMode"]) {
    assertEquals(await verdict({ fields: { permission_mode: mode } }), "deny");
  }
  assertEquals(await verdict({ env: { CLAUDE_CODE_SESSION_ATTENDED: "0" } }), "deny");
  const write = box.payload("cursor", "preToolUse-write", {
    tool_input: { file_path: box.path(".cursor/hooks.json"), content: "{}" },
  });
  assertEquals((await box.hook("cursor", write)).verdict, "deny");
  box.config({ floor: { onAsk: "deny" } });
  // A session keeps the policy that it started with.
  assertEquals(await verdict({ host: "cursor", fields: { conversation_id: "next", session_id: "next" } }), "deny");
});

Deno.test("the hosts' own file tools meet the same rules", async () => {
  using box = await new Sandbox().repository({ "a.txt": "a\n", ".gitignore": ".env\n" });
  box.write(".env", "TOKEN=h8Kq2zLw4Tb\n");
  box.write("notes.txt", "mine\n");
  const bashrc = box.write(`${box.home}/.bashrc`, "# mine\n");
  const memory = box.write(`${box.home}/.claude/projects/app/memory/MEMORY.md`, "old\n");
  const cases = [
    ["claude", "Read", { file_path: box.path(".env") }, "deny secret-access"],
    ["claude", "Grep", { pattern: "TOKEN", path: box.path(".env"), output_mode: "content" }, "deny secret-access"],
    ["claude", "Grep", { pattern: "TOKEN", glob: ".env*", output_mode: "content" }, "deny secret-access"],
    ["claude", "Grep", { pattern: "TOKEN", output_mode: "content" }],
    ["claude", "Grep", { pattern: "TOKEN", path: box.path(".env") }],
    ["claude", "Write", { file_path: bashrc, content: "x" }, "deny outside-project-destruction"],
    ["claude", "Write", { file_path: memory, content: "x" }],
    ["claude", "Write", { file_path: box.path("notes.txt"), content: "rewritten" }],
    [
      "claude",
      "Edit",
      { file_path: box.path(".tlc/harness/config.json"), old_string: "a", new_string: "b" },
      "deny policy-surface-write",
    ],
    [
      "claude",
      "Edit",
      { file_path: `${box.home}/.claude/settings.json`, old_string: "a", new_string: "b" },
      "ask policy-surface-write",
    ],
    ["claude", "Edit", { file_path: box.path(".claude/commands/a.md"), old_string: "a", new_string: "b" }],
    ["claude", "WebFetch", { url: "http://169.254.169.254/latest/" }, "deny secret-access"],
    [
      "claude",
      "PowerShell",
      { command: "Remove-Item -Recurse $env:USERPROFILE\\Documents" },
      "deny outside-project-destruction",
    ],
    ["claude", "Monitor", { command: "git push -f" }, "deny history-rewrite"],
    ["cursor", "Read", { file_path: box.path(".env") }, "deny secret-access"],
    ["cursor", "Delete", { file_path: box.path("notes.txt") }, "deny work-loss"],
    ["cursor", "Delete", { file_path: box.path("a.txt") }],
  ];
  await Promise.all(cases.map(async ([host, tool_name, tool_input, expected]) => {
    const payload = box.payload(host, host === "claude" ? "PreToolUse-read" : "preToolUse-read", {
      tool_name,
      tool_input,
    });
    const { verdict, rule } = await box.hook(host, payload);
    assertEquals(verdict && `${verdict} ${rule}`, expected, JSON.stringify([tool_name, tool_input]));
  }));
});

Deno.test("cursor: one shell call, seen three times, is judged and recorded once", async () => {
  using box = await new Sandbox().repository();
  const command = "git push --force";
  const generic = box.payload("cursor", "preToolUse-shell", { tool_input: { command, cwd: "" } });
  box.write(`${box.home}/.cursor/hooks.json`, {
    version: 1,
    hooks: Object.fromEntries(
      ["preToolUse", "beforeShellExecution", "beforeMCPExecution", "beforeReadFile"].map((
        event,
      ) => [event, [{ command: "/x/runtime/tlc hook cursor tool-before" }]]),
    ),
  });
  assertEquals((await box.hook("claude", generic)).stdout, "{}");
  assertEquals((await box.hook("cursor", generic)).stdout, "{}");
  const { reply } = await box.shell(command, { host: "cursor" });
  assertEquals(reply, { permission: "deny", user_message: reply.agent_message, agent_message: reply.agent_message });
  assertEquals(await decisions(box), ["cursor deny history-rewrite"]);
});

Deno.test("cursor: where only Claude Code is wired, those hooks guard it", async () => {
  using box = await new Sandbox().repository();
  const payload = box.payload("cursor", "preToolUse-shell", { tool_input: { command: "terraform destroy" } });
  assertEquals((await box.hook("claude", payload)).reply.permission, "deny");
  assertEquals(await decisions(box), ["cursor deny infra-destruction"]);
});

Deno.test("cursor: a Windows payload with two byte-order marks is read", async () => {
  using box = new Sandbox();
  const send = (fields) =>
    box.hook("cursor", `\uFEFF\uFEFF${JSON.stringify(box.payload("cursor", "preToolUse-windows", fields))}`, {
      handler: "tool-before",
    });
  assertEquals((await send({})).stdout, "{}");
  assertEquals((await send({ tool_input: { file_path: "C:\\work\\app\\.env" } })).rule, "secret-access");
  const shell = async (command) =>
    (await send({ hook_event_name: "beforeShellExecution", tool_name: undefined, command })).rule;
  assertEquals(await shell("Remove-Item -Recurse -Force C:\\work\\other"), "outside-project-destruction");
  assertEquals(await shell("Remove-Item -Recurse -Force C:\\work\\app\\dist"), undefined);
});
