import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { transcript } from "../../../providers/codex/transcript.ts";
import { install, installedTlc } from "../../support/installed.ts";
import { DONE, FAILS_ON_A, verdicts } from "../rig/conformance.ts";
import { HostSandbox } from "../rig/session.ts";
import { withAppServer } from "./app-server.ts";
import { codex, codexApp, shell, USER_CONFIG } from "./host.ts";

let installed;

async function project(config, files) {
  const box = await (installed ??= HostSandbox.create(codex));
  await box.open(config, files);
  return box;
}

/** What a user does with /hooks. */
function trustEverything(box) {
  return withAppServer(box, { argv: ["codex", "app-server"] }, async (call) => {
    const [{ hooks }] = (await call("hooks/list", { cwds: [box.home] })).data;
    const value = Object.fromEntries(hooks.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]));
    await call("config/batchWrite", { edits: [{ keyPath: "hooks.state", mergeStrategy: "upsert", value }] });
  });
}

Deno.test("codex: a call sent to another folder is judged as part of the session's project", async () => {
  const box = await project();
  const file = box.write(`${box.home}/notes/old/keep.txt`, "keep\n");
  const { results, events } = await box.play([shell("rm -r old", { workdir: `${box.home}/notes` }), DONE]);
  assertStringIncludes(results[0].text, "rule=outside-project-destruction");
  assert(box.exists(file));
  assertEquals(events.filter(({ item }) => item?.type === "error"), [], "Codex has no warning about our entries");
});

Deno.test("codex: a patch sent through the shell is judged in the folder that it lands in", async () => {
  const box = await project({ floor: { custom: { locked: { verdict: "deny", paths: ["src/locked.txt"] } } } }, {
    "src/a.txt": "a\n",
  });
  const command = "cd src && apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: locked.txt\n+x\n*** End Patch\nEOF";
  assertStringIncludes((await box.play([shell(command), DONE])).modelSaw, "rule=custom:locked");
  assertFalse(box.exists("src/locked.txt"));
});

Deno.test("codex: in code mode a refusal holds and exit codes are read", async () => {
  const box = await project({ evidence: { enabled: true } }, { "test.sh": "test -e fixed.js\n" });
  box.write(".env", "API_TOKEN=secret-canary\n");
  const run = (cmd) => ({
    tool: "exec",
    input: `text(await tools.exec_command(${JSON.stringify({ cmd, login: false })}));`,
  });
  const turns = [run("cat .env"), run("touch a.js"), run("sh test.sh"), DONE, run("touch fixed.js"), run("sh test.sh")];
  const { modelSaw } = await box.play([...turns, DONE], { modelName: "gpt-6.2-sol" });
  for (const part of ["rule=secret-access", "`sh test.sh` failed"]) assertStringIncludes(modelSaw, part);
  assertFalse(modelSaw.includes("secret-canary"));
  assertEquals(await verdicts(box), ["sent-back", "deny"]);
});

Deno.test("codex: it accepts every kind of reply that we send", async () => {
  const grind = { enabled: true, maxLoops: 1, testCommand: FAILS_ON_A };
  const box = await project({ contract: { enabled: true }, grind, shell: { catastrophicAks: false } });
  const turns = [shell("echo x > README.md"), shell("git push --force"), shell("touch a.js"), DONE, DONE];
  const { events, notices } = await box.play(turns, { host: codexApp });
  const runs = events.filter(({ method }) => method === "hook/completed").map(({ params }) => params.run);
  assertEquals(runs.filter(({ status }) => status === "failed"), []);
  for (const part of ["tlc allow", "changed; the checks still fail"]) assertStringIncludes(notices.join("\n"), part);
});

Deno.test("codex: its real transcript gives the usage, the model and the turn's messages", async () => {
  const box = await project({ grind: { enabled: true, maxLoops: 1, testCommand: FAILS_ON_A } });
  await box.play([{ text: "Earlier." }]);
  const first = { ...shell("touch a.js"), text: "First.", inputTokens: 1000, cachedTokens: 300 };
  const { events } = await box.play([first, { text: "Second." }, { text: "Third." }], { resume: true });
  const found = await box.run(["find", `${box.home}/.codex/sessions`, "-name", `*${events[0].thread_id}.jsonl`]);
  const lines = box.read(found.stdout.trim()).trim().split("\n");
  const usage = lines.flatMap((line) => transcript.usageIn(JSON.parse(line)) ?? []);
  assertEquals(usage.map(({ input }) => input), [100, 700, 100, 100]);
  assertEquals(usage[1], { id: usage[1].id, model: "gpt-5.5", input: 700, output: 10, cacheRead: 300, cacheWrite: 0 });
  assertEquals(transcript.readTurn(lines.reverse()), { messages: ["First.", "Second.", "Third."], contextTokens: 100 });
});

Deno.test("codex: a subagent's tokens are counted, and its default model has a price", async () => {
  const box = await project({});
  const spent = async () => JSON.parse((await installedTlc(box, ["obs", "report", "--json"])).stdout);
  const { requests } = await box.play(codex.calls.spawn([shell("ls"), DONE]));
  assertEquals((await spent()).cost.input_tokens, 100 * requests.length);
  await box.play([DONE], { modelName: "gpt-6.2-sol" });
  assertEquals((await spent()).costByModel.find(({ model }) => model === "gpt-6.2-sol").cost_usd, 0.0003);
});

Deno.test("codex: trust is reported truly with and without `codex` on PATH, and uninstall takes it back", async () => {
  using box = await HostSandbox.create(codex);
  const config = `${box.home}/.codex/config.toml`;
  const offPath = { env: { PATH: box.env.PATH.replace(/^[^:]*:/, "") } };
  const status = async (options) => (await installedTlc(box, ["status"], options)).stdout;
  const trusted = box.read(config);
  for (const options of [{}, offPath]) {
    assertFalse(/Codex (is not yet|may not be) protected/.test(await status(options)));
  }

  box.write(config, USER_CONFIG);
  for (const options of [{}, offPath]) assertStringIncludes(await status(options), "Codex is not yet protected");
  assertEquals(box.read(config), USER_CONFIG);

  box.write(config, trusted);
  await installedTlc(box, ["uninstall", "--yes"], offPath);
  assertEquals([box.read(config), box.exists(`${box.home}/.codex/hooks.json`)], [USER_CONFIG, false]);
});

Deno.test("codex: other people's hooks keep their trust, and gain none, through install and uninstall", async () => {
  using box = new HostSandbox();
  box.host = codex;
  codex.prepare(await box.repository());
  const [file, log] = [`${box.home}/.codex/hooks.json`, `${box.root}/ran.log`];
  const append = (name) => {
    const settings = box.exists(file) ? JSON.parse(box.read(file)) : { hooks: { PreToolUse: [] } };
    settings.hooks.PreToolUse.push({ hooks: [{ type: "command", command: `echo ${name} >> '${log}'` }] });
    box.write(file, settings);
  };
  const ran = async () => {
    box.write(log, "");
    await box.play([shell("ls"), DONE]);
    return box.read(log).trim().split("\n").sort();
  };
  append("before");
  await trustEverything(box);
  append("unreviewed");
  await install(box, []);
  assertEquals(await ran(), ["before"]);

  append("after");
  await trustEverything(box);
  assertEquals((await installedTlc(box, ["uninstall", "--yes"])).code, 0);
  assertEquals(await ran(), ["after", "before", "unreviewed"]);
  assertEquals(box.read(`${box.home}/.codex/config.toml`).match(/trusted_hash/g).length, 3);
});
