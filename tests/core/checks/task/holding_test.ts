import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { Agent } from "../../../support/agent.ts";
import { reallyRuns } from "../stop/support.ts";
import { agentRuns, MENDED, PLAN, project, withTask } from "./project.ts";

Deno.test("a stop in the middle of a task is let go, with the count of what passes", async () => {
  using box = await withTask(["--accept", "true", "grep -q + src/sum.js"]);
  const { followUp, notice } = await box.agent.turn({ "src/other.js": "" });
  assertEquals(followUp, undefined);
  assertEquals(notice, "tlc: task 001-mend-sum is still open: 1 of 2 acceptance items pass");
});

Deno.test("a turn that changes nothing runs no command again", async () => {
  using box = await withTask(["--accept", "echo run >> ../runs"]);
  await box.agent.turn({ "src/other.js": "" });
  assertStringIncludes((await box.agent.turn()).notice, "1 of 1");
  assertEquals(box.read("../runs"), "run\n");
});

Deno.test("in verification, the agent is sent back until the acceptance passes", async () => {
  using box = await withTask();
  await box.agent.prompt();
  await agentRuns(box.agent, "task", "phase", "verification");
  assertMatch((await box.agent.stop()).followUp, /is not done[^]*Acceptance 1/);
  await box.agent.edits({ "src/sum.js": MENDED });
  assertEquals((await box.agent.stop()).followUp, undefined);
});

Deno.test("an agent is not sent back for a review that its host cannot give", async () => {
  using box = await withTask(["--accept", "true", "--review", "--phase", "verification"]);
  const { followUp, notice } = await box.agent.turn({ "src/sum.js": MENDED });
  assertEquals(followUp, undefined);
  assertStringIncludes(notice, "it needs a review, and the reviewer is not installed");
});

Deno.test("a refusal outside the paths tells the user how to widen them, and not the agent", async () => {
  using box = await withTask();
  const { reason, notice } = await box.agent.asks("echo x > NEWS");
  assertFalse(reason.includes("allow"), reason);
  assertStringIncludes(notice, "tlc task allow");
  assertStringIncludes((await box.tlc(["allow", "--yes"])).stderr, "against the active task");
  await box.tlc(["task", "allow", "NEWS", "docs/*.md", "--yes"]);
  const again = await box.agent.asks("echo x > NEWS; echo x > docs/a.md");
  assertEquals([again.verdict, again.notice], [undefined, undefined]);
});

