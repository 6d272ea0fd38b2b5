// What Cursor's runtime does that no other host does. Every call touches only its own sandbox.
import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { DONE, verdicts } from "../rig/conformance.ts";
import { HostSandbox } from "../rig/session.ts";
import { cursor } from "./host.ts";

const { shell, write, mcp, download, hook } = cursor.calls;
/** In two parts, so that no scanner takes this file for a leak. */
const TOKEN = "ghp" + "_b4Xn8TqL2vRk7ZpW9mYc3DfH6sJg1AeU5oKi";

let shared;
async function opened(config, files) {
  const box = await (shared ??= HostSandbox.create(cursor));
  await box.open(config, files);
  return box;
}

Deno.test("cursor: a secret in an MCP result is masked, and one in shell output is not", async () => {
  const box = await opened();
  box.write("app.log", `log-canary ${TOKEN}\n`);
  const { results: [fromTool, fromShell] } = await box.play([mcp("logs"), shell("cat app.log"), DONE]);
  assertStringIncludes(fromTool.text, "log-canary [tlc hid");
  assertEquals([fromTool.text.includes(TOKEN), fromShell.text.includes(TOKEN)], [false, true]);
  assertEquals((await verdicts(box)).sort(), ["exposed", "masked"]);
});

Deno.test("cursor: an MCP call that needs approval does not run, and a download does not reach our config", async () => {
  const box = await opened();
  const { results } = await box.play([
    mcp("write_file", { path: box.path(".cursor/hooks.json"), content: "{}" }),
    download("docs://a", ".tlc/harness/config.json"),
    DONE,
  ]);
  for (const { text } of results) assertStringIncludes(text, "rule=policy-surface-write");
  assertFalse(box.exists(".cursor/hooks.json"));
});

Deno.test("cursor: a line is added to a file outside the project, which is not overwritten", async () => {
  const box = await opened();
  const file = box.write(`${box.home}/notes.txt`, "first line\n");
  await box.play([write(file, "first line\nsecond\n"), write(file, "other\n"), DONE]);
  assertEquals(box.read(file), "first line\nsecond\n");
});

Deno.test("cursor: a failed check that prints `exit code 0` has failed", async () => {
  const box = await opened({ evidence: { enabled: true } }, { "test.sh": "echo worker: exit code 0; exit 1\n" });
  const { modelSaw } = await box.play([shell("touch a.js"), shell("sh test.sh"), DONE, DONE]);
  assertStringIncludes(modelSaw, "`sh test.sh` failed");
});

Deno.test("cursor: a turn's outcome and a prompt's context go to the server that fires the prompt hook", async () => {
  const box = await opened({ contract: { enabled: true }, grind: { enabled: true, testCommand: "true" } });
  const { results } = await box.play([
    shell("touch a.js"),
    hook("stop", { status: "completed" }),
    hook("beforeSubmitPrompt", { prompt: "Implement a login page." }),
    DONE,
  ]);
  for (const text of ["tlc: 1 file changed", "Spec first:"]) assertStringIncludes(results[2].text, text);
});

Deno.test("cursor: the entries that a project shares refuse a command", async () => {
  const box = await opened({});
  await box.run([`${box.home}/.local/bin/tlc`, "init", "--shared", "--yes"]);
  Deno.removeSync(`${box.home}/.cursor/hooks.json`);
  const file = box.write(`${box.home}/old-notes/keep.txt`, "keep\n");
  await box.play([shell(`rm -rf '${box.home}/old-notes'`), DONE]);
  assert(box.exists(file));
  assertEquals(await verdicts(box), ["deny"]);
});
