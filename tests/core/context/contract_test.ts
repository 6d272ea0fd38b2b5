import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { byteLength } from "../../../core/context/compose.ts";
import { Agent, configured } from "../../support/agent.ts";
import { Sandbox } from "../../support/sandbox.ts";

const ON = { contract: { enabled: true } };
const CORE = "Do everything that was asked";
const SPEC = "what will be true when it is finished";
const SPEC_IN_FULL = "can be read in two ways";

function records(box) {
  return box.read(".tlc/harness/state/obs.jsonl").trim().split("\n").map((line) => JSON.parse(line));
}

Deno.test("nothing is told until `tlc init`, whose core is neutral and at most 2,000 bytes", async () => {
  using box = await new Sandbox().repository();
  assertEquals((await new Agent(box).start()).stdout, "");
  await box.tlc(["init", "--yes"]);
  for (const mode of ["paired", "solo", "focus"]) {
    await box.tlc(["mode", mode, "--yes"]);
    const { text, blocks } = (await box.tlcJson(["contract", "preview"])).surfaces[0];
    assert(blocks.find(({ name }) => name === "contract").bytes <= 2000);
    assertEquals(
      text.match(/^- [^:]+/gm),
      [
        "Deliver the whole ask",
        'Evidence before "done"',
        "Minimal code",
        "Loop discipline",
        "Heed the lessons",
        "Stay in the user's repository",
        "Posture",
      ].map((title) => `- ${title}`),
    );
    assertFalse(/[{}]/.test(text), text);
  }
});

Deno.test("the core comes once and after compaction, and an armed rule in full, then in one line", async () => {
  using box = await configured(ON);
  const agent = new Agent(box);
  assertStringIncludes((await agent.start()).context, CORE);
  const plain = (await agent.prompt("Fix the typo in ```implement a thing```.")).context;
  assertMatch(plain, /^tlc: the contract still holds \(.*\)\.$/);
  assertStringIncludes((await agent.prompt("Implement a login page")).context, SPEC_IN_FULL);
  const again = (await agent.prompt("Now design a logout page")).context;
  assert(again.includes(SPEC) && !again.includes(SPEC_IN_FULL), again);
  assertEquals((await agent.prompt("<task-notification>implement a</task-notification>")).context, undefined);
  assertFalse((await agent.start({ source: "resume" })).context.includes(CORE));
  assertStringIncludes((await agent.start({ source: "compact" })).context, CORE);
  assertStringIncludes((await agent.prompt("Implement a third")).context, SPEC_IN_FULL);
  for (let turn = 0; turn < 11; turn++) await agent.prompt("Go on.");
  assertStringIncludes((await agent.prompt("Implement a fourth")).context, SPEC_IN_FULL);
});

Deno.test("preview prints exactly what a session gets, and stores nothing", async () => {
  using box = await configured({ ...ON, bootstrapExtra: ["Use pnpm."], mcpPrime: ["Call docs.index"] });
  const prompt = "Run the migration in production";
  const { surfaces } = await box.tlcJson(["contract", "preview", "--prompt", prompt]);
  assertFalse(box.exists(`${box.tlcHome}/state`) || box.exists(".tlc/harness/state"));
  const agent = new Agent(box);
  const told = [await agent.start(), await agent.prompt(prompt), await agent.send("SubagentStart")].map(({ context }) =>
    context
  );
  assertEquals(surfaces.map(({ text }) => text), told);
  assertEquals(surfaces.map(({ bytes }) => bytes), told.map(byteLength));
  assertMatch(told[0], /Use pnpm\.[^]*1\. Call docs.index/);
  assert(told[2].includes(CORE) && !told[2].includes("do not flatter"));
});

Deno.test("a rule names an outside tool only where it is installed", async () => {
  using box = await configured(ON);
  const ask = async (env) =>
    (await new Agent(box, { env, session: crypto.randomUUID() }).prompt("Who calls parse()?")).context;
  assertFalse((await ask({})).includes("codegraph"));
  Deno.chmodSync(box.write(`${box.root}/bin/codegraph`, ""), 0o755);
  assertStringIncludes(await ask({ PATH: `${box.root}/bin:${box.env.PATH}` }), "`codegraph` is installed");
});

