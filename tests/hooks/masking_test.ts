// Secrets in a call's output, through the real hooks.
import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { Agent, configured } from "../support/agent.ts";
import { Sandbox } from "../support/sandbox.ts";

const VALUE = "dN3fH6sJg1AeU5oKi0Xw";
const MASK = "[tlc hid DB_PASSWORD]";
/** In two parts, so that no scanner takes this file for a leak. */
const TOKEN = "ghp" + "_b4Xn8TqL2vRk7ZpW9mYc3DfH6sJg1AeU5oKi";

function withDotenv(box) {
  box.write(".env", `PORT=3000\nDB_PASSWORD=${VALUE}\n`);
  return box;
}

const project = async (files) => withDotenv(await new Sandbox().repository(files));
const replaced = ({ reply }) => reply.hookSpecificOutput?.updatedToolOutput;
const decisions = async (box) => (await box.tlcJson(["why"])).decisions;

async function storedFilesHolding(box, text) {
  return (await box.run(["grep", "-rlF", text, box.tlcHome, box.path(".tlc"), box.path(".git")])).stdout;
}

Deno.test("a result is masked in its own shape, with no verdict", async () => {
  using box = await project();
  const tool_response = { stdout: `port 3000, ${VALUE}`, stderr: `no ${VALUE}`, interrupted: false };
  const answer = await new Agent(box).ran("./show", { tool_response });
  assertEquals(replaced(answer), { stdout: `port 3000, ${MASK}`, stderr: `no ${MASK}`, interrupted: false });
  assertEquals(answer.verdict, undefined);
});

Deno.test("a result without a secret gets no reply", async () => {
  using box = await project();
  assertEquals((await new Agent(box).ran("./show", { output: "port 3000" })).stdout, "");
});

Deno.test("a git that hangs does not hold a masked result past the host's time limit", async () => {
  using box = await project({ ".tlc/harness/config.json": { evidence: { enabled: true } } });
  const agent = new Agent(box);
  await agent.prompt();
  Deno.chmodSync(box.write(`${box.root}/slow/git`, "#!/bin/sh\nsleep 40\n"), 0o755);
  box.env.PATH = `${box.root}/slow:${box.env.PATH}`;
  const start = performance.now();
  const answer = await agent.ran("npm test", { output: `using ${VALUE}` });
  assertStringIncludes(JSON.stringify(replaced(answer)), MASK);
  assert(performance.now() - start < 20_000);
});

const SOURCES = {
  "a variable": () => ({ env: { DB_PASSWORD: VALUE } }),
  "a dotenv file where the command goes": (box) => void box.write("api/.env.local", `DB_PASSWORD=${VALUE}\n`),
  "a cached login": (box) => void box.write(`${box.home}/.aws/cli/cache/a.json`, { DB_PASSWORD: VALUE }),
  "a file in the home": (box) => void box.write(`${box.home}/.aws/credentials`, `[a]\nDB_PASSWORD = ${VALUE}\n`),
};

for (const [source, plant] of Object.entries(SOURCES)) {
  Deno.test(`the value of ${source} is masked, outside any repository`, async () => {
    using box = new Sandbox();
    const answer = await new Agent(box, plant(box)).ran("cd api && ./show", { output: VALUE });
    assertEquals(replaced(answer).stdout, MASK);
  });
}

for (const tool of ["Read", "Grep", "WebFetch", "Agent", "mcp__demo__logs", "SomeNewTool"]) {
  Deno.test(`the result of ${tool} is masked`, async () => {
    using box = await project();
    const answer = await new Agent(box).usedTool(tool, { file_path: "app.log" }, [{ type: "text", text: VALUE }]);
    assertEquals(replaced(answer), [{ type: "text", text: MASK }]);
  });
}

Deno.test("a value is a secret by its key in a structured result, and a picture is left alone", async () => {
  using box = await new Sandbox().repository();
  const picture = { type: "image", mimeType: "image/png", data: `AA/${TOKEN}` };
  const result = replaced(await new Agent(box).usedTool("mcp__db__user", {}, { password: VALUE, picture }));
  assertStringIncludes(result.password, "[tlc hid ");
  assertEquals(result.picture, picture);
});

Deno.test("the agent is told of each name once", async () => {
  using box = await project();
  const agent = new Agent(box);
  assertStringIncludes((await agent.ran("./show", { output: VALUE })).context, "DB_PASSWORD (in .env)");
  assertEquals((await agent.ran("./show", { output: VALUE })).context, undefined);
});

Deno.test("no stored file holds a hidden value, with payloads recorded and a failing check", async () => {
  const config = { obs: { includePayloads: true }, grind: { enabled: true, testCommand: "npm test" } };
  using box = withDotenv(await configured(config));
  const agent = new Agent(box);
  await agent.prompt();
  await agent.ran("./show", { output: `got ${VALUE}` });
  await agent.ran("npm test", { exitCode: 1, output: `a.js:1: error: got ${VALUE}` });
  assertStringIncludes(await storedFilesHolding(box, MASK), "audit.jsonl");
  assertEquals(await storedFilesHolding(box, VALUE), "");
});

Deno.test("what a gate prints is masked in the send-back, and in every stored file", async () => {
  const testCommand = `if test -e a.js; then echo "a.js:1: error: got $(sed -n 's/DB_PASSWORD=//p' .env)"; exit 1; fi`;
  using box = withDotenv(await configured({ grind: { enabled: true, testCommand } }, { ".gitignore": ".env\n" }));
  assertStringIncludes((await new Agent(box).turn({ "a.js": "x\n" })).followUp, `got ${MASK}`);
  assertEquals(await storedFilesHolding(box, VALUE), "");
});

