import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { COMMANDS } from "../../cli.ts";
import { runProgram } from "../../platform/os/programs.ts";
import { Sandbox } from "../support/sandbox.ts";
import { hold } from "../support/wait.ts";

Deno.test("check gives the verdict, the rule and the effects, and runs and records nothing", async () => {
  using box = await new Sandbox().repository();
  const report = await box.tlcJson(["harness", "check", "touch made; cd ~ && rm -rf Documents"]);
  assertEquals([report.verdict, report.rule], ["deny", "outside-project-destruction"]);
  assertEquals(report.effects.at(-1), { kind: "delete", subject: `${box.home}/Documents` });
  assertEquals([box.exists("made"), box.exists(box.tlcHome)], [false, false]);
  assertMatch((await box.tlc(["check", "ls"])).stdout, /^pass/);
});

Deno.test("why shows decisions newest first, with secrets masked and escapes as text", async () => {
  using box = await new Sandbox().repository();
  const secrets = ["hunter2hunter2", `ghp_${"a1".repeat(18)}`, "s3cr3tvalue", "letmein99", "opaque-token-value"];
  await box.shell(
    `DB_PASSWORD=${secrets[0]} git push -f https://me:${secrets[2]}@example.com/r # ${secrets[1]} \x1b[2J`,
  );
  await box.shell(`mysql -p${secrets[3]} -e 'DROP TABLE a'; curl -H 'Authorization: Bearer ${secrets[4]}' example.com`);
  const { stdout } = await box.tlc(["why"]);
  assertMatch(stdout, /ask {2}infra-destruction[^]*deny {2}history-rewrite[^]*\\u001b\[2J/);
  const stored = (await box.run(["grep", "-rh", "", box.tlcHome])).stdout;
  assertEquals(secrets.filter((secret) => (stored + stdout).includes(secret)), []);
  assertEquals((await box.tlcJson(["why", "1"])).decisions.length, 1);
});

Deno.test("allow lets that exact call through once, in that directory", async () => {
  using box = await new Sandbox().repository({ "src/a.ts": "" });
  await box.shell("git push -f");
  const unattended = await box.tlc(["allow"]);
  assertEquals(unattended.code, 1);
  assertStringIncludes(unattended.stderr, "--yes");
  assertEquals((await box.tlc(["allow", "--yes"])).code, 0);
  assertEquals((await box.shell("git push -f origin")).verdict, "deny");
  assertEquals((await box.shell("git push -f", { fields: { cwd: box.path("src") } })).verdict, "deny");
  const racing = await Promise.all([1, 2, 3].map(() => box.shell("git push -f")));
  assertEquals(racing.map(({ verdict }) => verdict).sort(), ["deny", "deny", undefined]);
  assertEquals(racing.find(({ verdict }) => !verdict).stdout, "");
});

Deno.test("a pass expires, survives a host that shows a read twice, and never covers policy", async () => {
  using box = await new Sandbox().repository();
  assertStringIncludes((await box.tlc(["allow", "--yes"])).stderr, "no such refusal");
  const file_path = box.write(".env", "TOKEN=h8Kq2zLw4Tb");
  const preview = box.payload("cursor", "preToolUse-read", { tool_input: { file_path } });
  const read = box.payload("cursor", "beforeReadFile", { file_path });
  await box.hook("cursor", preview);
  await box.tlc(["allow", "--yes"]);
  const verdicts = [];
  for (const payload of [preview, read, preview]) verdicts.push((await box.hook("cursor", payload)).verdict);
  assertEquals(verdicts, [undefined, undefined, "deny"]);

  await box.tlc(["allow", "--yes"]);
  const [{ name }] = Deno.readDirSync(`${box.tlcHome}/state/passes`);
  box.write(`${box.tlcHome}/state/passes/${name}`, { version: 1, expires: new Date(Date.now() - 1000) });
  assertEquals((await box.hook("cursor", read)).verdict, "deny");

  await box.shell("git push -f; rm -rf .tlc");
  const policy = await box.tlc(["allow", "--yes"]);
  assertEquals(policy.code, 1);
  assertStringIncludes(policy.stderr, "no pass allows");
});

async function commandsListed(box, ...flags) {
  return [...(await box.tlc(["help", ...flags])).stdout.matchAll(/^ {2}(\S+) {2,}\S/gm)].map(([, name]) => name);
}

Deno.test("help shows twelve commands at most, and --all, --json and the completions have every one", async () => {
  using box = new Sandbox();
  const [first, every] = [await commandsListed(box), Object.keys(COMMANDS).sort()];
  assert(first.length <= 12 && first.includes("init"), first.join(" "));
  assertEquals((await commandsListed(box, "--all")).sort(), every);
  assertEquals((await box.tlcJson(["help"])).commands.map(({ name }) => name).sort(), every);
  assertEquals((await box.tlc(["completions", "bash"])).stdout.match(/then words="(.*)"/)[1].split(" ").sort(), every);
});

Deno.test("config list shows what differs from the defaults and where it is set, and the rest on request", async () => {
  using box = await new Sandbox().repository();
  const rows = async (...flags) =>
    (await box.tlc(["config", "list", ...flags])).stdout.split("\n").map((row) => row.split(/ {2,}/))
      .filter((cells) => cells.length === 3);
  assertEquals(await rows(), []);
  await box.tlc(["config", "set", "grind.maxLoops", "2", "--yes"]);
  await box.tlc(["config", "set", "undo.enabled", "true", "--yes"]);
  await box.tlc(["mode", "focus", "--yes"]);
  assertEquals((await rows()).sort(), [
    ["grind.maxLoops", "2", ".tlc/harness/config.json"],
    ["mode", '"focus"', "a switch on this machine"],
  ]);
  const { keys } = await box.tlcJson(["config", "list"]);
  assert(keys.length > 100);
  assertEquals((await rows("--all")).map(([key]) => key), keys.map(({ key }) => key));
});

Deno.test("every command has help, and a mistake names the fix", async () => {
  using box = new Sandbox();
  const names = Object.keys(COMMANDS);
  await Promise.all(
    names.map(async (name) => assertMatch((await box.tlc([name, "--help"])).stdout, new RegExp(`^Usage: tlc ${name}`))),
  );
  const mistakes = [
    [["stauts"], 'Did you mean "status"'],
    [["--verison"], 'Did you mean "--version"'],
    [["why", "--jsno"], "Did you mean --json"],
    [["config", "lst"], 'Did you mean "list"'],
    [["mode", "fokus"], 'Did you mean "focus"'],
    [["obs", "report", "--days"], "--days needs a value"],
    [["obs", "rollup"], "give the session"],
    [["why", "ten"], "whole number"],
    [["check"], "in quotes"],
  ];
  for (const [args, advice] of mistakes) {
    const { code, stderr } = await box.tlc(args);
    assertEquals(code, 2);
    assertStringIncludes(stderr, advice);
  }
  assertMatch((await box.tlc(["--version"])).stdout, /^tlc \d+\.\d+\.\d+\n$/);
});

Deno.test("a warning that quotes a repository's files cannot act on the terminal", async () => {
  using box = await new Sandbox("app\x1b[2J").repository();
  box.config({ "\x1b[2J": true });
  for (const args of [["check", "ls"], ["config"], ["contract", "preview"], ["gate", "run"]]) {
    const { stderr } = await box.tlc(args);
    assertStringIncludes(stderr, "unknown key");
    assert(!stderr.includes("\x1b"), args.join(" "));
  }
});

Deno.test("a program whose child holds its output open is given up on", async () => {
  using box = new Sandbox();
  using _ = hold(`${box.root}/end`);
  const lingering = `flock '${box.root}/end' true & exit 0`;
  const { failure } = await runProgram(["sh", "-c", lingering], { timeoutSeconds: 0.1 });
  assertStringIncludes(failure, "no answer");
});
