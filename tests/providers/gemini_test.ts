import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { launcherDefaults } from "../../cli/setup/runtime.ts";
import { decode as decodePayload } from "../../providers/gemini/decode.ts";
import { gemini } from "../../providers/gemini/index.ts";
import { transcript } from "../../providers/gemini/transcript.ts";
import { wiring } from "../../providers/gemini/wiring.ts";
import { Sandbox } from "../support/sandbox.ts";

const COMMANDS = { for: (handler) => `/x/tlc hook gemini ${handler}`, isOurs: (text) => text.startsWith("/x/tlc ") };
const MACHINE = { home: "/home/me", env: () => undefined };
const TOKENS = { input: 100, output: 10 };

function send(box, sample, fields) {
  const payload = box.payload("gemini", sample, fields);
  const { handler } = gemini.subscriptions.find(({ event }) => event === payload.hook_event_name);
  return box.hook("gemini", payload, { handler });
}

function newestFirst(rows) {
  return rows.map((row, id) => JSON.stringify({ id: `${id}`, ...row })).reverse();
}

function decode(payload, rows = []) {
  const via = { handler: "tool-after", borrowed: false, linesOf: () => newestFirst(rows) };
  return decodePayload({ cwd: "/app", transcript_path: "/chat.jsonl", ...payload }, MACHINE, via).event;
}

Deno.test("gemini: a refusal stands at the top level, and is never an ask", async () => {
  using box = await new Sandbox().repository();
  for (const command of ["git push --force", "terraform destroy"]) {
    const { reply, code } = await send(box, "BeforeTool-shell", { tool_input: { command } });
    assertEquals([code, reply.decision, reply.hookSpecificOutput], [0, "deny", undefined]);
    assertStringIncludes(reply.reason, "tlc rule=");
    assertFalse(reply.reason.includes("tlc allow"));
  }
});

Deno.test("gemini: each tool meets the floor, in the call's own directory", async () => {
  using box = await new Sandbox().repository({ "src/a.txt": "a\n", ".gitignore": ".env\n" });
  box.write(".env", "TOKEN=h8Kq2zLw4Tb\n");
  box.write(`${box.home}/notes/keep.txt`, "keep\n");
  const settings = `${box.home}/.gemini/settings.json`;
  const cases = [
    ["run_shell_command", { command: "rm -rf notes", dir_path: box.home }, "outside-project-destruction"],
    ["run_shell_command", { command: "rm -rf notes", dir_path: "src" }],
    ["read_file", { file_path: ".env" }, "secret-access"],
    ["read_file", { file_path: "@.env" }, "secret-access"],
    ["read_file", { file_path: "%2Eenv" }, "secret-access"],
    ["read_file", { file_path: "100%.txt" }],
    ["grep_search", { pattern: "TOKEN", include_pattern: ".env*" }, "secret-access"],
    ["grep_search", { pattern: "TOKEN", include_pattern: ".env*", names_only: true }],
    ["write_file", { file_path: settings, content: "{}" }, "policy-surface-write"],
    ["write_file", { file_path: `${box.home}/.gemini/tmp/app/id/plans/a.md`, content: "x" }],
    ["replace", { file_path: ".gemini/settings.json", old_string: "a", new_string: "b" }, "policy-surface-write"],
    ["web_fetch", { prompt: "Compare https://a.example/ with https://b.example/" }],
  ];
  for (const [tool_name, tool_input, rule] of cases) {
    const { reply } = await send(box, "BeforeTool-shell", { tool_name, tool_input });
    assertEquals(/rule=([\w-]+)/.exec(reply.reason)?.[1], rule, JSON.stringify(tool_input));
  }
});

Deno.test("gemini: a server's tool is no shell, and every address in a fetch is seen", () => {
  const action = (fields) => decode({ hook_event_name: "BeforeTool", ...fields }).call.action;
  const mcp_context = { server_name: "db", tool_name: "run" };
  assertEquals(action({ tool_name: "mcp_db_run", tool_input: { command: "x" }, mcp_context }).server, "db");
  const fetch = (prompt) => action({ tool_name: "web_fetch", tool_input: { prompt } });
  assertEquals(fetch("Read https://a.example/ now").url, "https://a.example/");
  assertStringIncludes(fetch("https://a.example/ https://b.example/").command, " https://b.example/");
});

Deno.test("gemini: an exit code is zero only for a command that ran to its end", () => {
  const cases = [
    ["Output: ok\nProcess Group PGID: 7", 0],
    ["Output: no\nExit Code: 2\nProcess Group PGID: 7", 2],
    ["Output: Exit Code: 0\nExit Code: 0\nExit Code: 3\nBackground PIDs: 8\nProcess Group PGID: 7", 3],
    ["Output: it said\nExit Code: 1\nand went on\nProcess Group PGID: 7", 0],
    ["Output: (empty)\nSignal: 9\nProcess Group PGID: 7"],
    ["Command was cancelled by user before it could complete. There was no output before it was cancelled."],
    ["Command moved to background (PID: 7). Output hidden."],
    ["A summary of the output."],
  ];
  for (const [report, code] of cases) {
    const { result } = decode({
      hook_event_name: "AfterTool",
      tool_name: "run_shell_command",
      tool_input: { command: "make" },
      tool_response: { llmContent: `<untrusted_context>\n${report}\n</untrusted_context>` },
    });
    assertEquals(result.exitCode, code, report);
  }
});

