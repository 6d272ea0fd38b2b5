import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { emptyProofLog, keepProofs } from "../../../core/checks/proofs.ts";
import { compilePolicy } from "../../../core/policy/policy.ts";
import { loadRules } from "../../../core/rails/operator/load.ts";
import { projectAt } from "../../../platform/session/project.ts";
import { Agent, configured } from "../../support/agent.ts";
import { CHECK } from "../checks/gates/support.ts";

const RULES = ".tlc/harness/rules";

function rule(on, require, otherwise = "deny", body = "") {
  return `---\non: ${on}\nrequire: ${require}\notherwise: ${otherwise}\n---\n${body}`;
}

function ruled(rules, config = {}, files = {}) {
  const written = Object.entries(rules).map(([name, text]) => [`${RULES}/${name}.md`, text]);
  return configured({ rules: { enabled: true }, ...config }, {
    "check.sh": CHECK,
    "src/app.js": "ok\n",
    ...Object.fromEntries(written),
    ...files,
  });
}

function load(text) {
  return loadRules([{ name: "/r/x.md", text }]);
}

/** `expected` maps each command to the rule that refuses it, or to undefined. */
async function assertRules(agent, expected) {
  const found = {};
  for (const command of Object.keys(expected)) found[command] = (await agent.asks(command)).rule;
  assertEquals(found, expected);
}

async function mayPush(agent) {
  return (await agent.asks("git push")).verdict === undefined;
}

function commit(box) {
  return box.git("commit", "-qam", "more", "--allow-empty");
}

Deno.test("rules: a file reads the same however it was saved or spelled", () => {
  const clean =
    "---\non: push\nrequire:\n  - gate(test) since HEAD\n  - file(*.md) since session\notherwise: deny\n---\nA.\nB.\n";
  const variants = [
    `\uFEFF${clean.replaceAll("\n", "\r\n")}`,
    `\n${clean.replaceAll("\n", "  \n").replaceAll("  - ", "\t-\t")}`,
    clean.replaceAll(": ", ":").replace(" since HEAD", ""),
    clean.replace("push", '"push" # always').replace("on:", "# note\ndescription: x\nOn:").replace("deny", "'Deny'"),
    rule("push", '[gate(test), "file(*.md) since session"]', "deny", "A.\nB."),
    rule("push", "[\n  gate( test ),\n  file('*.md')  since  session,\n]", "deny", "A.\nB."),
    rule("push", "gate(test) since head, file(*.md) since session", "deny", "A.\nB."),
  ];
  assertEquals(load(clean).rules[0].require.map(({ since }) => since), ["HEAD", "session"]);
  for (const text of variants) assertEquals(load(text), load(clean), text);
});

Deno.test("rules: a malformed file is named with its line and the fix", () => {
  const cases = [
    ["", /:1: the file is empty/],
    ["on: push", /:1: .* does not start with a `---`/],
    ["---\non: push\n", /:1: the frontmatter is not closed/],
    [rule("psuh", "gate(test)"), /:2: "psuh" is not a trigger.*nearest is push/],
    [rule("push commit", "gate(test)"), /:2: .* comma between/],
    [rule("push", "\n  - gate(test)\n  - gate(unit)"), /:5: "unit" is not a gate/],
    [rule("push", "gate(test) since yesterday"), /:3: .* since HEAD or since session/],
    [rule("push", "gate(test"), /:3: .* closing bracket/],
    [rule("push", "command(make) and gate(test)"), /:3: several values/],
    [rule("push", "command(make && make test)"), /:3: .* one program/],
    [rule("push", "[]"), /:3: `require` has no value/],
    [rule("push", ","), /:3: `require` has no value/],
    [rule("push", "gate(test)", "block"), /:4: "block" is not a verdict/],
    [rule("push", "gate(test)", "deny\non: stop"), /:5: `on` is also on line 2/],
    [rule("push", "gate(test)").replace("require", "requires"), /:3: `requires` is not a key.*`require`/],
  ];
  for (const [text, message] of cases) {
    assertEquals(load(text).rules, [], text);
    assertMatch(load(text).problems[0], message);
  }
});

