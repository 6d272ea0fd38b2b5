import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { configured } from "../../../support/agent.ts";
import { install, installedTlc } from "../../../support/installed.ts";
import { Sandbox } from "../../../support/sandbox.ts";
import { request, session } from "./support.ts";

const settingsOf = (box) => `${box.home}/.claude/settings.json`;

function inputFor(box, { path, session: session_id }, fields = {}) {
  const workspace = { current_dir: box.project, project_dir: box.project };
  return JSON.stringify({ session_id, transcript_path: path, cwd: box.project, workspace, ...fields });
}

const prompted = (timestamp) => `${JSON.stringify({ type: "user", timestamp, message: { content: "Go." } })}\n`;

Deno.test("the line follows a session's checks, refusals and cost, and raises the alarm", async () => {
  const check = `process.exit(require("fs").readFileSync("src/a.ts", "utf8").includes("bad") ? 1 : 0);`;
  const grind = { enabled: true, testCommand: "node check.js" };
  using box = await configured({ mode: "focus", grind }, { "src/a.ts": "", "check.js": check });
  const command = "/x/runtime/tlc hook claude stop";
  box.write(settingsOf(box), { hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } });
  const agent = session(box);
  const line = async (fields) => (await box.tlc(["statusline"], { stdin: inputFor(box, agent, fields) })).stdout.trim();
  assertEquals(await line({ cost: { total_cost_usd: 0.25 } }), "tlc focus · no check yet · 0 refusals · $0.25");
  agent.append(prompted(new Date()), request("a", { output: 100_000 }));
  assertMatch(await line(), /^tlc HOOKS NOT FIRING: no record of the last prompt/);

  await agent.turn({ "src/a.ts": "bad" });
  await agent.asks("git push --force origin main");
  await session(box, "other").asks("git push --force origin main");
  assertEquals(await line(), "tlc focus · check FAILED · last stop failed · 1 refusal · $1.50");
  await agent.turn({ "src/a.ts": "good" });
  box.write("notes.md", "Not code.");
  assertStringIncludes(await line(), "check green");
  box.write("src/a.ts", "good, and edited by hand");
  assertStringIncludes(await line(), "check stale");
  await agent.ran(grind.testCommand);
  assertEquals((await box.tlcJson(["statusline"], { stdin: inputFor(box, agent) })).check, "green");

  agent.append(prompted(new Date(Date.now() + 3_600_000)));
  assertStringIncludes(await line(), "check green", "a local command gets no answer and fires no hook");
  agent.append(request("b", { output: 1 }));
  assertStringIncludes(await line(), "NOT FIRING");
  box.write(settingsOf(box), {});
  assertStringIncludes(await line(), "not wired");
  assertStringIncludes((await box.tlc(["statusline"], { stdin: "{" })).stdout, "tlc has no status");
});

Deno.test("it is wired only on request, runs the user's own line too, and gives it back", async () => {
  using box = new Sandbox();
  const own = `grep -o 'session_id":"one' | sed "s/.*\\"/it's /" # mine\nprintf '$&'`;
  const original = JSON.stringify({ statusLine: { type: "command", command: own, padding: 1 } }, null, 4);
  box.write(settingsOf(box), original);
  await install(box);
  const setting = () => JSON.parse(box.read(settingsOf(box))).statusLine;
  const tlc = (...args) => installedTlc(box, args);
  const shown = async () =>
    (await box.run(["sh", "-c", setting().command], { stdin: inputFor(box, session(box)) })).stdout;
  const wiredOnly = box.read(settingsOf(box));
  assertEquals((await tlc("statusline", "install")).code, 1);
  assertEquals(setting().command, own);

  await tlc("statusline", "install", "--yes");
  assertStringIncludes((await tlc("statusline", "install", "--yes")).stdout, "already");
  assertEquals([await shown(), setting().padding], ["it's one\n$&\ntlc solo · no check yet · 0 refusals\n", 1]);
  await tlc("statusline", "uninstall", "--yes");
  assertEquals(box.read(settingsOf(box)), wiredOnly);

  for (
    const [command, pattern] of [["exit 3", /^Your own .*\ntlc solo/], [
      "~/.local/bin/tlc statusline",
      /^(tlc.*\n){2}$/,
    ]]
  ) {
    box.write(settingsOf(box), { ...JSON.parse(wiredOnly), statusLine: { type: "command", command } });
    await tlc("statusline", "install", "--yes");
    assertMatch(await shown(), pattern);
  }
  box.write(settingsOf(box), "{ broken");
  assertStringIncludes((await tlc("statusline", "install", "--yes")).stderr, "was left alone");

  box.write(settingsOf(box), wiredOnly);
  await tlc("statusline", "install", "--yes");
  await tlc("uninstall", "--yes");
  assertEquals(box.read(settingsOf(box)), original);
});

Deno.test("with no line of the user's, uninstalling tlc leaves no setting", async () => {
  using box = await install(new Sandbox());
  await installedTlc(box, ["statusline", "install", "--yes"]);
  assertMatch(JSON.parse(box.read(settingsOf(box))).statusLine.command, /runtime\/tlc statusline$/);
  await installedTlc(box, ["uninstall", "--yes"]);
  assertEquals(box.exists(settingsOf(box)), false);
});
