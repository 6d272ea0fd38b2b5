// Which turns are gated, and on what.
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { Agent } from "../../../support/agent.ts";
import { Sandbox } from "../../../support/sandbox.ts";
import { CHECK, distinctRuns, gated, runs } from "./support.ts";

Deno.test("a change in any language, under any name, is gated", async () => {
  using box = await gated();
  const agent = new Agent(box);
  for (const path of ["lib/a.rb", "app/Main.java", "src/größe 日本.ts", "main.go", "Makefile", "requirements.txt"]) {
    assertEquals((await agent.turn({ [path]: "BROKEN\n" })).rule, "grind", path);
    Deno.removeSync(box.path(path));
  }
});

Deno.test("the user's own dirt, prose and a commit alone run no gate", async () => {
  using box = await gated();
  const agent = new Agent(box);
  box.write("src/app.js", "BROKEN\n");
  assertEquals((await agent.turn()).stdout, "");
  assertEquals((await agent.turn({ "README.md": "more\n", "notes.txt": "x", "LICENSE": "x" })).stdout, "");
  await agent.prompt();
  await box.git("commit", "-qam", "wip");
  await agent.ran("git commit -am wip");
  assertEquals((await agent.stop()).stdout, "");
  assertEquals(runs(box), []);
});

Deno.test("older work that a turn checks out or merges is not the turn's own", async () => {
  using box = await gated({}, {}, { comments: { enabled: true } });
  const agent = new Agent(box);
  const longAgo = [
    "env",
    "GIT_COMMITTER_DATE=2020-01-01T00:00:00Z",
    "git",
    "-c",
    "user.name=A",
    "-c",
    "user.email=a@example.com",
  ];
  const commitOn = async (branch, path, text) => {
    await box.git("checkout", "-qB", branch, "start");
    box.write(path, text);
    await box.git("add", "-A");
    assertEquals((await box.run([...longAgo, "commit", "-qm", branch])).code, 0);
  };
  const turn = async (args, files = {}) => {
    await agent.prompt();
    await box.git(...args);
    await agent.edits(files);
    return await agent.stop();
  };
  await box.git("branch", "start");
  await commitOn("theirs", "src/new.js", "// their note\nBROKEN\n");
  await commitOn("ours", "src/app.js", "// our note\nok\n");

  assertEquals((await turn(["checkout", "-q", "theirs"])).stdout, "");
  assertEquals((await turn(["checkout", "-q", "ours"])).stdout, "");
  assertEquals(runs(box), []);

  const edited = await turn(["checkout", "-q", "theirs"], { "src/new.js": "// their note\nok\n// my remark\n" });
  assertMatch(edited.followUp, /added 1 comment .*\n.*my remark/);
  assertEquals(runs(box).length, 1);

  await box.git("checkout", "-qf", "ours");
  const merged = await turn(["merge", "-q", "--no-edit", "theirs"]);
  assertEquals(merged.followUp.match(/rule=\w+/g), ["rule=grind"]);
});

Deno.test("work that the turn already committed, and a deletion, are gated", async () => {
  using box = await gated();
  const agent = new Agent(box);
  await agent.prompt();
  await agent.edits({ "src/app.js": "BROKEN\n" });
  await box.git("commit", "-qam", "wip");
  assertEquals((await agent.stop()).rule, "grind");
  assertStringIncludes((await agent.turn({ "src/app.js": null })).notice, "1 file changed; tests pass");
});

Deno.test("codePaths narrows what counts", async () => {
  using box = await gated({}, {}, { codePaths: ["src"] });
  const agent = new Agent(box);
  assertEquals((await agent.turn({ "srcs/a.js": "BROKEN\n" })).followUp, undefined);
  assertEquals((await agent.turn({ "src/prompt.md": "BROKEN\n" })).rule, "grind");
});

Deno.test("source broken after a test file changed gets no stale pass", async () => {
  using box = await gated({ testCommand: ["sh", "check.sh"] });
  const agent = new Agent(box);
  assertEquals((await agent.turn({ "src/app.test.js": "ok\n" })).followUp, undefined);
  await agent.edits({ "src/app.js": "BROKEN\n" });
  assertEquals((await agent.stop()).rule, "grind");
  assertEquals(distinctRuns(box), ["app:src/app.test.js", "app:"]);
});

Deno.test("a verdict is reused on the same tree, until a command has run", async () => {
  using box = await gated();
  const agent = new Agent(box);
  await agent.turn({ "src/app.js": "fine\n" });
  await agent.stop();
  assertEquals(runs(box).length, 1);
  await agent.turn({ "src/app.js": "BROKEN\n" });
  assertEquals((await agent.stop()).rule, "grind");
  assertEquals(runs(box).length, 3, "a new failure is run twice");
  await agent.ran("npm install");
  await agent.stop();
  assert(runs(box).length > 3);
});