Deno.test("rules: only the calls that a rule concerns are watched", () => {
  const watched = (...texts) => {
    const policy = (enabled) =>
      compilePolicy([
        { kind: "config", name: "/c.json", text: JSON.stringify({ rules: { enabled } }) },
        ...texts.map((text, index) => ({ kind: "rule", name: `/r/${index}.md`, text })),
      ]).watches;
    return ["before", "after"].map((when) => policy(true)[when].filter((tag) => !policy(false)[when].includes(tag)));
  };
  assertEquals(watched(rule("push", "gate(test)")), [["effect:push", "script:push"], []]);
  assertEquals(watched(rule("stop", "command(npm run lint)")), [[], ["run:npm lint"]]);
  assertEquals(watched(rule("push", "command(make)", "warn")), [[], []]);
});

Deno.test("rules: the proofs are bounded", () => {
  const log = emptyProofLog();
  keepProofs(log, Array.from({ length: 600 }, (_, at) => ({ key: "k", head: `${at}`, at })));
  assertEquals([log.proofs.length, log.proofs.at(-1).at], [500, 599]);
});

Deno.test("rules: a trigger is what a command does, not what it says", async () => {
  const never = "subagent(reviewer)";
  using box = await ruled({
    push: rule("push", never),
    commit: rule("commit", never),
    pr: rule("pr-open", never),
    deploy: rule("[command(./deploy.sh prod), tool(mcp__github__merge)]", never),
  });
  const agent = new Agent(box);
  await assertRules(agent, {
    "bash -c 'git push'": "rule:push",
    "echo git push": undefined,
    "git push --dry-run; git push -n; git stash push; git commit --dry-run": undefined,
    "git commit -m --dry-run": "rule:commit",
    "gh -R a/b pr create --fill": "rule:pr",
    "gh pr ready --undo; gh issue create; ./deploy.sh staging": undefined,
    "sh deploy.sh prod": "rule:deploy",
  });
  assertEquals((await agent.asksTool("mcp__github__merge", {})).rule, "rule:deploy");
});

Deno.test("rules: a step earlier in the call counts only if the push waits for it", async () => {
  using box = await ruled({ x: rule("push", "gate(test)") }, { grind: { testCommand: "npm test" } });
  await assertRules(new Agent(box), {
    "git commit -am x && timeout 60 npm test && git push 2>&1 | tail": undefined,
    "tlc gate run test && git checkout -b next && git push": undefined,
    "npm test && git commit -am x && git push": "rule:x",
    "npm test; git push": "rule:x",
    "npm test | tail && git push": "rule:x",
    "npm test || { git push; exit 1; }": "rule:x",
    "npm test -- one.js && tlc gate run lint && git push": "rule:x",
  });
});

Deno.test("rules: a command proves only a visible success, until HEAD moves, and leaves no text behind", async () => {
  using box = await ruled({ x: rule("push", "command(make review)", "deny", "See CONTRIBUTING.md.") });
  const agent = new Agent(box, { host: "cursor" });
  await agent.ran("make review", { output: "" });
  await agent.ran("git commit -m 'make review'; make review --help");
  await agent.ran("make review && git commit -am x");
  const { reason } = await agent.asks("git push");
  assertMatch(reason, /`make review` has not succeeded since the last commit.*\n.*"See CONTRIBUTING.md."$/);
  await agent.ran("make review TOKEN=hunter2");
  assert(await mayPush(new Agent(box, { session: "other" })));
  const stored = box.read(`${projectAt(box.project, box).privateDir}/proofs.json`);
  assertFalse(/review|hunter2/.test(stored));
  assertEquals(JSON.parse(stored).version, 1);
  await agent.ran("make review", { exitCode: 2 });
  assertFalse(await mayPush(agent));
  await agent.ran("make review");
  await commit(box);
  assertFalse(await mayPush(agent));
});

Deno.test("rules: subagents and files, since session", async () => {
  using box = await ruled({ x: rule("push", "[subagent(Explore) since session, file(app/[id]/) since session]") });
  const agent = new Agent(box, { host: "cursor" });
  await agent.send("subagentStop");
  await agent.writes("app/i/page.tsx", "");
  assertMatch((await agent.asks("git push")).reason, /wait: `app\/\[id\]\/` has not been written in this session\./);
  await agent.usedTool("Write", { file_path: "app/[id]/page.tsx", content: "" });
  await commit(box);
  assert(await mayPush(agent));
  assertFalse(await mayPush(new Agent(box, { host: "cursor", session: "other" })));
});

