import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { parseObject } from "../../../core/lib/json.ts";
import { DONE } from "../rig/conformance.ts";
import { HostSandbox } from "../rig/session.ts";
import { call, omp } from "./host.ts";

const { shell, read, write } = omp.calls;
const LOCKED = { floor: { custom: { locked: { verdict: "deny", paths: ["locked.txt"] } } } };
let shared;
const sandbox = () => shared ??= HostSandbox.create(omp);

/** One turn in RPC mode, where dialogs reach a client. It gives `answers` in order. */
async function runWithDialogs(setting) {
  const { box, prompt, answers } = setting;
  const child = box.spawn(["timeout", "-k", "5", "120", ...omp.launch({ ...setting, flags: ["--mode", "rpc"] }).argv]);
  const stderr = new Response(child.stderr).text();
  const writer = child.stdin.getWriter();
  const send = (message) => writer.write(new TextEncoder().encode(`${JSON.stringify(message)}\n`));
  await send({ type: "prompt", message: prompt });
  let rest = "";
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    const lines = (rest + text).split("\n");
    rest = lines.pop();
    for (const { type, method, id } of lines.flatMap((line) => parseObject(line) ?? [])) {
      if (method === "confirm") await send({ type: "extension_ui_response", id, confirmed: answers.shift() });
      if (type === "agent_end") await writer.close();
    }
  }
  return { code: (await child.status).code, stdout: "", stderr: await stderr };
}

Deno.test("omp: a gate that outlasts a handler's 30 seconds still sends the agent back", async () => {
  const box = await sandbox();
  const testCommand = "test ! -e a.js || test -e fixed.js || { sleep 32; echo 'a.js:1: error: gate-canary'; false; }";
  await box.open({ grind: { enabled: true, testCommand } });
  const { modelSaw } = await box.play([shell("echo x > a.js"), DONE, shell("touch fixed.js"), DONE]);
  assertStringIncludes(modelSaw, "gate-canary");
});

Deno.test("omp: edits, code and tools behind xd:// are judged", async () => {
  const box = await sandbox();
  await box.open(LOCKED, { "locked.txt": "old\n" });
  const edit = (request) => {
    const [header] = /\[locked\.txt#\w{4}\]/.exec(omp.api.toolResults(request).at(-1).text);
    return call("edit", { input: `${header}\nPUT 1.=1:\n+new` });
  };
  const { results } = await box.play([
    read("locked.txt"),
    edit,
    call("eval", { language: "js", code: "require('fs').writeFileSync('locked.txt', 'new')" }),
    write("xd://ast_edit", JSON.stringify({ ops: [{ pat: "old", out: "new" }], paths: ["locked.txt"] })),
    DONE,
  ]);
  for (const { text } of results.slice(1)) assertStringIncludes(text, "rule=custom:locked");
  assertEquals(box.read("locked.txt"), "old\n");
});

Deno.test("omp: an ask opens a dialog, and the answer decides", async () => {
  const box = await sandbox();
  await box.open({ floor: { custom: { careful: { verdict: "ask", paths: ["*.txt"] } } } });
  const options = { host: { ...omp, run: runWithDialogs }, answers: [false, true] };
  await box.play([write("no.txt", "x"), write("yes.txt", "x"), DONE], options);
  assertEquals([box.exists("no.txt"), box.exists("yes.txt"), options.answers], [false, true, []]);
});

Deno.test("omp: a subagent is part of its parent's session", async () => {
  const box = await sandbox();
  await box.open({});
  await box.play(omp.calls.spawn([shell("ls"), DONE]));
  const rows = box.read(".tlc/harness/state/obs.jsonl").trim().split("\n").map((line) => JSON.parse(line));
  assertEquals(new Set(rows.map(({ session_id }) => session_id)).size, 1);
  for (const kind of ["prompt.submit", "subagent.start", "subagent.end", "generation.end"]) {
    assertEquals([kind, rows.filter((row) => row.kind === kind).length], [kind, 1]);
  }
});

Deno.test("omp: with tlc gone, nothing runs and the user is told", async () => {
  const box = await sandbox();
  await box.open();
  Deno.removeSync(`${box.tlcHome}/runtime`, { recursive: true });
  const { notices, modelSaw } = await box.play([shell("touch made.txt"), DONE]);
  assertFalse(box.exists("made.txt"));
  assertStringIncludes(modelSaw, "rule=unjudged-call");
  assertStringIncludes(notices.join("\n"), "extensions/tlc.ts");
});
