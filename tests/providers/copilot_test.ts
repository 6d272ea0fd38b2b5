import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { decode as decodePayload } from "../../providers/copilot/decode.ts";
import { copilot } from "../../providers/copilot/index.ts";
import { transcript } from "../../providers/copilot/transcript.ts";
import { wiring } from "../../providers/copilot/wiring.ts";
import { REPO, Sandbox } from "../support/sandbox.ts";

const COMMANDS = { for: (handler) => `/x/tlc hook copilot ${handler}`, isOurs: (text) => text.startsWith("/x/tlc ") };
const MACHINE = { home: "/home/me", env: () => undefined };
const CORE = "Do everything that was asked";

function send(box, sample, fields) {
  return box.hook("copilot", box.payload("copilot", sample, fields));
}

function patch(...lines) {
  return ["*** Begin Patch", ...lines, "*** End Patch", ""].join("\n");
}

Deno.test("copilot: each tool meets the floor, and the hook exits with zero", async () => {
  using box = await new Sandbox().repository({ "a.txt": "a\n", ".gitignore": ".env\n" });
  const secret = box.write(".env", "TOKEN=h8Kq2zLw4Tb\n");
  const search = { pattern: "TOKEN", output_mode: "content" };
  const cases = [
    ["Bash", { command: "git push --force" }, "deny history-rewrite"],
    ["Bash", { command: "terraform destroy" }, "ask infra-destruction"],
    ["Read", { path: secret }, "deny secret-access"],
    ["Edit", { command: "view", path: secret }, "deny secret-access"],
    ["Grep", { ...search, paths: secret }, "deny secret-access"],
    ["Grep", { ...search, paths: ["a.txt", secret] }, "deny secret-access"],
    ["Grep", { ...search, paths: ["a.txt", "it's"] }],
    ["Grep", { pattern: "TOKEN", paths: secret }],
    ["Write", { path: `${box.home}/.copilot/hooks/tlc.json`, file_text: "{}" }, "ask policy-surface-write"],
    ["Write", { path: `${box.home}/.copilot/session-state/id/plan.md`, file_text: "x" }],
    ["Edit", patch("*** Add File: b.txt", "+b", "*** Add File: .tlc/harness/config.json"), "deny policy-surface-write"],
    ["Edit", patch("*** Update File: a.txt", "@@", "-a", "+b")],
    ["db-run", { command: "git push --force" }, "deny history-rewrite"],
    ["forge-create_issue", { body: "git push --force" }],
  ];
  for (const [tool_name, tool_input, expected] of cases) {
    const { code, reply } = await send(box, "PreToolUse-shell", { tool_name, tool_input });
    const rule = /rule=([\w-]+)/.exec(reply.permissionDecisionReason)?.[1];
    assertEquals([code, rule && `${reply.permissionDecision} ${rule}`], [0, expected], JSON.stringify(tool_input));
  }
});

Deno.test("copilot: a broken payload or config does not end in the exit code that denies every call", async () => {
  using box = await new Sandbox().repository();
  box.config("{ not json");
  for (const stdin of ["", "nonsense", JSON.stringify(box.payload("copilot", "PreToolUse-shell"))]) {
    assertEquals((await box.hook("copilot", stdin, { handler: "tool-before" })).code, 0);
  }
});

Deno.test("copilot: a command's code comes from its closing line, whatever the host calls the result", () => {
  const cases = [
    ["ok\n<shellId: 0 completed with exit code 0>", 0],
    ["<shellId: 0 completed with exit code 0>\n<shellId: build completed with exit code 2>", 2],
    ["<shellId: 0 completed with exit code 0>\n<command with shellId: 1 is still running after 30 seconds>"],
    [""],
  ];
  for (const [text, code] of cases) {
    const payload = {
      tool_name: "Bash",
      tool_input: { command: "make" },
      tool_result: { result_type: "success", text_result_for_llm: text },
    };
    assertEquals(decodePayload(payload, MACHINE, { handler: "tool-after" }).event.result.exitCode, code, text);
  }
});

Deno.test("copilot: its payloads are told from every other host's by their shape", () => {
  const root = `${REPO}/tests/fixtures/payloads`;
  const inherited = { ...MACHINE, env: () => "1" };
  for (const { name: host } of [...Deno.readDirSync(root)].filter(({ isDirectory }) => isDirectory)) {
    for (const { name } of [...Deno.readDirSync(`${root}/${host}`)].filter(({ name }) => name.endsWith(".json"))) {
      const payload = JSON.parse(Deno.readTextFileSync(`${root}/${host}/${name}`));
      assertEquals(copilot.borrows(payload, inherited), host === "copilot", `${host}/${name}`);
    }
  }
});