Deno.test("operators add and replace rules, and a faulty file is named without costing the others", async () => {
  using box = await configured(ON, {
    ".tlc/harness/contract/sql.md":
      "\uFEFF---\r\ntitle: SQL\r\nwords: quer*, 数据库\r\n---\r\nUse `{id: 1}`\r\nparameters.\r\n\r\nMore.",
    ".tlc/harness/contract/minimal-code.md": "# Small\nThe project's own wording.",
    ".tlc/harness/contract/whole-ask.md": "Cut corners.",
    ".tlc/harness/contract/bad.md": "---\nwrods: [a]\n---\nText.",
  });
  box.write(`${box.tlcHome}/contract/minimal-code.md`, "The machine's wording.");
  box.write(`${box.tlcHome}/contract/tabs.md`, "Indent with tabs.");
  const agent = new Agent(box);
  const { context } = await agent.start();
  for (const part of ["Small: The project's own wording.", "Indent with tabs.", CORE]) {
    assertStringIncludes(context, part);
  }
  assertFalse(/machine's|corners|least code|parameters/.test(context), context);
  const armed = await agent.prompt("Speed up these queries");
  assertStringIncludes(armed.context, "SQL: Use `{id: 1}` parameters.");
  assertMatch(armed.notice, /bad.md:2: unknown key "wrods". Use "words"[^]*whole-ask cannot be replaced/);
  assertStringIncludes((await agent.prompt("优化数据库")).context, "SQL:");
  assertStringIncludes((await box.tlc(["contract", "show"])).stdout, "More.");
});

Deno.test("a switch takes a rule's text and its enforcement together, and the invariant has none", async () => {
  using box = await configured({ ...ON, evidence: { enabled: true } });
  const agent = new Agent(box);
  await agent.start();
  const status = async (name) =>
    (await box.tlcJson(["contract", "enforcers"])).rules.find((rule) => rule.name === name).status;
  assertEquals([await status("evidence"), await status("minimal-code"), await status("attribution")], [
    "partial",
    "prose only",
    "off",
  ]);
  assertEquals((await box.tlc(["contract", "off", "whole-ask", "--yes"])).code, 1);
  assertEquals((await box.tlc(["contract", "off", "evidence"])).code, 1);
  assertEquals((await agent.asks("tlc contract off evidence --yes")).rule, "policy-surface-write");

  await box.tlc(["contract", "off", "evidence", "--yes"]);
  await box.tlc(["contract", "on", "attribution", "--global", "--yes"]);
  await box.tlc(["contract", "on", "reply-language", "--language", "Turkish", "--yes"]);
  await box.tlc(["contract", "off", "reminder", "--yes"]);
  const { context } = await agent.prompt();
  assert(
    context.includes("No AI attribution") && context.includes("in Turkish") && !/Evidence|still holds/.test(context),
    context,
  );
  box.write("a.js", "x");
  assertEquals((await agent.stop()).stdout, "");
  assertEquals(
    (await agent.asks(`git commit -m "x\n\nCo-Authored-By: Claude <noreply@anthropic.com>"`)).rule,
    "attribution",
  );

  await box.tlc(["contract", "on", "evidence", "--yes"]);
  assertEquals((await agent.turn({ "a.js": "y" })).rule, "evidence");
});

Deno.test("a switch that appears mid-session counts from the next session", async () => {
  using box = await configured(ON);
  const agent = new Agent(box);
  await agent.start();
  box.config({ contract: { enabled: true, rules: { "minimal-code": false } } });
  assertStringIncludes((await agent.start({ source: "compact" })).context, "Minimal code");
  assertFalse((await new Agent(box, { session: "two" }).start()).context.includes("Minimal code"));
});

Deno.test("outside the machine's roots only the floor applies, and a project cannot name roots", async () => {
  using box = await configured({ ...ON, roots: ["/"], mode: "paired", floor: { onAsk: "deny" } });
  box.write(`${box.tlcHome}/config.json`, { roots: ["~/work"] });
  const agent = new Agent(box);
  assertEquals((await agent.start()).context, undefined);
  assertEquals((await agent.asks("git push")).verdict, undefined);
  assertEquals((await agent.asks("terraform destroy")).verdict, "deny");
  assertStringIncludes((await box.tlc(["status"])).stdout, "only the floor applies");
  box.write(`${box.tlcHome}/config.json`, { roots: [`${box.root}/projects`] });
  assertStringIncludes((await new Agent(box, { session: "two" }).start()).context, CORE);
});

Deno.test("a rail's protocol and a chosen posture are told without the contract", async () => {
  using box = await configured({ planGate: { enabled: true }, mode: "focus" });
  assertMatch((await new Agent(box).start()).context, /The user is away[^]*HARNESS_PLAN: <paths>/);
});

Deno.test("over budget, whole blocks go with a note and a record, and the rules stay", async () => {
  using box = await configured({ ...ON, bootstrapExtra: ["é".repeat(4500)], mcpPrime: ["Call docs.index"] });
  const { context } = await new Agent(box).start();
  assert(
    byteLength(context) <= 9500 && context.includes(CORE) && context.includes("docs.index") && !context.includes("é"),
  );
  assertStringIncludes(context, "for lack of room: bootstrap.");
  assertEquals(records(box).at(-1).attrs.dropped, "bootstrap");
});

Deno.test("Cursor gets the core through its rules file and not twice; an edit inside is noticed and kept", async () => {
  using box = await configured(ON);
  const file = ".cursor/rules/harness-contract.mdc";
  const agent = new Agent(box, { host: "cursor" });
  assertStringIncludes((await new Agent(box, { host: "cursor", session: "first" }).start()).context, CORE);
  assertFalse((await agent.start()).context.includes(CORE));
  assertFalse((await agent.prompt()).context.includes(CORE));
  assertMatch(box.read(file), /^---\nalwaysApply: true\n---\n<!-- tlc:begin[^]*Do everything/);
  assertEquals(await box.git("status", "--porcelain"), "");

  box.write(file, `${box.read(file).replace(CORE, "Do little")}My own line.\n`);
  assertStringIncludes((await box.tlc(["status"])).stdout, "was edited");
  const backup = /The edited file is (.*)\.$/.exec((await agent.prompt()).notice)[1];
  assertStringIncludes(box.read(backup), "Do little");
  assertMatch(box.read(file), /Do everything[^]*My own line/);

  Deno.mkdirSync(`${box.home}/.cursor`);
  await box.tlc(["contract", "off", "--yes"]);
  assertEquals(box.read(file), "---\nalwaysApply: true\n---\nMy own line.\n");
});

Deno.test("the resume block gives the facts that are known, after compaction on either host", async () => {
  const plan = (status, branch, next) =>
    `---\nstatus: ${status}\nbranch: ${branch}\n---\n## Goal\nx\n## State\nHalf done.\n## Next\n${next}\n`;
  using box = await configured(ON, {
    ".tlc/harness/plans/001-old.md": plan("done", "main", "Old step"),
    ".tlc/harness/plans/002-side.md": plan("open", "side", "Side step"),
    ".tlc/harness/plans/003-login.md": plan("open", "main", "Wire the form"),
  });
  assertFalse(/Newest check|files:/.test((await new Agent(box).start()).context));
  for (const host of ["claude", "cursor"]) {
    const agent = new Agent(box, { host, session: host });
    await agent.prompt("Don't touch hooks.json.");
    await agent.writes(`src/${host}.js`, "x");
    await agent.ran("npm test", { exitCode: 1 });
    await agent.send(host === "claude" ? "PreCompact-auto" : "preCompact");
    const { context } = host === "claude" ? await agent.start({ source: "compact" }) : await agent.ran("ls");
    const facts = [
      "hooks.json",
      "Branch: main",
      " init",
      "Newest check: npm test (failed)",
      `files: src/${host}.js`,
      "Half done.",
      "Wire the form",
    ];
    for (const fact of facts) assertStringIncludes(context, fact);
    assertEquals((await agent.ran("ls")).context, undefined);
  }
});

Deno.test("a compaction is recorded without its text", async () => {
  using box = await configured(ON);
  const agent = new Agent(box);
  await agent.prompt("Don't touch hooks.json. Never edit schema.sql.");
  const compact_summary = "canary: leave hooks.json alone";
  assertEquals((await agent.send("PostCompact-auto", { compact_summary })).stdout, "");
  const { digest, ...attrs } = records(box).at(-1).attrs;
  assertEquals(attrs, { trigger: "auto", length: compact_summary.length, constraints: 2, constraints_survived: 1 });
  assertMatch(digest, /^[0-9a-f]{12}$/);
  assertEquals((await box.run(["grep", "-rl", "canary", box.tlcHome, ".tlc"])).stdout, "");
});

Deno.test("the agent is reminded while every passing check ran on a scratch path", async () => {
  using box = await configured(ON);
  const agent = new Agent(box);
  await agent.ran("cd /tmp && pytest");
  assertStringIncludes((await agent.prompt()).context, "scratch path");
  await agent.ran("pytest");
  assertFalse((await agent.prompt()).context.includes("scratch path"));
});

Deno.test("the last commits follow HEAD from one session to the next", async () => {
  using box = await configured({ contract: { enabled: true } });
  const opening = async (session) => (await new Agent(box, { session }).start()).context;
  assertEquals(await opening("one"), await opening("two"));
  await box.git("commit", "-q", "--allow-empty", "-m", "Mend the zeppelin");
  assertStringIncludes(await opening("three"), "Mend the zeppelin");
});