Deno.test("a committed test setting is not masked", async () => {
  using box = await new Sandbox().repository({ ".env.test": `DB_PASSWORD=${VALUE}\n` });
  assertEquals((await new Agent(box).ran("./show", { output: VALUE })).stdout, "");
});

Deno.test("a tracked fixture and a lock file keep their tokens, and lose only real values", async () => {
  using box = await project({ "tests/fixtures/login.txt": TOKEN, "yarn.lock": TOKEN });
  const agent = new Agent(box);
  for (const command of ["cat tests/fixtures/login.txt | head", "grep -r ghp tests", "cat yarn.lock"]) {
    assertEquals(replaced(await agent.ran(command, { output: `${TOKEN} ${VALUE}` })).stdout, `${TOKEN} ${MASK}`);
  }
  assertEquals((await agent.usedTool("Read", { file_path: box.path("tests/fixtures/login.txt") }, TOKEN)).stdout, "");
});

Deno.test("a token is masked if the call may have shown more than tracked test data", async () => {
  using box = await project({ "tests/login.txt": TOKEN });
  box.write("tests/run.log", TOKEN);
  for (
    const command of ["cat tests/run.log", "grep -r ghp tests", "cat tests/login.txt; ./show", "sh tests/login.txt"]
  ) {
    assertFalse(replaced(await new Agent(box).ran(command, { output: TOKEN })).stdout.includes(TOKEN), command);
  }
});

Deno.test("a failed command on Claude Code tells the user what to rotate, and `tlc why` has it", async () => {
  using box = await project();
  const answer = await new Agent(box).ran("./show", { exitCode: 1, output: VALUE });
  assertEquals(replaced(answer), undefined);
  assertStringIncludes(answer.notice, "DB_PASSWORD (in .env) reached the model");
  assertStringIncludes(answer.context, "Do not repeat");
  assertEquals((await decisions(box)).map(({ verdict }) => verdict), ["exposed"]);
});

Deno.test("on Cursor, a secret in shell output is reported with the next prompt", async () => {
  using box = await project();
  const agent = new Agent(box, { host: "cursor" });
  assertEquals((await agent.ran("./show", { output: VALUE })).reply.updated_mcp_tool_output, undefined);
  await agent.stop();
  assertStringIncludes((await agent.prompt()).notice, "Rotate it");
});

Deno.test("on Cursor, an MCP result is replaced", async () => {
  using box = await project();
  const content = (text) => ({ content: [{ type: "text", text }] });
  const { reply } = await new Agent(box, { host: "cursor" }).usedTool("MCP:logs", {}, JSON.stringify(content(VALUE)));
  assertEquals(reply.updated_mcp_tool_output, content(MASK));
});

Deno.test("past the payload limit, the user is told that the output was not scanned", async () => {
  using box = await project();
  const answer = await new Agent(box).ran("./show", { output: VALUE + "\nline".repeat(3_000_000) });
  assertStringIncludes(answer.notice, "not scanned for secrets, because the payload is over 16 MB");
  assertEquals(replaced(answer), undefined);
});

Deno.test("when masking fails, the user is told that the output was not scanned", async () => {
  using box = await project();
  const payload = JSON.stringify(box.payload("claude", "PostToolUse-bash", { tool_response: "NESTED" }))
    .replace('"NESTED"', "[".repeat(100_000) + "]".repeat(100_000));
  const { notice } = await box.hook("claude", payload, { handler: "tool-after" });
  assertStringIncludes(notice, "not scanned for secrets, because masking failed");
});

Deno.test("a result is masked even when no state can be kept", async () => {
  using box = await project();
  const env = { TLC_HOME: box.write(`${box.root}/a-file`, "") };
  assertEquals(replaced(await new Agent(box, { env }).ran("./show", { output: VALUE })).stdout, MASK);
});

Deno.test("a mask is not written back by an edit, a patch or a long file, and an edit around it passes", async () => {
  const filler = "# a line\n".repeat(10_000);
  using box = await project({ "app.ini": `user=a\npass=${VALUE}\n${filler}` });
  const [agent, file_path] = [new Agent(box), box.path("app.ini")];
  await agent.usedTool("Read", { file_path }, `user=a\npass=${VALUE}\n`);
  const edit = (old_string, new_string) => agent.asksTool("Edit", { file_path, old_string, new_string });
  const patch = `--- a/app.ini\n+++ b/app.ini\n@@ -1 +1,2 @@\n user=a\n+again=${MASK}\n`;
  const refused = [
    await edit(`user=a\npass=${MASK}`, `user=b\npass=${MASK}`),
    await agent.asksTool("Write", { file_path, content: `${filler}pass=${MASK}\n` }),
    await agent.asks(`git apply <<'END'\n${patch}END`),
  ];
  assertEquals(refused.map(({ rule }) => rule), Array(3).fill("mask-write"));
  assertEquals((await edit("user=a", "user=b")).verdict, undefined);
});

Deno.test("outside the machine's roots, output is masked and a mask is not written back", async () => {
  using box = await project();
  box.write(`${box.tlcHome}/config.json`, { roots: [`${box.root}/elsewhere`] });
  const agent = new Agent(box);
  assert(replaced(await agent.ran("./show", { output: VALUE })));
  assertEquals((await agent.asks(`echo '${MASK}' > app.ini`)).rule, "mask-write");
});
