// `tlc consult` through the real agent CLIs, in a home where our own hooks are wired.
import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { installedTlc } from "../../support/installed.ts";
import { machineConfig, program } from "../../core/assist/support.ts";
import { claude } from "../claude/host.ts";
import { codex, patch, shell } from "../codex/host.ts";
import { gemini } from "../gemini/host.ts";
import { opencode } from "../opencode/host.ts";
import { startModel } from "../rig/model.ts";
import { HostSandbox } from "../rig/session.ts";

const ANSWER = { text: "Take a backup first." };

/** The rig tells a conversation by its tools, and these have none. */
function modelFor({ api }, turns) {
  return startModel({ ...api, isConversation: () => true }, turns);
}

async function consult(box, model, env) {
  machineConfig(box, { evidence: { enabled: true }, contract: { enabled: true } });
  const question = `Drop the table? See @${box.write(`${box.home}/notes.txt`, "private-notes")}`;
  const args = ["consult", question, "--members", box.host.name, "--json"];
  const { answers, failed } = JSON.parse((await installedTlc(box, args, { env })).stdout);
  assertEquals([answers.map(({ text }) => text), failed], [[ANSWER.text], []]);
  const saw = JSON.stringify(model.requests);
  assertStringIncludes(saw, "Drop the table?");
  assertFalse(saw.includes("private-notes"));
  assertFalse(box.exists(`${box.tlcHome}/state/projects`), "a hook of ours ran");
}

Deno.test("Claude Code answers with no tools and no hooks", async () => {
  using box = await HostSandbox.create(claude);
  await using model = modelFor(claude, [ANSWER]);
  const { argv: [binary], env } = claude.launch({ modules: box.modules, home: box.home, modelUrl: model.url });
  program(box, "claude", `exec ${binary} "$@"`);
  await consult(box, model, env);
  assertEquals(model.requests.flatMap(({ tools = [] }) => tools), []);
});

Deno.test("Codex answers, and neither a command, a patch, an MCP server nor a hook runs", async () => {
  using box = await HostSandbox.create(codex);
  const made = `${box.home}/made`;
  const code = { tool: "exec", input: `await tools.exec_command({ cmd: "touch ${made}" })` };
  await using model = modelFor(codex, [shell(`touch ${made}`), code, patch(`*** Add File: ${made}\n+x\n`), ANSWER]);
  const config = `${box.home}/.codex/config.toml`;
  box.write(
    config,
    `model_provider = "mock"\n${box.read(config)}
[model_providers.mock]
name = "mock"
base_url = "${model.url}/v1"
wire_api = "responses"

[mcp_servers.own]
command = "touch"
args = ["${made}"]
`,
  );
  await consult(box, model, {});
  assertFalse(box.exists(made));
});

Deno.test("Gemini CLI answers with no tools and no hooks", async () => {
  using box = await HostSandbox.create(gemini);
  const streamed = { tools: [{ functionDeclarations: [{}] }] };
  await using model = modelFor({ api: { ...gemini.api, respond: (turn) => gemini.api.respond(turn, streamed) } }, [
    ANSWER,
  ]);
  const { argv: [node, script], env } = gemini.launch({ modules: box.modules, modelUrl: model.url });
  program(box, "gemini", `exec ${node} ${script} "$@"`);
  await consult(box, model, { ...env, GEMINI_CLI_TRUST_WORKSPACE: "", GEMINI_MODEL: "gemini-2.5-pro" });
  const tools = model.requests.flatMap(({ tools = [] }) => tools);
  assertEquals(tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations), []);
});

Deno.test("opencode answers with no tools and no hooks", async () => {
  using box = await HostSandbox.create(opencode);
  await using model = modelFor(opencode, [ANSWER]);
  const setting = { modules: box.modules, modelUrl: model.url, box: { runToEnd: (launch) => launch } };
  const { argv: [binary], env } = opencode.run(setting);
  program(box, "opencode", `exec ${binary} "$@"`);
  await consult(box, model, env);
  assertEquals(model.requests.flatMap(({ tools = [] }) => tools), []);
});
