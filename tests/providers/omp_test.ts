import { assertEquals, assertStringIncludes } from "@std/assert";
import { omp } from "../../providers/omp/index.ts";
import { wiring } from "../../providers/omp/wiring.ts";
import { decoded, judged, loadPlugin } from "../support/plugin.ts";
import { Sandbox } from "../support/sandbox.ts";

/** The plugin in a stand-in for the host, whose user gives `answer` to every dialog. */
async function start(box, script, { answer, edit } = {}) {
  const { module, sent } = await loadPlugin(box, "omp", script, edit);
  const [handlers, notices, id] = [[], [], crypto.randomUUID()];
  module.default({ on: (name, handle) => handlers.push({ name, handle }), getThinkingLevel: () => "low" });
  const ctx = {
    cwd: box.project,
    hasUI: true,
    ui: { notify: (message) => notices.push(message), confirm: () => Promise.resolve(answer) },
    sessionManager: { getSessionId: () => id, getSessionFile() {}, getEntries: () => [] },
  };
  async function emit(name, event) {
    for (const { handle } of handlers.filter((handler) => handler.name === name)) {
      const result = await handle(event, ctx);
      if (result) return result;
    }
  }
  return { emit, sent, notices };
}

Deno.test("omp: each tool meets the floor, however its path is written", async () => {
  using box = await new Sandbox().repository();
  box.write(".env", "TOKEN=h8Kq2zLw4Tb\n");
  box.write(`${box.home}/notes/old/a.txt`, "mine\n");
  const [notes, outside, secret] = [`${box.home}/notes`, "deny outside-project-destruction", "deny secret-access"];
  const reads = [".env:1-5,8:raw", `@${box.path(".env")}`, `file://${box.path("%2Eenv")}`, "README.md; .env"];
  for (
    const [tool, input, expected] of [
      ["bash", { command: "rm -rf old", cwd: "~/notes" }, outside],
      ["bash", { command: "rm -rf old", cwd: "/" }],
      ["bash", { command: 'rm -rf "$DIR"', env: { DIR: notes } }, outside],
      ["eval", { language: "py", code: `import shutil\nshutil.rmtree('${notes}')` }, outside],
      ["eval", { language: "js", code: `require('fs').rmSync('${notes}', { recursive: true })` }, outside],
      ["eval", { language: "py", code: "!git push --force" }, "deny history-rewrite"],
      ["hub", { op: "start", application: "git", args: ["push", "--force"] }, "deny history-rewrite"],
      ...reads.map((path) => ["read", { path }, secret]),
      ["read", { path: "skill://tlc-contract" }],
      ["grep", { pattern: "TOKEN", path: "src; .env" }, secret],
      ["grep", { pattern: "TOKEN", path: ".env*" }, secret],
      ["grep", { pattern: "TOKEN", path: "src; tests" }],
      ["write", { path: "[.tlc/harness/config.json#AB12]", content: "{}" }, "deny policy-surface-write"],
      ["write", { path: ".omp/extensions/tlc.ts", content: "" }, "deny policy-surface-write"],
      ["edit", { input: "a format of the future" }, "deny unjudged-call"],
    ]
  ) assertEquals(await judged(box, "omp", tool, input), expected, JSON.stringify(input));
  const destroy = (can_ask) => judged(box, "omp", "bash", { command: "terraform destroy" }, { can_ask });
  assertEquals([await destroy(true), await destroy(false)], ["ask infra-destruction", "deny infra-destruction"]);
});

Deno.test("omp: every edit format gives its files and added text", () => {
  using box = new Sandbox();
  const changes = (tool_input) =>
    decoded(box, "omp", "tool-before-edit", { tool_input }).call.action.changes
      .map(({ kind, path, after, text }) => `${kind} ${path} ${after ?? text ?? ""}`.trim());
  assertEquals(changes({ input: "[a#5BF9]\nPUT 1.=1:\n+[x]\nMV 'b c'\n[d#0000]\nREM" }), [
    "edit a [x]",
    "replace b c",
    "edit d",
    "delete d",
  ]);
  for (
    const input of [
      { input: "*** Begin Patch\n[a#5BF9]\nPUT >$:\n+new\n*** End Patch" },
      { input: "*** Begin Patch\n*** Update File: a\n@@\n-old\n+new\n*** End Patch" },
      { input: '<SM:EDIT path="a">\n<SM:FIND>\nold\n</SM:FIND>\n<SM:PUT>\nnew\n</SM:PUT>' },
      { path: "a", old_string: "old", new_string: "new" },
      { path: "a", edits: [{ op: "update", diff: "@@\n-old\n+new" }] },
    ]
  ) assertEquals(changes(input), ["edit a new"]);
});

Deno.test("omp: no exit code is zero only for a command that ran to its end", () => {
  using box = new Sandbox();
  const codeOf = (sample, details) => decoded(box, "omp", `${sample}-shell`, { details }).result.exitCode;
  assertEquals([codeOf("tool-after", {}), codeOf("tool-failure", { exitCode: 2 })], [0, 2]);
  assertEquals(codeOf("tool-failure", {}), undefined);
  assertEquals(codeOf("tool-after", { timedOut: true }), undefined);
  assertEquals(codeOf("tool-after", { async: { state: "running" } }), undefined);
});

Deno.test("omp: its own variables move the plugin, and the setting that disables it is seen", () => {
  const dirWith = (env) => omp.configDir({ home: "/h", env: (name) => env[name] });
  assertEquals([{}, { PI_CODING_AGENT_DIR: "/a" }, { PI_CONFIG_DIR: ".pi" }, { OMP_PROFILE: "work" }].map(dirWith), [
    "/h/.omp/agent",
    "/a",
    "/h/.pi/agent",
    "/h/.omp/profiles/work/agent",
  ]);
  const lists = ["- extension-module:tlc", "# - extension-module:tlc", "- extension-module:tlc-extra"];
  assertEquals(lists.map((list) => wiring.offSwitches[0].isOn(`disabledExtensions:\n${list}\n`)), [true, false, false]);
});

Deno.test("omp: an ask, or a call that tlc failed to judge, runs only on the user's yes", async () => {
  using box = new Sandbox();
  for (const script of [`echo '{"verdict":"ask","reason":"Sure?"}'`, "exit 3"]) {
    for (const answer of [true, false, undefined]) {
      const { emit } = await start(box, script, { answer });
      assertEquals((await emit("tool_call", { toolName: "bash", input: {} }))?.block, answer ? undefined : true);
    }
  }
});

Deno.test("omp: a stop hook that never answers is reported as no check", async () => {
  using box = new Sandbox();
  const edit = (text) => text.replace('"seconds":600', '"seconds":0.5').replace("SECONDS = 25", "SECONDS = 0.2");
  const { emit, notices } = await start(box, "sleep 60", { edit });
  assertEquals(await emit("session_stop", {}), undefined);
  assertStringIncludes(notices[0], "this turn was not checked");
});
