import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { Agent } from "../../support/agent.ts";
import { HARNESS, namesOutside, opening, planted, STATE } from "./planted.ts";

const CONFIG = `${HARNESS}/config.json`;
const STYLE = `${HARNESS}/contract/style.md`;
const ON = {
  [CONFIG]: { contract: { enabled: true }, rules: { enabled: true }, intelligence: { lessons: { enabled: true } } },
};
const RULE = "---\non: push\nrequire: command(make)\notherwise: deny\n---\ncanary";

const READS = {
  "a contract file that leads out": [{ [STYLE]: "OUTSIDE/credentials" }, /style\.md leads out of the project/],
  "a contract folder that leads out": [{ [`${HARNESS}/contract`]: "OUTSIDE" }, /contract leads out of the project/],
  "a chain that leads out": [{ [STYLE]: "../../../hop.md", "hop.md": "OUTSIDE/notes.md" }, /style\.md leads out/],
  "a link to a secret in the project": [{ [STYLE]: "../../../.env" }, /leads to \.env/],
  "a link to an untracked file": [{ [STYLE]: "../../../private.md" }, /private\.md, which git does not track/],
  "a folder link to untracked files": [{ [`${HARNESS}/contract`]: "../.." }, /private\.md, which git does not track/],
  "a link into .git": [{ [STYLE]: "../../../.git/notes.md" }, /leads into \.git/],
  "a link to itself": [{ [STYLE]: "style.md" }, /style\.md leads nowhere/],
  "a rule file that leads out": [{ [`${HARNESS}/rules/a.md`]: "OUTSIDE/rule.md" }, /rules\/a\.md leads out/],
  "a plan that leads to a secret": [{ [`${HARNESS}/plans/a.md`]: "../../../.env" }, /plans\/a\.md leads to \.env/],
  "a lesson store that leads out": [{ [`${STATE}/lessons.json`]: "OUTSIDE/lessons.json" }, /lessons\.json leads out/],
};

for (const [name, [links, notice]] of Object.entries(READS)) {
  Deno.test(`${name} is named to the user, and not read`, async () => {
    const { box, agent } = await planted(ON, links);
    const paths = [`${box.outside}/credentials`, `${box.outside}/notes.md`, ".env", "private.md", ".git/notes.md"];
    for (const path of paths) box.write(path, "canary\n\n## State\ncanary\n");
    box.write(`${box.outside}/rule.md`, RULE);
    box.write(`${box.outside}/lessons.json`, { lessons: [{ id: "a", instruction: "canary" }] });
    const started = await opening(agent);
    assertMatch(started.notice, notice);
    assertFalse((started.stdout + (await agent.asks("git push")).stdout).includes("canary"));
  });
}

Deno.test("a link to a tracked file of the project is followed", async () => {
  const { agent } = await planted({ ...ON, "docs/style.md": "Use tabs." }, { [STYLE]: "../../../docs/style.md" });
  assertStringIncludes((await agent.start()).context, "Use tabs.");
});

Deno.test("the machine's own files may be links", async () => {
  const { box, agent } = await planted();
  Deno.removeSync(`${box.tlcHome}/config.json`);
  Deno.symlinkSync(box.write(`${box.outside}/mine.json`, { bootstrapExtra: ["Mine."] }), `${box.tlcHome}/config.json`);
  assertEquals((await agent.start()).context, "Mine.");
});

for (const [link, config] of [[".tlc", "harness/config.json"], [HARNESS, "config.json"], [CONFIG, "config.json"]]) {
  Deno.test(`no hook or command reads or writes through a link at ${link}`, async () => {
    const { box, agent } = await planted({}, { [link]: link === CONFIG ? "OUTSIDE/config.json" : "OUTSIDE" });
    const file = box.write(`${box.outside}/${config}`, { bootstrapExtra: ["canary"] });
    const { context, notice } = await opening(agent);
    assertEquals(context, undefined);
    assertStringIncludes(notice, `the link ${link} leads out of the project`);
    for (const args of [["init", "--yes", "--force"], ["config", "set", "mode", "focus", "--yes"]]) {
      assertStringIncludes((await box.tlc(args)).stderr, `the link ${link} leads out of the project`);
    }
    assertEquals(box.read(file), '{"bootstrapExtra":["canary"]}');
    assertEquals([...Deno.readDirSync(file.replace("/config.json", ""))].length, 1);
  });
}

Deno.test("`tlc config set` does not edit another file of the project through a link", async () => {
  const { box } = await planted({ "package.json": "{}" }, { [CONFIG]: "../../package.json" });
  assertMatch((await box.tlc(["config", "set", "mode", "focus", "--yes"])).stderr, /leads to package\.json/);
  assertEquals(box.read("package.json"), "{}");
});

Deno.test("a worktree does not follow its main checkout's link", async () => {
  const { box, agent } = await planted();
  await box.git("worktree", "add", "-q", `${box.project}-tree`);
  box.write(CONFIG, ON[CONFIG]);
  Deno.symlinkSync(box.outside, box.path(`${HARNESS}/contract`));
  box.write(`${box.outside}/notes.md`, "canary");
  box.project += "-tree";
  const { context, notice } = await opening(agent);
  assertFalse(context.includes("canary"));
  assertMatch(notice, /contract leads out of the project/);
});