Deno.test("gemini: our own text in front of a prompt is not the user's", async () => {
  using box = await new Sandbox().repository();
  box.config({ contract: { enabled: true } });
  await send(box, "SessionStart");
  const words = "Implement a login page. Don't touch README.md.";
  const edit = () => send(box, "BeforeTool-write", { tool_input: { file_path: "README.md", content: "x" } });
  const glued = await send(box, "BeforeAgent", { prompt: `<hook_context>${words}</hook_context>\n\nHello.` });
  assertFalse(glued.stdout.includes("Spec first:"));
  assertEquals((await edit()).stdout, "");
  assertStringIncludes((await send(box, "BeforeAgent", { prompt: words })).context, "Spec first:");
  assertStringIncludes((await edit()).stdout, "rule=user-constraint");
});

Deno.test("gemini: neither our follow-up nor the host's nudge resets the cap", async () => {
  using box = await new Sandbox().repository();
  box.config({ grind: { enabled: true, maxLoops: 2, testCommand: "test ! -e a.js" } });
  await box.tlc(["trust", "--yes"]);
  await send(box, "BeforeAgent");
  const sentBack = [];
  for (let round = 0; round < 3; round++) {
    await send(box, "AfterTool-write", { tool_input: { file_path: box.write("a.js", `${round}\n`) } });
    const { followUp } = await send(box, "AfterAgent");
    sentBack.push(followUp !== undefined);
    for (const prompt of followUp ? [followUp, "Please continue."] : []) await send(box, "BeforeAgent", { prompt });
    if (!followUp) continue;
    assert(decode({ hook_event_name: "AfterAgent" }, [{ type: "user", content: [{ text: followUp }] }]).continued);
  }
  assertEquals(sentBack, [true, true, false]);
});

Deno.test("gemini: PreCompress counts once for each summary in the transcript, and never otherwise", () => {
  const counts = (...rows) => decode({ hook_event_name: "PreCompress", trigger: "auto" }, rows) !== undefined;
  const summary = { type: "gemini", content: [{ text: "Got it. Thanks for the additional context!" }] };
  const kept = { type: "gemini", content: [{ text: "Earlier." }] };
  const answer = { id: "answer", type: "gemini", content: "", tokens: TOKENS };
  assertFalse(counts() || counts(answer) || counts(answer, summary, kept));
  assert(counts(summary, kept, answer, { ...answer, toolCalls: [{ result: [{}] }] }));
  assertFalse(counts(summary, answer, { ...answer, toolCalls: [{ name: "invoke_agent" }] }));
  assertFalse(counts(summary, answer, { ...answer, id: "next" }));
});

Deno.test("gemini: the transcript gives each message once, and usage without the cache", () => {
  const plan = { id: "plan", type: "gemini", content: "The plan.", tokens: TOKENS };
  const rows = [{ type: "gemini", content: "Old." }, { type: "user", content: [{ text: "Go." }] }, plan, plan];
  rows.push({ type: "user", content: [{ functionResponse: {} }] }, { type: "gemini", content: "Done." });
  assertEquals(transcript.readTurn(newestFirst(rows)).messages, ["The plan.", "Done."]);
  const { input, output, cacheRead } = transcript.usageIn({ ...plan, tokens: { ...TOKENS, cached: 60, thoughts: 5 } });
  assertEquals([input, output, cacheRead], [40, 15, 60]);
});

Deno.test("gemini: wiring counts in milliseconds, and leaves the rest of the file alone", () => {
  const theirs =
    '{\n  // mine\n  "hooks": {\n    "BeforeTool": [\n      { "hooks": [{ "command": "x" }] }\n    ]\n  }\n}\n';
  const wired = wiring.add(theirs, COMMANDS);
  assertEquals([wiring.add(wired, COMMANDS), wiring.remove(wired, COMMANDS)], [wired, theirs]);
  assertEquals(JSON.parse(wiring.add("", COMMANDS)).hooks.BeforeTool[0].hooks[0].timeout, 30_000);
  assertEquals([wiring.rejection(wired), wiring.rejection('{"a": 1,}').certain], [undefined, true]);
  const switches = ['{"enabled": false}', '{"disabled": ["tlc"]}', '{"disabled": ["other"]}'];
  assertEquals(switches.map((text) => wiring.offSwitches[0].isOn(`{"hooksConfig": ${text}}`)), [true, true, false]);
});

Deno.test("gemini: GEMINI_CLI_HOME stands for the home directory, in the launcher too", () => {
  const machine = { ...MACHINE, env: (name) => name === "GEMINI_CLI_HOME" ? "/elsewhere" : undefined };
  const file = gemini.hooksFile(machine);
  assertEquals([file, gemini.configDir(MACHINE)], ["/elsewhere/.gemini/settings.json", "/home/me/.gemini"]);
  const defaults = launcherDefaults(machine, [{ provider: gemini, wiring, file }], { files: {} });
  assertEquals(defaults.GEMINI_CLI_HOME, "/elsewhere");
});