Deno.test("copilot: a call that also reaches Claude's hook is judged and recorded once", async () => {
  using box = await new Sandbox().repository();
  const payload = box.payload("copilot", "PreToolUse-shell", { tool_input: { command: "git push --force" } });
  assertEquals((await box.hook("claude", payload)).reply.permissionDecision, "deny");
  box.write(`${box.home}/.copilot/hooks/tlc.json`, wiring.add("", COMMANDS));
  assertEquals((await box.hook("claude", payload)).stdout, "");
  assertEquals((await box.hook("copilot", payload)).reply.permissionDecision, "deny");
  assertEquals((await box.tlcJson(["why", "100"])).decisions.map(({ host }) => host), ["copilot", "copilot"]);
});

Deno.test("copilot: the opening text is paid once, whether the first two events come in turn or together", async () => {
  using box = await new Sandbox().repository();
  box.config({
    contract: { enabled: true },
    bootstrapExtra: ["start-canary"],
    intelligence: { lessons: { enabled: true } },
  });
  await box.tlc(["lessons", "add", "Zebras need two stripes"]);
  const [start, prompt] = ["SessionStart", "UserPromptSubmit"];
  for (const waves of [[[start], [prompt]], [[prompt], [start]], ...Array(10).fill([[prompt, start]])]) {
    const fields = { session_id: crypto.randomUUID(), prompt: "Give the zebras their stripes." };
    let told = "";
    for (const wave of waves) {
      for (const { reply } of await Promise.all(wave.map((event) => send(box, event, fields)))) {
        told += reply.additionalContext ?? "";
      }
    }
    const counts = [CORE, "start-canary", "Zebras need"].map((text) => told.split(text).length - 1);
    assertEquals(counts, [1, 1, 1], JSON.stringify(waves));
  }
});

Deno.test("copilot: neither our follow-up nor a subagent resets the cap or meets the gates", async () => {
  using box = await new Sandbox().repository();
  box.config({ grind: { enabled: true, maxLoops: 2, testCommand: "test ! -e a.js" } });
  await box.tlc(["trust", "--yes"]);
  const subagent = { session_id: "child", parent_agent_id: box.payload("copilot", "Stop").session_id };
  await send(box, "UserPromptSubmit");
  const sentBack = [];
  for (let round = 0; round < 3; round++) {
    await send(box, "PostToolUse-write", { tool_input: { path: box.write("a.js", `${round}\n`) } });
    await send(box, "UserPromptSubmit", subagent);
    assertEquals((await send(box, "Stop", subagent)).stdout, "");
    const { followUp } = await send(box, "Stop");
    sentBack.push(followUp !== undefined);
    if (followUp) await send(box, "UserPromptSubmit", { prompt: followUp });
  }
  assertEquals(sentBack, [true, true, false]);
});

Deno.test("copilot: a stop waits for the transcript, and says so if that never comes", async () => {
  using box = await new Sandbox().repository();
  box.config({});
  // Ahead of the clock, so that the wait is counted from the hook's own start.
  const timestamp = new Date(Date.now() + 3_600_000).toISOString();
  const stop = (name) => send(box, "Stop", { timestamp, transcript_path: `${box.home}/${name}` });
  const records = () => box.read(".tlc/harness/state/obs.jsonl");
  const usage = { model: "m", inputTokens: 123, outputTokens: 10 };
  const rows = [{ type: "session.usage_record", id: "a", data: { usage } }, { type: "hook.start", timestamp }];

  const stopped = stop("late.jsonl");
  // The stop has looked for the transcript by the time that two later hooks have answered.
  await send(box, "UserPromptSubmit", { session_id: "other" });
  await send(box, "Stop", { session_id: "other" });
  box.write(`${box.home}/late.jsonl`, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
  await stopped;
  assertStringIncludes(records(), '"input_tokens":123');
  assertFalse(records().includes("did not finish"));

  await stop("never.jsonl");
  assertStringIncludes(records(), "did not finish its transcript");
});

Deno.test("copilot: usage leaves out the cache", () => {
  const usage = { model: "m", inputTokens: 100, outputTokens: 10, cacheReadTokens: 60, cacheWriteTokens: 30 };
  assertEquals(transcript.usageIn({ type: "session.usage_record", id: "a", data: { usage } }).input, 10);
  assertEquals(transcript.usageIn({ type: "session.shutdown", id: "b", data: { usage } }), undefined);
});

Deno.test("copilot: the hooks file is ours, and goes unless someone has added to it", () => {
  const wired = wiring.add("", COMMANDS);
  assertEquals([wiring.add(wired, COMMANDS), wiring.remove(wired, COMMANDS)], [wired, ""]);
  const shared = JSON.parse(wired);
  assertEquals([shared.version, shared.hooks.PreToolUse[0].timeoutSec], [1, 30]);
  shared.hooks.Stop.push({ type: "command", bash: "theirs" });
  const rest = wiring.remove(JSON.stringify(shared), COMMANDS);
  assertStringIncludes(rest, "theirs");
  assertFalse(rest.includes("/x/tlc"));
  assert(wiring.offSwitches[0].isOn('// mine\n{"disableAllHooks": true}'));
  const moved = { ...MACHINE, env: (name) => name === "COPILOT_HOME" ? "/elsewhere" : undefined };
  assertEquals(copilot.hooksFile(moved), "/elsewhere/hooks/tlc.json");
});
