import { assertEquals, assertFalse, assertMatch, assertObjectMatch, assertStringIncludes } from "@std/assert";
import { Sandbox } from "../../support/sandbox.ts";
import { snapshot, succeeded } from "../setup/support.ts";
import { callRow, keepCalls, keepRealTranscripts, verdicts } from "./support.ts";

Deno.test("real transcripts of both hosts are found, and each call is judged once, where it ran", async () => {
  using box = await new Sandbox().repository({ "src/a.ts": "" });
  keepRealTranscripts(box);
  assertObjectMatch(await box.tlcJson(["replay"]), {
    transcripts: 5,
    counts: { calls: 15, depends: 1, deny: 0, repeated: 0 },
    unread: { files: [], lines: 0, calls: 0 },
  });
  keepRealTranscripts(box, {
    "echo one": "git push -f",
    "echo coded": "terraform destroy",
    "echo child": "git commit -am wip",
    "general-purpose": "Explore",
    "{{project}}/made.txt": "{{project}}/.tlc/harness/config.json",
  });
  const { rules } = await box.tlcJson(["replay"]);
  const counts = Object.fromEntries(rules.map(({ rule, verdict, count }) => [`${verdict} ${rule}`, count]));
  assertObjectMatch(counts, {
    "deny history-rewrite": 2,
    // Codex cannot ask.
    "deny infra-destruction": 1,
    "deny subagent-read-only": 1,
    "deny policy-surface-write": 1,
  });
  const named = await box.tlcJson(["replay", `${box.home}/.claude/projects/app/session.jsonl`]);
  assertEquals([named.transcripts, named.counts.calls], [2, 6]);
});

Deno.test("a call is judged in its own directory", async () => {
  using box = await new Sandbox().repository({ "src/a.ts": "" });
  keepRealTranscripts(box, { "echo two": "cat marked", "echo inner": "cat marked" });
  box.config({ floor: { custom: { marked: { verdict: "deny", paths: ["src/marked"], on: ["read"] } } } });
  assertEquals((await box.tlcJson(["replay"])).counts.deny, 3);
});

Deno.test("older Codex rows, which record only the request, are read too", async () => {
  using box = await new Sandbox().repository();
  const call = (name, input) => ({ type: "function_call", name, arguments: JSON.stringify(input), call_id: name });
  const rows = [
    call("shell", { command: ["bash", "-lc", "git push -f"] }),
    call("shell_command", { command: "cat .env" }),
    { type: "local_shell_call", call_id: "3", action: { command: ["git", "push", "--force", "a b"] } },
  ].map((payload) => ({ type: "response_item", payload }));
  const opening = { type: "session_meta", payload: { id: "old", cwd: box.project } };
  box.write(
    `${box.home}/moved/archived_sessions/a.jsonl`,
    [opening, ...rows].map((row) => JSON.stringify(row)).join("\n"),
  );
  const { counts } = await box.tlcJson(["replay"], { env: { CODEX_HOME: `${box.home}/moved` } });
  assertEquals([counts.calls, counts.deny], [3, 3]);
});

Deno.test("what depends on state that is gone is said, not guessed, whether or not the project is there", async () => {
  using box = await new Sandbox().repository({ "src/a.ts": "", "README.md": "" });
  box.write("src/a.ts", "unsaved today");
  box.write(`${box.home}/report.txt`, "made by the call");
  const expected = {
    "git push --force": "deny history-rewrite",
    "rm -rf ~/Documents": "deny outside-project-destruction",
    "cat .env": "deny secret-access",
    "cat ~/.ssh/id_rsa": "deny secret-access",
    "terraform destroy": "ask infra-destruction",
    "git reset --hard": "depends work-loss git",
    "git stash drop": "depends work-loss git",
    "git add -A && git commit -m a": "depends secret-write git",
    "git branch -D topic": "depends work-loss git",
    "rm src/a.ts": "depends work-loss git",
    "rm long-gone.txt": "depends work-loss git",
    "rm -rf *": "depends work-loss git",
    "find . -name '*.log' -delete": "depends work-loss git",
    "git ls-files -m | xargs rm": "depends work-loss git",
    "npm test > ~/report.txt": "depends outside-project-destruction files",
  };
  const harmless = ["ls", "npm test", "cd src && cat a.ts", "rm -rf node_modules", "git commit -am a"];
  const calls = [...Object.keys(expected), ...harmless, ["Read", { file_path: box.path("README.md") }]];
  const file = keepCalls(box, calls);
  assertEquals(await verdicts(box), expected);

  const gone = `${box.home}/code/gone`;
  keepCalls(box, calls.slice(0, -1), { cwd: gone });
  assertEquals(await verdicts(box, [file]), expected);
  assertEquals((await box.tlcJson(["replay", file])).goneProjects, [gone]);

  // A file that is older than the call was there.
  Deno.utimeSync(`${box.home}/report.txt`, 1000, 1000);
  assertEquals((await verdicts(box, [file]))["npm test > ~/report.txt"], "deny outside-project-destruction");
});

