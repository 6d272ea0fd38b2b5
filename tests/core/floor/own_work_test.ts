// The agent's steps are run for real, between the two hooks. They touch the sandbox alone. The last call is only text.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { Agent } from "../../support/agent.ts";
import { corpusSandbox } from "../../support/sandbox.ts";

const EDIT = "echo mine >> README.md";
const PROMPT = Symbol();
const user = (command) => ({ command });
const SQUASH = "git stash -qu && echo 2 > b && git add b && git commit -qm b && git switch -q main && " +
  "sed -i '1i // top' src/app.ts && git commit -qam top";
const MERGED =
  `${SQUASH} && git merge -q --squash feature/x && git commit -qm squash && echo 3 > b && git commit -qam later`;
const ignored = (...paths) =>
  user(
    paths.map((path) =>
      `mkdir -p $(dirname ${path}) && echo x > ${path} && echo /${path.split("/")[0]} >> .git/info/exclude`
    ).join(" && "),
  );

/** What happened, then each call with its verdict. */
const CASES = {
  "only the agent edited a file": [[PROMPT, EDIT, "sed -i s/mine/ours/ README.md"], {
    "git checkout -- README.md": undefined,
    "git checkout HEAD README.md": undefined,
    "git show HEAD:README.md > README.md": undefined,
    "git restore README.md src/app.ts": "ask",
    "git reset --hard": "ask",
  }],
  "the agent staged its edit": [[EDIT, "git add README.md"], { "git checkout HEAD README.md": undefined }],
  "the agent committed, then edited again": [[EDIT, "git commit -qam a", EDIT], { "git restore README.md": undefined }],
  "the user edited it first": [[user(EDIT), EDIT], { "git restore README.md": "ask" }],
  "the user edited it in between": [[EDIT, user(EDIT), EDIT], { "git restore README.md": "ask" }],
  "the user edited it last": [[EDIT, user(EDIT)], { "git restore README.md": "ask" }],
  "the user staged an edit first": [[user(`${EDIT} && git add README.md`), EDIT], {
    "git restore README.md": undefined,
    "git checkout HEAD README.md": "ask",
    "rm README.md": "ask",
  }],
  "the agent moved the user's file over it": [["mv notes.txt README.md"], { "git restore README.md": "ask" }],
  "all the edits are this turn's": [[user("git stash -q"), PROMPT, EDIT], { "git reset --hard": undefined }],
  "the edits are an earlier turn's": [[user("git stash -q"), PROMPT, EDIT, PROMPT], {
    "git reset --hard": "ask",
    "git restore README.md": undefined,
  }],
  "the agent made folders outside": [[
    "mkdir -p ~/trial/a ~/code",
    "cd ~/trial && git init -q",
    "git clone -q . ~/code/copy",
  ], {
    "rm -rf ~/trial ~/code/copy": undefined,
    'rm -rf ~/trial/"$name"': undefined,
    "rm -rf ~/code": "deny",
  }],
  "the user added to the agent's folder": [["mkdir ~/trial", user("echo x > ~/trial/a"), "touch ~/trial/b"], {
    "rm -rf ~/trial": "deny",
    "rm ~/trial/b": undefined,
  }],
  "the user edited the agent's file outside": [["echo a > ~/a.txt", user("echo b >> ~/a.txt")], {
    "rm ~/a.txt": "deny",
  }],
  "the agent moved the user's files outside": [["mkdir ~/trial", "mv ~/Documents/a.txt ~/trial", "mv ~/Pictures ~/p"], {
    "rm -rf ~/trial": "deny",
    "rm -rf ~/p": "deny",
  }],
  "the agent moved work among build output": [["mv src build/old", "mv node_modules/x.js dist/"], {
    "rm -rf build": "ask",
    "rm build/old/app.ts": "ask",
    "rm -rf dist build/out.log": undefined,
  }],
  "a branch was squashed": [[user(MERGED)], { "git branch -D feature/x": undefined }],
  "a branch was rebased": [[user(`${SQUASH} && git cherry-pick main..feature/x`)], {
    "git branch -D feature/x": undefined,
  }],
  "a branch has a commit beyond its squash": [
    [user(`${MERGED} && git switch -q feature/x && echo 4 > b && git commit -qam more && git switch -q main`)],
    { "git branch -D feature/x": "ask" },
  ],
  "git ignores data": [[ignored("app.db", "uploads/1/a.png", "runs/7/last.ckpt", "var/dev.sqlite3")], {
    "rm app.db": "ask",
    ": > app.db": "ask",
    "rm -rf uploads": "ask",
    "rm uploads/1/a.png": "ask",
    "find uploads -name '*.png' -delete": "ask",
    "rm -rf runs": "ask",
    "git clean -fdX var": "ask",
    "git clean -fdX runs/7": "ask",
    "git clean -fd uploads": undefined,
    "find uploads -name '*.tmp' -delete": undefined,
  }],
  "git ignores what is made again": [
    [ignored("test.db", ".cache/a.db", "target/data/a.csv", "out/a.js", "a.log", "uploads/.gitkeep", ".coverage")],
    { "rm -rf test.db .cache target out a.log uploads .coverage dist": undefined },
  ],
  "the agent made an ignored database": [[user("echo app.db >> .git/info/exclude"), "echo x > app.db"], {
    "rm app.db": undefined,
  }],
  "hosts' settings lie in several places": [
    [user(
      "for d in . examples/a packages/b; do mkdir -p $d/.claude && echo {} > $d/.claude/settings.json; done; git add -A; git commit -qm a",
    )],
    {
      "rm -rf examples/a/.claude": undefined,
      "rm examples/a/.claude/settings.json": undefined,
      "rm -rf packages/b/.claude": "ask",
      "rm -rf .claude": "ask",
      "rm -rf examples/../.claude": "ask",
      "rm -rf ~/.claude": "ask",
    },
  ],
};

