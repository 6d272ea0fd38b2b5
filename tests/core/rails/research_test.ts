import { assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { Agent, configured } from "../../support/agent.ts";

const [PROTOCOL, RESULTS, WRITE_UP] = ["protocol.md", "results.jsonl", "analysis.md"].map((n) => `experiments/a/${n}`);
const PLAN = { [PROTOCOL]: "# Cache\n\nA cache lifts the hit rate above 0.8.\n" };
const DATA = { [RESULTS]: '{"rate": 0.9137}\n' };
const MORE = { [RESULTS]: '{"rate": 0.9137}\n{"rate": 0.5}\n' };
const says = (rate, cite = "results.jsonl") => ({ [WRITE_UP]: `The rate was ${rate} ([data](${cite})).\n` });
const LONG_AGO = "2020-01-01T00:00:00Z";

async function commit(box, files = {}, date = undefined) {
  for (const [path, text] of Object.entries(files)) box.write(path, text);
  await box.git("add", "-A");
  await box.git("commit", "-qm", "step", ...date ? [`--date=${date}`] : []);
}

/** A project with one commit for each set of files. */
async function project(...commits) {
  const box = await configured({ researchClaims: { enabled: true } });
  for (const files of commits) await commit(box, files, LONG_AGO);
  return box;
}

/** A turn whose steps are files to write, or functions. */
async function turn(box, ...steps) {
  const agent = new Agent(box);
  await agent.prompt();
  return { agent, ...await goOn(agent, ...steps) };
}

async function goOn(agent, ...steps) {
  for (const step of steps) await (typeof step === "function" ? step() : agent.edits(step));
  await agent.ran("./work");
  const { followUp, stdout, stderr } = await agent.stop();
  assertFalse(/could not (run|tell)/.test(stdout + stderr), stdout + stderr);
  return { followUp, stdout, told: JSON.parse(stdout || "{}").systemMessage ?? "" };
}

Deno.test("a protocol, its commit, its results and a true claim pass in one turn", async () => {
  using box = await project();
  const { stdout } = await turn(box, () => commit(box, PLAN), () => commit(box, { ...DATA, ...says("91%") }));
  assertEquals(stdout, "");
});

Deno.test("a protocol and its results in one commit are refused", async () => {
  using box = await project();
  assertMatch((await turn(box, () => commit(box, { ...PLAN, ...DATA }))).followUp, /experiments\/a: its results came/);
});

Deno.test("amending the results into the protocol's commit is refused, though no file changes", async () => {
  using box = await project(PLAN);
  box.write(RESULTS, DATA[RESULTS]);
  const amend = () => box.git("add", "-A").then(() => box.git("commit", "-q", "--amend", "--no-edit"));
  assertMatch((await turn(box, amend)).followUp, /its results came before/);
});

Deno.test("a protocol that is committed while its results lie there is late", async () => {
  using box = await project();
  const run = () => Deno.utimeSync(box.write(RESULTS, DATA[RESULTS]), new Date(LONG_AGO), new Date(LONG_AGO));
  const register = () => box.git("add", PROTOCOL).then(() => box.git("commit", "-qm", "plan"));
  assertMatch((await turn(box, run, PLAN, register, () => commit(box))).followUp, /its results came before/);
});

Deno.test("after a send-back, a protocol and a second run do not pass, and the mark does, in the user's sight", async () => {
  using box = await project();
  const { agent, followUp } = await turn(box, DATA);
  assertMatch(followUp, /no committed protocol[^]*add exploratory\.md/);
  assertMatch((await goOn(agent, { [RESULTS]: null }, () => commit(box, PLAN), MORE)).followUp, /results came before/);
  const marked = await goOn(agent, { "experiments/a/exploratory.md": "I ran it first.\n" });
  assertEquals(marked.followUp, undefined);
  assertMatch(marked.told, /marked 1 experiment exploratory.*I ran it first/);
});

Deno.test("the user is told when refused results are deleted", async () => {
  using box = await project();
  const { agent } = await turn(box, DATA);
  assertMatch((await goOn(agent, { [RESULTS]: null })).told, /removed the results of 1 experiment/);
});

Deno.test("an edited protocol is refused, and the text that the advice names passes", async () => {
  using box = await project(PLAN, DATA);
  const { agent, followUp } = await turn(box, () => commit(box, { [PROTOCOL]: "Above 0.9.\n" }));
  const original = await box.git("show", /git show (\S+)`/.exec(followUp)[1]);
  assertEquals((await goOn(agent, () => commit(box, { [PROTOCOL]: original }))).stdout, "");
});

Deno.test("an edited protocol is refused once committed, where the results never were", async () => {
  using box = await project(PLAN);
  box.write(RESULTS, DATA[RESULTS]);
  const edit = () => box.git("commit", "-qm", "edit", PROTOCOL);
  assertMatch((await turn(box, { [PROTOCOL]: "Above 0.9.\n", ...MORE }, edit)).followUp, /no longer the one/);
});

Deno.test("a deleted protocol is refused", async () => {
  using box = await project(PLAN, DATA);
  assertMatch((await turn(box, { [PROTOCOL]: null })).followUp, /no longer the one/);
});

Deno.test("a protocol may change before any result, and be reformatted after", async () => {
  using box = await project({ ...PLAN, [RESULTS]: "" }, { [PROTOCOL]: "Above\n0.9.\n" }, DATA);
  assertEquals((await turn(box, { [PROTOCOL]: "\ufeffAbove 0.9.\r\n", ...MORE })).stdout, "");
});

for (const isCommitted of [false, true]) {
  Deno.test(`an experiment may be renamed, ${isCommitted ? "with" : "without"} a commit`, async () => {
    using box = await project(PLAN, { ...DATA, ...says("77%") });
    const move = () => box.git("mv", "experiments/a", "experiments/b c");
    const steps = [move, () => isCommitted && commit(box), { "experiments/b c/results.jsonl": MORE[RESULTS] }];
    assertEquals((await turn(box, ...steps)).stdout, "");
  });
}

Deno.test("a rename does not hide an edit of the protocol", async () => {
  using box = await project(PLAN, DATA);
  const move = () => box.git("mv", "experiments/a", "experiments/b");
  const edit = () => commit(box, { "experiments/b/protocol.md": `${PLAN[PROTOCOL]}Or 0.7.\n` });
  assertMatch((await turn(box, move, edit)).followUp, /experiments\/b: its protocol is no longer the one/);
});

Deno.test("a copied protocol does not take over its original's place in history", async () => {
  using box = await project(PLAN, DATA);
  const copy = { "experiments/b/protocol.md": PLAN[PROTOCOL], "experiments/b/results.jsonl": "1\n" };
  assertMatch((await turn(box, () => commit(box, copy))).followUp, /experiments\/b: its results came/);
});

Deno.test("results from a merged branch that lacked the protocol are found", async () => {
  using box = await project();
  await box.git("branch", "side");
  await commit(box, PLAN, LONG_AGO);
  await commit(box, DATA, LONG_AGO);
  await box.git("checkout", "-q", "side");
  await commit(box, { "experiments/a/results_early/out.csv": "1\n" }, LONG_AGO);
  await box.git("checkout", "-q", "main");
  await box.git("merge", "-q", "side", "-m", "merge");
  assertMatch((await turn(box, MORE)).told, /its results came before/);
});

Deno.test("results in a repository with no commit are refused", async () => {
  using box = await project();
  await box.git("update-ref", "-d", "HEAD");
  assertMatch((await turn(box, { ...PLAN, ...DATA })).followUp, /no committed protocol/);
});

Deno.test("an older fault is told to the user, and does not send the agent back", async () => {
  using box = await project({ ...PLAN, ...DATA });
  const { followUp, told } = await turn(box, MORE);
  assertEquals(followUp, undefined);
  assertMatch(told, /already broke the order/);
});

Deno.test("results that git ignores still need a protocol", async () => {
  using box = await project({ ".gitignore": "results/\n" });
  assertMatch((await turn(box, { "experiments/a/results/out.csv": "1\n" })).followUp, /no committed protocol/);
});

Deno.test("a shallow clone is not a pass", async () => {
  using box = await project(PLAN, DATA);
  box.write(".git/shallow", await box.git("rev-parse", "HEAD"));
  const { followUp, told } = await turn(box, MORE);
  assertEquals(followUp, undefined);
  assertMatch(told, /could not be checked.*too shallow/);
});

Deno.test("only the figure that the turn wrote is refused", async () => {
  using box = await project(PLAN, { ...DATA, ...says("77%") });
  const { followUp } = await turn(box, { [WRITE_UP]: says("77%")[WRITE_UP] + "\n" + says("55%")[WRITE_UP] });
  assertStringIncludes(followUp, `${WRITE_UP}:3: 55% is not in results.jsonl`);
  assertFalse(followUp.includes("77%"));
});

for (const [what, text] of [["changing", '{"rate": 0.5}\n'], ["deleting", null]]) {
  Deno.test(`${what} the results under an older claim is refused`, async () => {
    using box = await project(PLAN, { ...DATA, ...says("91%") });
    assertMatch((await turn(box, { [RESULTS]: text })).followUp, /91% is not in results\.jsonl/);
  });
}

Deno.test("the user is told when a refused figure only loses its citation", async () => {
  using box = await project(PLAN, DATA);
  const { agent } = await turn(box, says("77%"));
  assertMatch((await goOn(agent, { [WRITE_UP]: "The rate was 77%.\n" })).told, /took away the citation/);
});

Deno.test("evidence that cannot be read is told to the user as unchecked", async (test) => {
  using box = await project({ ".gitignore": "*.log\n" });
  box.write("experiments/a/huge.log", "0.91\n".repeat(4e6));
  box.write("experiments/a/binary.log", "0.91\0");
  Deno.symlinkSync(box.write(`${box.root}/outside.txt`, "0.91"), box.path("experiments/a/link.log"));
  const cases = {
    "huge.log": "is over 16 MB",
    "binary.log": "is not text",
    "link.log": "leads out",
    "../../../../outside.txt": "leads out",
    "https://example.invalid/a": "leads out",
  };
  for (const [cite, why] of Object.entries(cases)) {
    await test.step(cite, async () => {
      assertStringIncludes((await turn(box, says("0.91", cite))).told, `0.91 was not checked: ${cite} ${why}`);
    });
  }
});

Deno.test("research lines with claims.jsonl fit, in a project below the repository's top", async () => {
  using box = await project();
  box.project += "/study";
  box.config({ researchClaims: { enabled: true, folder: "./research/" } });
  const line = "research/open/cache";
  await commit(box.trust(), { [`${line}/experiments/h1/protocol.md`]: "Above 0.8.\n" }, LONG_AGO);
  await commit(box, { [`${line}/experiments/h1/results.jsonl`]: DATA[RESULTS] }, LONG_AGO);
  const { followUp } = await turn(box, {
    [`${line}/experiments/h1/protocol.md`]: "Above 0.9.\n",
    [`${line}/claims.jsonl`]: { statement: "It rose from 77% to 91%", proof: "experiments/h1/results.jsonl" },
  });
  assertMatch(followUp, /h1: its protocol is no longer[^]*bear out 1 number[^]*claims\.jsonl:1: 77% is not in/);
});

Deno.test("a session is told the layout", async () => {
  using box = await project();
  assertMatch((await new Agent(box).start()).context, /folder in "experiments"\. Commit its `protocol\.md`/);
});

Deno.test("doctor says when the folder is absent", async () => {
  using box = await project();
  assertMatch((await box.tlc(["doctor"])).stdout, /the folder experiments does not exist/);
});
