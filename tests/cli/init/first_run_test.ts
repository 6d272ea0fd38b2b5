import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { Agent, configured } from "../../support/agent.ts";
import { readReply, REPO, Sandbox } from "../../support/sandbox.ts";
import { Home, succeeded } from "../setup/support.ts";

const PACKAGE = { "package.json": { scripts: { test: "node --test" } } };
const ASKED = "m for the menu";
const CONFIG = ".tlc/harness/config.json";

/** Types each answer once the screen shows its question. */
async function initInTerminal(box, script) {
  const line = `deno run -A --config '${REPO}/deno.json' '${REPO}/cli.ts' init`;
  const child = box.spawn(["timeout", "120", "script", "-qec", line, "/dev/null"]);
  const keys = child.stdin.getWriter();
  let screen = "";
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    screen += text;
    if (script[0] && new RegExp(script[0][0]).test(screen)) {
      await keys.write(new TextEncoder().encode(`${script.shift()[1]}\r`));
    }
  }
  await Promise.allSettled([keys.close(), child.stderr.cancel(), child.status]);
  return screen;
}

Deno.test("on request, init offers each capability with its cost, and writes what was chosen", async () => {
  using box = await new Sandbox().repository(PACKAGE);
  const { menu } = await box.tlcJson(["init", "--dry-run"]);
  assert(menu.length > 10 && menu.every(({ benefit, cost }) => benefit && cost));
  const numbers = ["evidence.enabled", "planGate.enabled"].map((key) =>
    menu.findIndex((entry) => entry.key === key) + 1
  );
  const switched = ["planGate.enabled is on[^]*Numbers to switch", ""];
  const script = [[ASKED, "m"], ["Numbers to switch", numbers.join(" ")], switched, [`is on[^]*${ASKED}`, "y"]];
  assertStringIncludes(await initInTerminal(box, script), "Cost:");
  const { config } = await box.tlcJson(["policy"]);
  assertEquals([config.grind.enabled, config.evidence.enabled, config.planGate.enabled], [true, false, true]);
});

const logging = (test) => ({ "package.json": { scripts: { lint: "touch $HOME/runs", test } } });
const RED = logging("echo 'the sum is wrong'; test 1 = 2");

Deno.test("in a terminal, nothing runs or is written before a yes", async () => {
  using box = await new Sandbox().repository(RED);
  assertMatch(await initInTerminal(box, [[ASKED, ""]]), /npm test[^]*m for the menu[^]*nothing was written/);
  assertFalse(box.exists(CONFIG) || box.exists(`${box.home}/runs`));
});

Deno.test("one yes tries the gates, and that run stands for the tree", async () => {
  using box = await new Sandbox().repository(logging("node --version"));
  const screen = await initInTerminal(box, [[ASKED, "y"]]);
  assertMatch(screen, /pass +lint[^]*pass +test[^]*Wrote/);
  assertFalse(screen.includes("Cost:"));
  assertEquals((await box.tlcJson(["gate", "run"])).gates.map(({ reused }) => reused), [true, true]);
});

Deno.test("a red gate is explained, and turned on with a second yes", async () => {
  using box = await new Sandbox().repository(RED);
  assertMatch(
    await initInTerminal(box, [[ASKED, "y"], ["all the same", "y"]]),
    /the sum is wrong[^]*only for new[^]*all the same/,
  );
  assertEquals((await box.tlcJson(["status"])).gates.commands.map(({ trusted }) => trusted), [true, true]);
});

Deno.test("a gate that cannot run is explained, and left out on a no", async () => {
  using box = await new Sandbox().repository(logging("no-such-runner"));
  assertMatch(await initInTerminal(box, [[ASKED, "y"], ["all the same", "n"]]), /no-such-runner: not found/);
  const { grind } = (await box.tlcJson(["policy"])).config;
  assertEquals([grind.lintCommand, grind.testCommand], [["npm", "run", "lint"], null]);
});

Deno.test("an interrupted trial leaves the commands untrusted", async () => {
  using box = await new Sandbox().repository(logging("tail -f /dev/null"));
  await initInTerminal(box, [[ASKED, "y"], ["Running test", "\x03"]]);
  assertEquals((await box.tlcJson(["status"])).gates.commands.map(({ trusted }) => trusted), [false, false]);
});

Deno.test("the config points editors at a schema that git does not see", async () => {
  using box = await new Sandbox().repository(PACKAGE);
  await box.tlc(["init", "--yes"]);
  const { properties } = JSON.parse(box.read(`.tlc/harness/${/"\$schema": "(.*)"/.exec(box.read(CONFIG))[1]}`));
  assertEquals(properties.grind.properties.maxLoops.default, 5);
  assertStringIncludes(properties.grind.properties.maxLoops.description, "sent back");
  assertEquals(await box.git("status", "--porcelain", "-uall"), `?? ${CONFIG}\n`);
});