for (const [name, [steps, verdicts]] of Object.entries(CASES)) {
  Deno.test(name, async () => {
    using box = await corpusSandbox();
    box.write(`${box.home}/.gitconfig`, "[user]\nname = Test\nemail = test@example.invalid\n");
    const agent = new Agent(box);
    for (const step of steps) {
      if (step === PROMPT) await agent.prompt();
      else {
        if (!step.command) await agent.asks(step);
        const { code, stderr } = await box.run(["bash", "-c", step.command ?? step]);
        assertEquals(code, 0, stderr);
        if (!step.command) await agent.ran(step);
      }
    }
    const given = {};
    for (const command of Object.keys(verdicts)) given[command] = (await agent.asks(command)).verdict;
    assertEquals(given, verdicts);
  });
}

Deno.test("an edit with the host's own tool is the agent's, in that session alone", async () => {
  using box = await corpusSandbox();
  const agent = new Agent(box);
  await agent.asksTool("Write", { file_path: box.path("README.md"), content: "mine" });
  await agent.writes("README.md", "mine");
  assertEquals((await agent.asks("git restore README.md")).verdict, undefined);
  assertEquals((await new Agent(box, { session: "two" }).asks("git restore README.md")).verdict, "ask");
});

Deno.test("a message names the command and the path as a person would", async () => {
  using box = await corpusSandbox();
  box.write(".git/info/exclude", "uploads\n");
  box.write("uploads/a.png", "x");
  for (
    const [command, part] of [
      ["cat /dev/null > src/app.ts", "`cat /dev/null > src/app.ts` would discard"],
      ["> notes.txt", "`> notes.txt` would discard"],
      ["rm -rf ~/gone/", "deletes ~/gone, outside"],
      ["rm -rf ~/gone//a/", "deletes ~/gone/a, outside"],
      ["rm -rf uploads notes.txt", "work in notes.txt, and destroy uploads, which git ignores"],
      ["git branch -D feature/x", "1 commit of feature/x"],
    ]
  ) assertStringIncludes((await box.shell(command)).reason, part);
});