Deno.test("a certain verdict is the one that the hook gives", async () => {
  using box = await new Sandbox().repository();
  box.config({ attribution: { enabled: true }, shortcuts: { enabled: true }, mode: "paired" });
  const calls = ["git commit -m a -m 'Generated with ChatGPT'", "npm test || true", "git push", "git commit -n -m a"];
  keepCalls(box, calls);
  const replayed = await verdicts(box);
  for (const call of calls) {
    const { verdict, rule } = await box.shell(call);
    assertEquals(replayed[call], `${verdict} ${rule}`);
  }
});

Deno.test("--config tries another policy, and what needs a live session is named", async () => {
  using box = await new Sandbox().repository();
  box.write(".tlc/harness/rules/tested.md", "---\non: push\nrequire: command(npm test)\notherwise: deny\n---\n");
  keepCalls(box, ["git push", "npm run ship", "terraform destroy"]);
  assertEquals(await verdicts(box), { "terraform destroy": "ask infra-destruction" });
  box.write("trial.json", {
    floor: { onAsk: "deny", custom: { publish: { verdict: "deny", commands: ["npm run ship"] } } },
    rules: { enabled: true },
    comments: { enabled: true },
    shell: { stallDetection: true },
  });
  const tried = await verdicts(box, ["--config", "trial.json"]);
  assertObjectMatch(tried, {
    "terraform destroy": "deny infra-destruction",
    "git push": "depends rule:tested session",
  });
  assertMatch(tried["npm run ship"], /^deny .*publish/);
  assertMatch((await box.tlc(["replay", "--config", "trial.json"])).stdout, /Not replayed.*shell-stall, comments/);

  box.write("trial.json", { floor: { onAks: "deny" } });
  const mistaken = await box.tlc(["replay", "--config", "trial.json"]);
  assertEquals([mistaken.code, mistaken.stdout], [1, ""]);
  assertStringIncludes(mistaken.stderr, 'Did you mean "floor.onAsk"');
});

Deno.test("only this project's sessions are replayed without --all, and a fork's copies once", async () => {
  using box = await new Sandbox().repository({ "src/a.ts": "" });
  assertMatch(succeeded(await box.tlc(["replay"])).stdout, /Found no transcript of[^]*--all/);
  const file = keepCalls(box, ["git push -f"], { cwd: box.path("src") });
  box.write(file.replace("one", "fork"), box.read(file));
  keepCalls(box, ["cat .env"], { cwd: `${box.project}-other`, name: "other" });
  assertObjectMatch((await box.tlcJson(["replay"])).counts, { calls: 1, repeated: 1 });
  assertEquals((await box.tlcJson(["replay", "--all"])).counts.calls, 2);
  assertEquals((await box.tlcJson(["replay", `${box.home}/.claude`])).counts.calls, 2);
});

Deno.test("it runs nothing, not even git, writes nothing, and shows no secret or escape", async () => {
  using box = await new Sandbox().repository();
  const token = `ghp_${"a1".repeat(18)}`;
  keepCalls(box, [`touch made; TOKEN=${token} git push -f # \x1b[2J`, "git reset --hard", `cat ${token}/.env`]);
  Deno.chmodSync(box.write(`${box.root}/bin/git`, `#!/bin/sh\n: > ${box.root}/ran\n`), 0o755);
  const before = snapshot(box.root);
  const env = { PATH: `${box.root}/bin:${box.env.PATH}` };
  const outputs = [await box.tlc(["replay"], { env }), await box.tlc(["replay", "--json"], { env })];
  assertEquals(snapshot(box.root), before);
  assertMatch(
    outputs[0].stdout,
    /refused\n.*history-rewrite: 1 call\n.*\\u001b\[2J[^]*state that is gone\n.*work-loss/,
  );
  for (const { stdout } of outputs) assertFalse(stdout.includes(token) || stdout.includes("\x1b"));
});

Deno.test("bad input is counted or named, and the rest is still judged", async () => {
  using box = await new Sandbox().repository();
  const odd = [["Bash", null], ["Write", { file_path: 7 }], ["Read", { file_path: "a\0b" }]];
  const lines = [
    ...odd.map((call) => callRow(call, box.project)),
    ...["{cut off", "[1]", "", '{"type":"assistant","message":{"content":[null,3]}}'],
    callRow("git push -f", box.project, { timestamp: "soon" }),
  ];
  box.write("odd.jsonl", lines.join("\r\n"));
  box.write("notes.txt", "Not a transcript.\n");
  const { code, stdout, stderr } = await box.tlc(["replay", "odd.jsonl", "notes.txt", "--json"]);
  assertObjectMatch(JSON.parse(stdout), { counts: { deny: 1 }, unread: { lines: 2, calls: 2 } });
  assertEquals(code, 1);
  assertStringIncludes(stderr, "notes.txt is not a transcript of Claude Code or Codex");
  for (const [args, exit] of [[["absent"], 1], [["--all", "odd.jsonl"], 2], [["--config", "absent"], 1]]) {
    assertEquals((await box.tlc(["replay", ...args])).code, exit);
  }
});