Deno.test("from a subdirectory, the gate runs in the project root", async () => {
  using box = await gated();
  const cwd = box.path("src");
  const agent = new Agent(box, { fields: { cwd }, cwd, env: { CLAUDE_PROJECT_DIR: cwd } });
  assertEquals((await agent.turn({ "main.go": "BROKEN\n" })).rule, "grind");
  assertEquals(distinctRuns(box), ["app:"]);
});

Deno.test("a worktree is gated on its own files, with its main checkout's trust", async () => {
  using box = await gated();
  const cwd = `${box.root}/projects/side`;
  await box.git("worktree", "add", "-q", cwd);
  const agent = new Agent(box, { fields: { cwd }, cwd });
  assertEquals((await agent.turn({ [`${cwd}/src/app.js`]: "BROKEN\n" })).rule, "grind");
  assertEquals(distinctRuns(box), ["side:"]);
  assertEquals((await new Agent(box, { session: "two" }).turn({ "src/app.js": "fine\n" })).followUp, undefined);
});

Deno.test("without git the gates run after any call that could write", async () => {
  using box = new Sandbox();
  box.write("check.sh", CHECK);
  box.config({ grind: { enabled: true, testCommand: "sh check.sh" } });
  await box.tlc(["trust", "--yes"]);
  const agent = new Agent(box);
  assertEquals((await agent.turn()).stdout, "");
  assertEquals(runs(box), []);
  assertEquals((await agent.turn({ "a.py": "BROKEN\n" })).rule, "grind");
});

Deno.test("a project in a folder that its repository ignores counts as having no git", async () => {
  using box = await new Sandbox().repository({ ".gitignore": "scratch/\n" });
  const cwd = box.path("scratch/tool");
  box.write("scratch/tool/check.sh", CHECK);
  box.write("scratch/tool/.tlc/harness/config.json", { grind: { enabled: true, testCommand: "sh check.sh" } });
  await box.tlc(["trust", "--yes"], { cwd });
  const agent = new Agent(box, { fields: { cwd }, env: { CLAUDE_PROJECT_DIR: cwd } });
  assertEquals((await agent.turn({ "scratch/tool/a.py": "BROKEN\n" })).rule, "grind");
});

Deno.test("with no prompt seen, the session's start or else the uncommitted files say what changed", async () => {
  using box = await gated();
  assertEquals((await new Agent(box).stop()).stdout, "");
  box.write("src/app.js", "BROKEN\n");
  assertEquals((await new Agent(box).stop()).rule, "grind");
  const late = new Agent(box, { host: "cursor" });
  await late.start();
  assertEquals((await late.stop()).stdout, "{}");
});

Deno.test("in a monorepo each change goes to the nearest directory's gate", async () => {
  const own = { testCommand: "sh ../../check.sh" };
  using box = await gated(
    { directories: { "packages/api": own, "./packages/web/": own } },
    { "packages/api/a.js": "", "packages/web/a.js": "" },
  );
  const agent = new Agent(box);
  await agent.turn({ "packages/web/a.js": "fine\n" });
  await agent.turn({ "src/app.js": "fine\n" });
  assertStringIncludes((await agent.turn({ "packages/api/a.js": "BROKEN\n" })).followUp, "test gate in packages/api");
  assertEquals(distinctRuns(box), ["web:", "app:", "api:"]);
});

Deno.test("appendFiles hands a gate the changed files, as text", async () => {
  const files = { "-rf.js": "", "src/a $(id).js": "", "src/a.test.js": "", "logo.png": "" };
  for (
    const [appendFiles, lintCommand, expected] of [
      ["auto", ["sh", "check.sh"], ["app:./-rf.js src/a $(id).js src/a.test.js", "app:"]],
      ["auto", "sh check.sh", ["app:"]],
      ["never", ["sh", "check.sh"], ["app:"]],
      ["always", "sh check.sh", ["app:./-rf.js logo.png src/a $(id).js src/a.test.js", "app:src/a.test.js"]],
    ]
  ) {
    using box = await gated({ appendFiles, lintCommand, testCommand: lintCommand });
    await new Agent(box).turn(files);
    assertEquals(runs(box), expected, `${appendFiles} ${lintCommand}`);
  }
});

Deno.test("the docs gate needs no grind, covers prose, and warns or denies", async () => {
  using warns = await gated({ enabled: false }, {}, { docs: { command: "sh check.sh" } });
  const warned = await new Agent(warns).turn({ "README.md": "BROKEN\n" });
  assertEquals(warned.followUp, undefined);
  assertMatch(warned.notice, /warning: the docs gate failed.*README.md/);
  using denies = await gated({}, {}, { docs: { command: "sh check.sh docs", severity: "deny" } });
  const { followUp } = await new Agent(denies).turn({ "src/app.js": "BROKEN\n" });
  assert(followUp.includes("rule=grind") && followUp.includes("rule=docs"), followUp);
});