Deno.test("what a script changed outside the paths is found at the stop, and may then be put back", async () => {
  using box = await withTask();
  assertMatch((await box.agent.turn({ "README.md": "# other\n" })).followUp, /outside the task's paths[^]*README.md/);
  assertEquals(
    (await box.agent.asksTool("Write", { file_path: box.path("README.md"), content: "# app\n" })).verdict,
    undefined,
  );
  await box.agent.writes("README.md", "# app\n");
  assertEquals((await box.agent.stop()).followUp, undefined);
});

Deno.test("a change outside the paths keeps the task from being done, in its turn and after", async () => {
  using box = await withTask();
  await box.agent.prompt();
  await box.agent.edits({ "src/sum.js": MENDED, "NEWS": "x" });
  assertStringIncludes((await agentRuns(box.agent, "task", "done")).stdout, "outside the task's paths: NEWS");
  while ((await box.agent.stop()).followUp);
  await box.agent.turn();
  assertStringIncludes((await box.tlc(["task", "done"])).stdout, "outside the task's paths: NEWS");
  assertEquals((await box.agent.turn({ NEWS: null })).followUp, undefined);
  assertEquals((await box.tlc(["task", "done"])).code, 0);
});

Deno.test("the user's own edits outside the paths count against nobody", async () => {
  using box = await withTask();
  await box.agent.turn({ "src/sum.js": MENDED });
  box.write("README.md", "# mine\n");
  assertEquals((await box.agent.turn({ "src/other.js": "" })).followUp, undefined);
  assertEquals((await box.tlc(["task", "done"])).code, 0);
});

Deno.test("what a turn changed before the task, or before discovery, began is not held against it", async () => {
  using box = await project();
  const agent = new Agent(box);
  await agent.prompt();
  await agent.edits({ NEWS: "x" });
  await agentRuns(agent, "task", "new", "Mend sum", "--paths", "src");
  await agent.edits({ "src/sum.js": MENDED });
  await agentRuns(agent, "task", "phase", "discovery");
  assertEquals((await agent.stop()).followUp, undefined);
});

Deno.test("a command that an agent wrote is not run until the user trusts it", async () => {
  using box = await project();
  const agent = new Agent(box);
  await agent.prompt();
  await agentRuns(agent, "task", "new", "Mend sum", "--accept", "touch ../ran");
  assertStringIncludes((await agentRuns(agent, "task", "done")).stdout, "the user has not trusted its command");
  assertStringIncludes((await agent.stop()).notice, "1 waits for you");
  await box.tlc(["init", "--yes"]);
  await box.tlc(["task", "done"]);
  assertFalse(box.exists("../ran"));
  assertStringIncludes((await box.tlc(["trust", "--yes"])).stdout, "runs `touch ../ran` as acceptance 1");
  assertEquals((await box.tlc(["task", "done"])).code, 0);
});

Deno.test("an agent's acceptance that is a running gate needs no more trust", async () => {
  using box = await project({
    ".tlc/harness/config.json": { grind: { enabled: true, testCommand: ["test", "-d", "src"] } },
  });
  const agent = new Agent(box.trust());
  await agentRuns(agent, "task", "new", "Mend sum", "--accept", "test -d src");
  assertEquals((await agentRuns(agent, "task", "done")).code, 0);
});

Deno.test("a clone's plan is not active, and its commands need trust once it is", async () => {
  using box = await project({
    [PLAN]: "---\npaths: src\n---\n## Acceptance\n- `touch ../ran`\n",
    ".tlc/harness/state/task.json": { version: 1, plan: "001-mend-sum.md" },
  });
  assertEquals((await box.tlcJson(["task"])).task, null);
  assertStringIncludes((await box.tlc(["task", "start", "1"])).stdout, "tlc trust");
  assertEquals((await box.tlc(["task", "done"])).code, 1);
  assertFalse(box.exists("../ran"));
});

Deno.test("an agent cannot leave its task for another", async () => {
  using box = await withTask();
  assertStringIncludes((await agentRuns(box.agent, "task", "new", "Anything")).stderr, "001-mend-sum is active");
  assertEquals((await box.agent.asks("tlc task new Anything --yes")).rule, "policy-surface-write");
});

Deno.test("an agent that edits the plan is told how to keep notes", async () => {
  using box = await withTask();
  assertStringIncludes((await box.agent.asks(`echo x >> ${PLAN}`)).reason, "tlc task note --state");
});

Deno.test("a plan that is changed under a session is not obeyed there until the user accepts it", async () => {
  using box = await withTask();
  await box.agent.prompt();
  box.write(PLAN, box.read(PLAN).replace("- src", "- ."));
  assertEquals((await box.agent.asks("echo x > NEWS")).rule, "plan-gate");
  assertEquals((await box.agent.asks("tlc task done")).verdict, "deny");
  await box.tlc(["policy", "accept", "--yes"]);
  assertEquals((await box.agent.asks("echo x > NEWS; tlc task done")).verdict, undefined);
});

Deno.test("a session keeps its task when the mark of it is removed", async () => {
  using box = await withTask();
  await box.agent.prompt();
  Deno.removeSync(box.path(".tlc/harness/state/task.json"));
  assertEquals((await box.agent.asks("echo x > NEWS")).rule, "plan-gate");
  await box.tlc(["policy", "accept", "--yes"]);
  assertEquals((await box.agent.asks("echo x > NEWS")).verdict, undefined);
});

Deno.test("dropping a task frees a running session, and keeps the plan", async () => {
  using box = await withTask();
  await box.agent.prompt();
  assertEquals((await box.tlc(["task", "drop"])).code, 1);
  await box.tlc(["task", "drop", "--yes"]);
  assertEquals((await box.agent.asks("echo x > NEWS")).verdict, undefined);
  assertEquals((await box.tlcJson(["task", "list"])).tasks.map(({ status }) => status), ["dropped"]);
});

Deno.test("another worktree has its own task", async () => {
  using box = await withTask();
  const cwd = `${box.root}/projects/side`;
  await box.git("worktree", "add", "-q", cwd);
  assertEquals((await box.tlcJson(["task"], { cwd })).task, null);
  await box.tlc(["task", "new", "Side"], { cwd });
  assertEquals((await box.tlcJson(["task"])).task.title, "Mend sum");
});

Deno.test("the user hears what an agent changed outside its task's paths in another worktree", async () => {
  using box = await withTask();
  const side = `${box.root}/projects/side`;
  await box.git("worktree", "add", "-q", side);
  await box.agent.prompt();
  await reallyRuns(box.agent, "cd ../side && echo a >> README.md && echo b > src/b.js");
  const { notice, followUp } = await box.agent.stop();
  assertStringIncludes(notice, `${side}, the agent changed 1 file that its task does not allow (README.md)`);
  assertEquals(followUp, undefined);
});

Deno.test("a task whose plan has gone is named to the user, who can drop it", async () => {
  using box = await withTask();
  Deno.removeSync(box.path(PLAN));
  assertStringIncludes((await box.agent.prompt()).notice, "tlc task drop");
  assertEquals((await box.tlc(["task", "drop", "--yes"])).code, 0);
  assertEquals((await new Agent(box, { session: "two" }).prompt()).notice, undefined);
});

for (const host of ["claude", "cursor"]) {
  Deno.test(`${host} is told the task at the start and after a compaction`, async () => {
    using box = await withTask();
    await box.tlc(["task", "note", "--state", "Found the sign.", "--next", "Flip it."]);
    const agent = new Agent(box, { host });
    const started = await agent.start();
    await agent.prompt();
    await agent.send(host === "claude" ? "PreCompact-auto" : "preCompact");
    const compacted = host === "claude" ? await agent.start({ source: "compact" }) : await agent.ran("ls");
    for (const { context } of [started, compacted]) {
      assertMatch(context, /Mend sum[^]*only in: src, test[^]*grep -q[^]*Found the sign[^]*Flip it[^]*tlc task done/);
    }
  });
}

Deno.test("a task that the user starts between prompts is told once", async () => {
  using box = await project();
  const agent = new Agent(box);
  await agent.start();
  await agent.turn();
  await box.tlc(["task", "new", "Mend sum"]);
  assertStringIncludes((await agent.prompt()).context, "Mend sum");
  assertEquals((await agent.prompt()).context, undefined);
});

Deno.test("where the command cannot keep state, the stop checks the task and files it", async () => {
  using box = await withTask();
  // No folder can be made under a file, which is as good as a sandbox here.
  const env = { TLC_HOME: `${box.path("README.md")}/home` };
  await box.agent.prompt();
  assertStringIncludes((await box.tlc(["task", "done"], { env })).stderr, "End your turn now");
  assertMatch((await box.agent.stop()).followUp, /is not done[^]*Acceptance 1/);
  await box.agent.edits({ "src/sum.js": MENDED });
  await box.tlc(["task", "done"], { env });
  assertStringIncludes((await box.agent.stop()).notice, "001-mend-sum is done");
  assert(box.exists(".tlc/harness/plans/done/001-mend-sum.md"));
});