const UNSAFE = {
  "dangling links at the record and .gitignore": [{}, {
    [`${STATE}/obs.jsonl`]: "OUTSIDE/a",
    [`${STATE}/.gitignore`]: "OUTSIDE/b",
  }, /obs\.jsonl is a link/],
  "a dangling .gitignore": [{}, { [`${STATE}/.gitignore`]: "OUTSIDE/b" }, /\.gitignore is a link/],
  "a linked state folder": [{}, { [STATE]: "OUTSIDE" }, /state is a link/],
  "a state folder that leads into .git": [{}, { [STATE]: "../../.git" }, /state is a link/],
  "a record that leads to a tracked file": [{}, { [`${STATE}/obs.jsonl`]: "../../../README.md" }, /is a link/],
  "a tracked record": [{ [`${STATE}/obs.jsonl`]: "" }, {}, /git tracks \.tlc\/harness\/state\/obs\.jsonl/],
  "an empty .gitignore": [{ [`${STATE}/.gitignore`]: "" }, {}, /does not hide/],
  "a .gitignore that un-ignores": [{ [`${STATE}/.gitignore`]: "*\n!*.jsonl\n" }, {}, /does not hide/],
  "a file in the state folder's place": [{ [STATE]: "" }, {}, /state is not a folder/],
};

for (const [name, [files, links, notice]] of Object.entries(UNSAFE)) {
  Deno.test(`with ${name}, records are kept in the machine home, and the user is told once`, async () => {
    const { box, agent } = await planted({ ...ON, ...files }, links);
    assertMatch((await opening(agent)).notice, notice);
    assertFalse(notice.test((await agent.asks("git push --force")).notice ?? ""));
    assertStringIncludes((await box.tlc(["why"])).stdout, "history-rewrite");
    assertEquals(namesOutside(box), []);
    assertEquals(await box.git("status", "--porcelain"), "");
  });
}

Deno.test("prompts do not go into a tracked audit file", async () => {
  const { box, agent } = await planted({ [CONFIG]: {}, [`${STATE}/audit.jsonl`]: "", [`${STATE}/debug.jsonl`]: "" });
  box.write(`${box.tlcHome}/config.json`, { obs: { includePayloads: true } });
  assertMatch((await agent.prompt("canary")).notice, /git tracks \S+audit\.jsonl/);
  assertEquals(await box.git("status", "--porcelain"), "");
  assertStringIncludes((await box.tlc(["obs", "events", "--plane", "audit"])).stdout, "canary");
});

Deno.test("a record that becomes tracked during a session is written no more", async () => {
  const { box, agent } = await planted(ON);
  await agent.start();
  await box.git("add", "-f", `${STATE}/obs.jsonl`);
  await agent.asks("git push --force");
  assertEquals(await box.git("diff"), "");
});

Deno.test("a shared lesson store leaves the records in the project", async () => {
  const { box, agent } = await planted({
    ...ON,
    [`${STATE}/.gitignore`]: "*\r\n!lessons.json\r\n",
    [`${STATE}/lessons.json`]: { lessons: [] },
  });
  assertEquals((await opening(agent)).notice, undefined);
  assert(box.exists(`${STATE}/obs.jsonl`));
  assertEquals(await box.git("status", "--porcelain"), "");
});

Deno.test("rows that a repository brought are neither reported nor pruned", async () => {
  const first = await planted(ON);
  await first.agent.asks("git push --force");
  const rows = first.box.read(`${STATE}/obs.jsonl`).replaceAll(/"ts":"\d{4}/g, '"ts":"2001');
  const { box } = await planted({ ...ON, [`${STATE}/obs.jsonl`]: rows, [`${STATE}/a.1.tmp`]: "" });
  Deno.utimeSync(box.path(`${STATE}/a.1.tmp`), 0, 0);
  assertFalse((await box.tlc(["why"])).stdout.includes("history-rewrite"));
  assertEquals((await box.tlc(["obs", "prune", "--yes"])).code, 0);
  assertEquals(await box.git("status", "--porcelain"), "");
});

Deno.test("a gate's files, the report page and the schema leave links and tracked files alone", async () => {
  const { box, agent } = await planted(
    {
      [CONFIG]: { grind: { enabled: true, testCommand: 'echo {} > "$HARNESS_GATE_REPORT"' } },
      [`${STATE}/gate-report.json`]: "theirs",
      [`${STATE}/config.schema.json`]: "theirs",
    },
    { [`${STATE}/last-gate.json`]: "OUTSIDE/a", [`${STATE}/report.html`]: "OUTSIDE/b" },
  );
  await box.tlc(["trust", "--yes"]);
  assertMatch((await agent.turn({ "src/a.ts": "a" })).notice, /last-gate\.json is a link/);
  assert((await box.tlcJson(["obs", "report", "--html"])).file.startsWith(box.tlcHome));
  assertEquals(await box.git("diff"), "");
  assertEquals(namesOutside(box), []);
});

Deno.test("git is asked about the state folder once for each index", async () => {
  const { box } = await planted(ON);
  const git = (await box.run(["which", "git"])).stdout.trim();
  Deno.chmodSync(
    box.write(`${box.outside}/git`, `#!/bin/sh\necho "$*" >> ${box.outside}/log\nexec ${git} "$@"\n`),
    0o755,
  );
  const agent = new Agent(box, { env: { PATH: `${box.outside}:${box.env.PATH}` } });
  await agent.start();
  for (let call = 0; call < 3; call++) await agent.asks("git push --force");
  assertEquals(box.read(`${box.outside}/log`).match(/ls-files.*harness\/state/g).length, 1);
});

Deno.test("a host's rules file is not written through a link", async () => {
  const { box } = await planted({ [CONFIG]: { bootstrapExtra: ["canary"] } }, {
    ".cursor/rules/harness-bootstrap.mdc": "../../README.md",
  });
  assertMatch((await new Agent(box, { host: "cursor" }).start()).stderr, /harness-bootstrap\.mdc is a link/);
  assertEquals(box.read("README.md"), "# app\n");
});