Deno.test("rules: a gate passes at a stop, by tlc, from the ledger or by its command, and a failure withdraws it", async () => {
  using box = await ruled({ x: rule("push", "gate(test)") }, { grind: { enabled: true, testCommand: "sh check.sh" } });
  const agent = new Agent(box);
  assertStringIncludes((await agent.asks("git push")).reason, "`sh check.sh` (or `tlc gate run test`)");
  await agent.turn({ "src/app.js": "fine\n" });
  assert(await mayPush(agent));
  await commit(box);
  assertFalse(await mayPush(agent));
  assertEquals((await box.tlcJson(["gate", "run"])).gates[0].reused, true);
  assert(await mayPush(agent));
  await agent.ran("sh check.sh", { exitCode: 1 });
  assertStringIncludes((await agent.asks("git push")).reason, "failed when it last ran");
  await agent.ran("sh check.sh | tail");
  await agent.ran("sh check.sh && git commit -am x");
  assertFalse(await mayPush(agent));
  await agent.ran("sh check.sh");
  assert(await mayPush(agent));
});

Deno.test("rules: in a monorepo, a failing directory withdraws the gate", async () => {
  const each = { testCommand: "sh ../check.sh" };
  using box = await ruled({ x: rule("push", "gate(test) since session") }, {
    grind: { directories: { a: each, b: each } },
  }, { "a/x.js": "BROKEN", "b/x.js": "ok" });
  const agent = new Agent(box);
  await agent.prompt();
  await box.tlc(["gate", "run"]);
  assertStringIncludes((await agent.asks("git push")).reason, "failed when it last ran in a.");
  box.write("a/x.js", "ok");
  await box.tlc(["gate", "run"]);
  assert(await mayPush(agent));
  const later = new Agent(box, { session: "later" });
  await later.prompt();
  assertFalse(await mayPush(later));
});

Deno.test("rules: each verdict, before a call and at a stop", async () => {
  const verdicts = ["deny", "ask", "follow-up", "warn"];
  const each = (name) => rule(`[stop, command(make ${name})]`, "subagent(reviewer)", name, `Why ${name}.`);
  using box = await ruled(Object.fromEntries(verdicts.map((name) => [name, each(name)])), { grind: { maxLoops: 1 } });
  const agent = new Agent(box);
  const said = [];
  for (const name of verdicts) said.push((await agent.asks(`make ${name}`)).verdict);
  assertEquals(said, ["deny", "deny", undefined, undefined]);
  const { followUp } = await agent.turn({ "src/app.js": "new\n" });
  const heads = [...followUp.matchAll(/^([\w ]+): .*rule=rule:([\w-]+).*\n.*"Why \2\./gm)].map((found) =>
    found.slice(1)
  );
  assertEquals(heads, [["Sent back", "ask"], ["Also", "deny"], ["Also", "follow-up"]]);
  assertMatch((await agent.stop()).notice, /warning: no reviewer subagent .*rule:warn: .*"Why warn/);
  await box.tlc(["mode", "paired", "--yes"]);
  assertEquals((await agent.asks("make ask")).verdict, "ask");
});

Deno.test("rules: the project's file wins, a broken one stops no other, and `tlc rules` tells all", async () => {
  using box = await ruled({
    off: "---\nenabled: false\n---\n",
    mine: rule("command(make mine)", "gate(docs)"),
    typo: rule("psuh", "gate(test)"),
    idle: rule("commit", "command(make)", "warn"),
    loop: rule("command(make loop)", "command(make loop all)"),
    README: "Our rules.",
  });
  for (const name of ["off", "mine", "typo"]) box.write(`${box.tlcHome}/rules/${name}.md`, rule("push", "file(a)"));
  const { rule: refusedBy, notice } = await new Agent(box).asks("git push");
  assertEquals(refusedBy, "rule:typo");
  assertStringIncludes(notice, "rules/typo.md:2:");
  const { rules } = await box.tlcJson(["rules"]);
  assertEquals(rules.map(({ name, state, flaws }) => `${name} ${state} ${flaws.length}`), [
    ...["mine overridden 0", "off overridden 0", "typo loaded 0"],
    ...["idle loaded 1", "loop loaded 1", "mine loaded 1", "off disabled 0", "typo malformed 0"],
  ]);
  box.config({ docs: { command: "true" } });
  const { stdout, code } = await box.tlc(["rules"]);
  assertEquals(code, 1);
  for (const part of ["rules.enabled is off", "not trusted", "does nothing on commit", `problem: ${RULES}/typo.md:2`]) {
    assertStringIncludes(stdout, part);
  }
});
