// Every hook as installed: with the defaults, and with every rail, the contract and lessons on.
import { Agent } from "../../tests/support/agent.ts";
import { FILES, installedSandbox, openEverything } from "../../tests/support/everything.ts";
import { forgetDenoSetup, wiredCommand } from "../../tests/support/installed.ts";
import { Sandbox } from "../../tests/support/sandbox.ts";
import { shellCall, shellLine } from "./hook-process.ts";
import { measure, showMemory } from "./measure.ts";
import { printTable } from "./report.ts";
import { RIVAL, rivalArgv } from "./rival.ts";

const ORDINARY = "git status --short && rg -n port src | head -20";
/** Its program is in a table that is loaded on demand. */
const RARE = "docker ps --format json | head -20";
const SCRIPT = "npm run build";
const WRITING = "mkdir -p out && cp src/app.js out/app.js";

/** A turn of 30 calls, by the names below. */
const TURN = {
  "prompt": 1,
  "before shell": 15,
  "after shell": 6,
  "after a shell call that writes": 6,
  "after a check": 3,
  "before read": 10,
  "after read": 10,
  "before edit": 5,
  "after edit": 5,
  "stop": 1,
};

const LIMITS = {
  "before shell": 1.5,
  "after shell": 1.5,
  "after a shell call that writes": 1.5,
  "before read": 1.5,
  "after read": 1.5,
  "before edit": 1.5,
  "after edit": 1.5,
  "before a script": 1.7,
  "after a check": 1.7,
  "after a failure": 1.7,
};

function eventsIn(box) {
  const file = { file_path: box.path("src/app.js") };
  const edit = { ...file, old_string: "1", new_string: "2" };
  return [
    ["before shell", "PreToolUse-bash", { tool_input: { command: ORDINARY } }],
    ["after shell", "PostToolUse-bash", { tool_input: { command: ORDINARY } }],
    ["before a rare program", "PreToolUse-bash", { tool_input: { command: RARE } }],
    ["before a script", "PreToolUse-bash", { tool_input: { command: SCRIPT } }],
    ["after a shell call that writes", "PostToolUse-bash", { tool_input: { command: WRITING } }],
    ["before read", "PreToolUse-read", { tool_input: file }],
    ["after read", "PostToolUse-read", { tool_input: file }],
    ["before edit", "PreToolUse-edit", { tool_input: edit }],
    ["after edit", "PostToolUse-edit", { tool_input: edit }],
    ["after a check", "PostToolUse-bash", { tool_input: { command: "npm test" } }],
    ["after a failure", "PostToolUseFailure-bash-fail"],
    ["session start", "SessionStart-startup", { session_id: "starting" }],
    ["prompt", "UserPromptSubmit"],
    ["stop", "Stop"],
    ["subagent start", "SubagentStart"],
    ["subagent stop", "SubagentStop"],
    ["compaction", "PreCompact-auto"],
    ["session end", "SessionEnd", { session_id: "ending" }],
  ];
}

/** Each shell call has a session of its own, in which the hook before it has run, as it has in a host. */
async function subjectsIn(box) {
  box.write("package.json", { scripts: { build: "rm -rf dist && tsc -p ." } });
  await new Agent(box).prompt();
  const subjects = [];
  for (const [name, sample, fields] of eventsIn(box)) {
    const isAfterShell = /^Post.*bash/.test(sample);
    const payload = box.payload("claude", sample, { session_id: isAfterShell ? name : "one", ...fields });
    if (isAfterShell) {
      const agent = new Agent(box, { session: payload.session_id });
      await agent.prompt();
      await agent.asks(payload.tool_input.command);
    }
    subjects.push({ name, box, payload, command: wiredCommand(box, payload.hook_event_name) });
  }
  return subjects;
}

export async function hooks({ rounds }) {
  using plain = await (await installedSandbox()).repository({ "src/app.js": FILES["src/app.js"] });
  using full = await openEverything(await installedSandbox());
  using other = await new Sandbox().repository();
  forgetDenoSetup(other);
  for (let index = 0; index < 20; index++) await full.tlc(["lessons", "add", `Lesson ${index}`, "--yes"]);
  const emptyScript = [Deno.execPath(), "run", "--no-config", "--no-lock", other.write(`${other.root}/empty.js`, "")];
  const yardsticks = [["empty Deno script", emptyScript], [`${RIVAL.name} ${RIVAL.version}`, rivalArgv()]]
    .map(([name, argv]) => ({ name, box: other, command: shellLine(argv), payload: shellCall(other, ORDINARY) }));
  const measured = await measure([...yardsticks, ...await subjectsIn(plain), ...await subjectsIn(full)], rounds);
  const [empty, rival] = measured;
  const runOf = (name, box) => measured.find((run) => run.name === name && [box, other].includes(run.box));
  const cells = ({ median }) => [`${median.toFixed(1)} ms`, (median / empty.median).toFixed(2)];
  printTable(
    ["", "Defaults", "Times empty", "Everything on", "Times empty", "p95", "Peak memory"],
    [...new Set(measured.map(({ name }) => name))].map((name) => {
      const run = runOf(name, full);
      return [name, ...cells(runOf(name, plain)), ...cells(run), `${run.p95.toFixed(1)} ms`, showMemory(run.megabytes)];
    }),
  );
  const goals = [];
  for (const [setting, box] of Object.entries({ defaults: plain, "everything on": full })) {
    const turn = Object.entries(TURN).reduce((sum, [name, count]) => sum + count * runOf(name, box).median, 0);
    console.log(`A turn of 30 calls, ${setting}: ${turn.toFixed(0)} ms in all`);
    if ((await box.tlcJson(["why"])).decisions.length > 0) {
      throw new Error("A hook objected or failed, so these figures are not an ordinary turn's.");
    }
    const ratio = (name, base, limit) => ({
      goal: `${name}, ${setting}: at most ${limit}x ${base.name}`,
      actual: `${(runOf(name, box).median / base.median).toFixed(3)}x`,
      met: runOf(name, box).median / base.median <= limit,
    });
    goals.push(
      ...Object.entries(LIMITS).map(([name, limit]) => ratio(name, empty, limit)),
      ...["before shell", "after shell"].map((name) => ratio(name, rival, 0.4)),
    );
  }
  return goals;
}
