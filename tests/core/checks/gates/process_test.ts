// Gates that hang, flood, leave children or cannot start, and sessions that share a checkout.
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { until } from "../../../../core/rails/turn/comments/forms.ts";
import { runGateProcess } from "../../../../platform/os/process-group.ts";
import { Agent } from "../../../support/agent.ts";
import { REPO } from "../../../support/sandbox.ts";
import { hold, released } from "../../../support/wait.ts";
import { CHECK, gated, runs } from "./support.ts";

/** Leaves a child that holds a lock for as long as it lives. */
const CHILD = `exec 9> "$HOME/alive"; flock 9; sleep 600 & exec 9>&-; touch "$HOME/started"`;

function childStarted(box) {
  return until(box.home, () => box.exists(`${box.home}/started`));
}

async function childEnded(box) {
  await childStarted(box);
  await released(`${box.home}/alive`);
}

Deno.test("a hanging gate is killed with its children, and the agent is told", async () => {
  using box = await gated({
    testCommand: `grep -q ok src/app.js && exit; trap '' TERM; ${CHILD}; echo waiting for the db; wait`,
    timeoutSeconds: 2,
  });
  const { followUp } = await new Agent(box).turn({ "src/app.js": "x" });
  assertMatch(followUp, /timed out after \d+ s[^]*waiting for the db/);
  await childEnded(box);
});

Deno.test("a gate that leaves children running does not hold up the stop", async () => {
  using box = await gated({ testCommand: `${CHILD}; setsid flock "$HOME/end" true &` });
  using _ = hold(`${box.home}/end`);
  assertStringIncludes((await new Agent(box).turn({ "src/app.js": "x" })).notice, "tests pass");
  await childEnded(box);
});

Deno.test("a flood of output keeps its head and its tail", async () => {
  for (const bytes of [10, 300_000, 5_000_000]) {
    const command = `echo first; yes é | head -c ${bytes * 3}; echo last >&2; exit 4`;
    const { exitCode, output } = await runGateProcess({ command, cwd: "/", seconds: 60, variables: {} });
    assertEquals(exitCode, 4);
    assert(output.startsWith("first\né\n") && output.endsWith("é\nlast\n") && output.length < 600_000);
  }
});

Deno.test("a command that cannot run is the operator's fault, and never a pass", async () => {
  for (const testCommand of [["no-such-program"], "no-such-program", ["./README.md"], ["npm", "run", "absent"]]) {
    using box = await gated({ testCommand }, { "package.json": {} });
    const agent = new Agent(box);
    const { followUp, notice } = await agent.turn({ "src/app.js": "x" });
    assertEquals(followUp, undefined);
    assertMatch(notice, /unchecked: .* cannot run .*grind.testCommand/);
    assertEquals((await box.tlcJson(["handoff"])).last.result, "skipped");
  }
});

/** The gate waits for a lock, so that a test decides when it ends. */
function heldGate() {
  return gated({}, { "check.sh": `${CHILD}; flock "$HOME/go" true\n${CHECK}` });
}

Deno.test("two sessions on one tree share a verdict", async () => {
  using box = await heldGate();
  const held = hold(`${box.home}/go`);
  const agents = [new Agent(box), new Agent(box, { session: "two" })];
  for (const agent of agents) await agent.prompt();
  for (const agent of agents) await agent.edits({ "src/app.js": "fine\n" });
  const stops = Promise.all(agents.map((agent) => agent.stop()));
  await childStarted(box);
  held.close();
  for (const { notice } of await stops) assertStringIncludes(notice, "tests pass");
  assertEquals(runs(box).length, 1);
});

Deno.test("a session takes over from a lock holder that is killed with SIGKILL, and checks its own edit", async () => {
  using box = await heldGate();
  const held = hold(`${box.home}/go`);
  const agent = new Agent(box);
  await agent.prompt();
  const holder = box.spawn([
    Deno.execPath(),
    "run",
    "-A",
    "--config",
    `${REPO}/deno.json`,
    `${REPO}/cli.ts`,
    "gate",
    "run",
  ]);
  await childStarted(box);
  await agent.edits({ "src/app.js": "BROKEN\n" });
  holder.kill("SIGKILL");
  await holder.stdin.close();
  await holder.output();
  await childEnded(box);
  held.close();
  assertEquals((await agent.stop()).rule, "grind");
});

Deno.test("a run that began before a session's edit does not stand for it", async () => {
  using box = await gated({}, { "check.sh": `${CHECK}${CHILD}; flock "$HOME/go" true` });
  const held = hold(`${box.home}/go`);
  const [first, second] = [new Agent(box), new Agent(box, { session: "two" })];
  await second.prompt();
  const running = first.turn({ "src/a.js": "fine\n" });
  await childStarted(box);
  await second.writes("src/app.js", "BROKEN\n");
  const waiting = second.stop();
  held.close();
  assertEquals((await waiting).rule, "grind");
  assertEquals((await running).followUp, undefined);
});

Deno.test("a session is not judged for what another one wrote", async () => {
  using box = await gated();
  const [reader, writer] = [new Agent(box), new Agent(box, { host: "cursor", session: "two" })];
  await reader.prompt();
  await writer.prompt();
  await writer.writes("src/app.js", "BROKEN\n");
  box.write("src/b.js", "x\n");
  await writer.ran("echo x > src/b.js");
  assertEquals((await reader.stop()).stdout, "");
  assertEquals((await writer.stop()).rule, "grind");
});
