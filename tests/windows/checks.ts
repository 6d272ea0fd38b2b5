// Runs inside Wine, in order: one install, from its first hook to its removal. No command of a case is ever run.
import { assertEquals, assertMatch } from "@std/assert";
import { dirname } from "../../core/lib/paths.ts";
import { until } from "../../core/rails/turn/comments/forms.ts";
import { exists } from "../../platform/os/setup-files.ts";
import { backslashed, CASES, HOME, PLAIN_HOME, PROJECT, respelled, VARIABLES } from "./cases.ts";

const SOURCE = "C:/source";
const SETTINGS = `${HOME}/.claude/settings.json`;
const RUNTIME = `${HOME}/.tlc/harness/runtime`;
const COMMAND = `${HOME}/.local/bin/tlc.cmd`;
const OWN_SETTINGS = '{ "theme": "dark" }\r\n';

/** Through cmd, as Git Bash and PowerShell start a batch file. */
async function start(program, words, { stdin = "", env } = {}) {
  const child = new Deno.Command("cmd", {
    args: ["/d", "/s", "/c", `""${backslashed(program)}" ${words}"`],
    windowsRawArguments: true,
    cwd: PROJECT,
    env: { ...VARIABLES, ...env },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const writer = child.stdin.getWriter();
  await writer.write(new TextEncoder().encode(stdin)).then(() => writer.close()).catch(() => {});
  const { code, stdout, stderr } = await child.output();
  return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}

function wiredLauncher() {
  const [{ hooks: [{ command }] }] = JSON.parse(Deno.readTextFileSync(SETTINGS)).hooks.PreToolUse;
  return /^'(.+)' hook claude tool-before$/.exec(command)[1];
}

function hook(command, { host = "claude", session = crypto.randomUUID(), env } = {}) {
  const call = { tool_name: "Bash", tool_input: { command }, tool_use_id: crypto.randomUUID() };
  const payload = { hook_event_name: "PreToolUse", session_id: session, cwd: backslashed(PROJECT), ...call };
  const options = { stdin: JSON.stringify(payload), env: { CLAUDE_PROJECT_DIR: payload.cwd, ...env } };
  return start(wiredLauncher(), `hook ${host} tool-before`, options);
}

async function ruleFor(command, options) {
  const { code, stdout, stderr } = await hook(command, options);
  assertEquals([code, stderr], [0, ""]);
  return /rule=([\w-]+)/.exec(stdout)?.[1] ?? "none";
}

/** The cases that got another rule than they should, as `isRight` sees it. Three hooks run at a time. */
async function misjudged(cases, options, isRight) {
  const wrong = [];
  const queue = cases.values();
  await Promise.all([1, 2, 3].map(async () => {
    for (const each of queue) {
      const rule = await ruleFor(each.command, options);
      if (!isRight(each, rule)) wrong.push(`${each.command} => ${rule}`);
    }
  }));
  return wrong;
}

function build() {
  return /Build: (\S+)/.exec(Deno.readTextFileSync(`${RUNTIME}/tlc.cmd`))[1];
}

Deno.test("install wires Claude Code, and lacks only Git Bash for its self-check", async () => {
  Deno.mkdirSync(`${HOME}/.claude`);
  Deno.writeTextFileSync(SETTINGS, OWN_SETTINGS);
  const { stdout, stderr } = await start("C:/deno.exe", `run -A ${SOURCE}/install.ts --no-compile`);
  assertMatch(stdout + stderr, /self-check failed.+git/s);
  assertEquals(wiredLauncher(), `${RUNTIME}/tlc.cmd`);
});

Deno.test("the typed command passes on quoted arguments, and gives back the exit code", async () => {
  const { stdout } = await start(COMMAND, 'check "git push --force"');
  assertMatch(stdout, /history-rewrite/);
  assertEquals((await start(COMMAND, "no-such-command")).code, 2);
});

// Codex's shell on Windows is PowerShell.
for (const [dialect, host] of [["bash", "claude"], ["powershell", "codex"]]) {
  Deno.test(`the hook judges a path in ${dialect} by where it leads`, async () => {
    const cases = Object.entries(CASES[dialect]).flatMap(([rule, all]) => all.map((command) => ({ command, rule })));
    assertEquals(await misjudged(cases, { host }, ({ rule }, found) => found === rule), []);
  });
}

Deno.test("the corpus's cases that name a place get their verdicts", async () => {
  const lines = Deno.readTextFileSync(`${SOURCE}/tests/fixtures/corpus/commands.jsonl`).trim().split("\n");
  const cases = lines.map((line) => JSON.parse(line))
    .filter(({ kind, command }) => kind !== "work-loss" && /\{\{|~|HOME|\/tmp|mktemp|\.\.|\/dev\//.test(command));
  const env = {
    USERPROFILE: PLAIN_HOME,
    TLC_HOME: `${PLAIN_HOME}/.tlc/harness`,
    TLC_BIN_DIR: `${PLAIN_HOME}/.local/bin`,
  };
  const isRight = ({ expect }, rule) => rule !== "unjudged-call" && (rule === "none") === (expect === "pass");
  console.log(`${cases.length} cases`);
  assertEquals(
    await misjudged(cases.map((each) => ({ ...each, command: respelled(each.command) })), { env }, isRight),
    [],
  );
});

Deno.test("hooks that run at once in one session each answer and leave a record", async () => {
  const commands = Array.from({ length: 6 }, (_, index) => `git push --force origin parallel-${index}`);
  const rules = await Promise.all(commands.map((command) => ruleFor(command, { session: "parallel" })));
  assertEquals(rules, commands.map(() => "history-rewrite"));
  const { stdout } = await start(COMMAND, "why 6 --json");
  assertEquals(new Set(stdout.match(/parallel-\d/g)).size, commands.length);
});

Deno.test("a hook whose script is empty refuses the call", async () => {
  const script = `${RUNTIME}/tlc-builds/${build()}/tool-before.js`;
  const whole = Deno.readFileSync(script);
  Deno.writeTextFileSync(script, "");
  const { code } = await hook("git status");
  Deno.writeFileSync(script, whole);
  assertEquals(code, 2);
});

Deno.test("update replaces the launcher that runs it, and the new build guards", async () => {
  const manifest = JSON.parse(Deno.readTextFileSync(`${SOURCE}/deno.json`));
  Deno.writeTextFileSync(`${SOURCE}/deno.json`, JSON.stringify({ ...manifest, version: "99.0.0" }));
  const { stdout, stderr } = await start(COMMAND, "update");
  assertMatch(build(), /^99\.0\.0-/, stdout + stderr);
  assertEquals(await ruleFor("git push --force"), "history-rewrite");
});

Deno.test("uninstall gives the settings back, and removes the command and the runtime that it runs from", async () => {
  const { code, stdout, stderr } = await start(COMMAND, "uninstall --yes");
  assertEquals([code, stderr], [0, ""], stdout + stderr);
  assertEquals(Deno.readTextFileSync(SETTINGS), OWN_SETTINGS);
  assertEquals(exists(COMMAND), false);
  await until(dirname(RUNTIME), () => !exists(RUNTIME));
});