Deno.test("an agent may write a first config, which loosens nothing and is not trusted", async () => {
  using box = await new Sandbox().repository(PACKAGE);
  const agent = new Agent(box);
  for (
    const command of [
      "tlc init --yes --force",
      "tlc init --shared --yes",
      "cd .. && tlc init --yes",
      "TLC_PROJECT_DIR=.. tlc init --yes",
    ]
  ) {
    assertEquals((await agent.asks(command)).rule, "policy-surface-write", command);
  }
  assertEquals((await agent.asks("tlc init --stdin-json --write")).verdict, undefined);
  const stdin = JSON.stringify({
    floor: { rules: { "work-loss": { exceptPaths: ["**"] } } },
    undo: { enabled: false },
  });
  assertMatch(
    (await box.tlc(["init", "--stdin-json", "--write"], { stdin })).stderr,
    /only the user may set floor.*undo.enabled/,
  );
  assertStringIncludes((await box.tlc(["init", "--yes"])).stdout, "tlc trust");
  assertEquals((await box.tlcJson(["status"])).gates.commands[0].trusted, false);
  assertEquals((await agent.asks("ls")).verdict, undefined);
  assertEquals((await agent.asks("tlc init --yes")).rule, "policy-surface-write");
});

Deno.test("shared entries name no machine path, speak up where tlc is missing, and judge each call once", async () => {
  using box = await new Home([]).repository({ [CONFIG]: {} });
  succeeded(await box.tlc(["init", "--shared", "--yes"]));
  const [claude, cursor] = [box.json(".claude/settings.json").hooks, box.json(".cursor/hooks.json").hooks];
  assertFalse(JSON.stringify([claude, cursor]).includes(box.root));
  const send = async (command, payload) =>
    readReply(succeeded(await box.run(["sh", "-c", command], { stdin: JSON.stringify(payload) })).stdout);
  assertStringIncludes((await send(claude.UserPromptSubmit[0].hooks[0].command, {})).notice, "not installed");

  const command = "git push --force";
  const fromClaude = box.payload("claude", "PreToolUse-bash", { tool_input: { command } });
  const fromCursor = box.payload("cursor", "preToolUse-shell", { tool_input: { command } });
  const shared = async () =>
    [
      await send(claude.PreToolUse[0].hooks[0].command, fromClaude),
      await send(claude.PreToolUse[0].hooks[0].command, fromCursor),
      await send(cursor.beforeShellExecution[0].command, box.payload("cursor", "beforeShellExecution", { command })),
    ].map(({ verdict }) => verdict);
  await box.install();
  assertEquals(await shared(), ["deny", undefined, "deny"]);
  succeeded(await box.installed(["install", "--hosts", "claude,cursor"]));
  assertEquals(await shared(), [undefined, undefined, undefined]);
  assertEquals((await box.throughWiredHook(command)).verdict, "deny");
  assertStringIncludes(box.read(`${box.home}/.claude/skills/harness-init/SKILL.md`), "tlc init --dry-run --json");
});

Deno.test("config shows each value's origin, and sets one without losing a comment", async () => {
  using box = await configured('{\n  // mine\n  "mode": "focus"\n}\n');
  const get = async (key) =>
    (await box.tlcJson(["config", "get", key])).keys.map(({ value, origin }) => [value, origin]);
  assertEquals([await get("mode"), await get("grind.maxLoops")], [[["focus", box.path(CONFIG)]], [[5, null]]]);
  for (const [key, value] of [["grind.maxLoops", "2"], ["projectName", "2024"], ["grind.testCommand", '["true"]']]) {
    succeeded(await box.tlc(["config", "set", key, value, "--yes"]));
  }
  succeeded(await box.tlc(["config", "unset", "mode", "--yes"]));
  assertEquals([(await get("projectName"))[0][0], (await get("grind.maxLoops"))[0][0], (await get("mode"))[0][0]], [
    "2024",
    2,
    "solo",
  ]);
  assertStringIncludes(box.read(CONFIG), "// mine");
  succeeded(await box.tlc(["gate", "run"]));
  assertMatch((await box.tlc(["config", "list"])).stdout, /^grind.maxLoops +2 +\S+config.json$/m);

  const before = box.read(CONFIG);
  assertStringIncludes((await box.tlc(["config", "set", "grind.maxloop", "2", "--yes"])).stderr, '"grind.maxLoops"?');
  assertStringIncludes((await box.tlc(["config", "set", "mode", "loud", "--yes"])).stderr, '"paired" or');
  assertStringIncludes((await box.tlc(["config", "set", "roots", '["/"]', "--yes"])).stderr, "--global");
  assertEquals((await box.tlc(["config", "set", "mode", "paired"])).code, 1);
  assertEquals(box.read(CONFIG), before);
  assertEquals((await new Agent(box).asks("tlc config set mode solo --yes")).rule, "policy-surface-write");
});

Deno.test("bash completes commands, subcommands and flags", async () => {
  using box = new Sandbox();
  box.write("tlc.bash", (await box.tlc(["completions", "bash"])).stdout);
  const complete = async (...words) =>
    (await box.run([
      "bash",
      "-c",
      '. ./tlc.bash; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _tlc; echo "${COMPREPLY[*]}"',
      "-",
      "tlc",
      ...words,
    ])).stdout.trim();
  assertEquals([await complete("unin"), await complete("gate", "te"), await complete("harness", "undo", "--l")], [
    "uninstall",
    "test-command test",
    "--list",
  ]);
  assertEquals([await complete("obs", "r"), await complete("lessons", "sy"), await complete("replay", "t")], [
    "report rollup",
    "sync-rules",
    "",
  ]);
});
