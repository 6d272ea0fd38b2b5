// Every hook as installed, with every rail, the contract and lessons on.
import { Agent } from "../../tests/support/agent.ts";
import { installedSandbox, openEverything } from "../../tests/support/everything.ts";
import { forgetDenoSetup, wiredCommand } from "../../tests/support/installed.ts";
import { Sandbox } from "../../tests/support/sandbox.ts";
import { shellCall, shellLine } from "./hook-process.ts";
import { measure, showMemory } from "./measure.ts";
import { printTable } from "./report.ts";
import { RIVAL, rivalArgv } from "./rival.ts";

const ORDINARY = "git status --short && rg -n port src | head -20";
/** Its program is in a table that is loaded on demand. */
const RARE = "docker ps --format json | head -20";

/** A turn of 30 calls, by the names below. */
const TURN = {
  "prompt": 1,
  "before shell": 15,
  "after shell": 12,
  "after a check": 3,
  "before read": 10,
  "after read": 10,
  "before edit": 5,
  "after edit": 5,
  "stop": 1,
};

export async function hooks({ rounds }) {
  using box = await openEverything(await installedSandbox());
  using other = await new Sandbox().repository();
  forgetDenoSetup(other);
  for (let index = 0; index < 20; index++) await box.tlc(["lessons", "add", `Lesson ${index}`, "--yes"]);
  const file = { file_path: box.path("src/app.js") };
  const edit = { ...file, old_string: "1", new_string: "2" };
  const events = [
    ["before shell", "PreToolUse-bash", { tool_input: { command: ORDINARY } }],
    ["after shell", "PostToolUse-bash", { tool_input: { command: ORDINARY } }],
    ["before a rare program", "PreToolUse-bash", { tool_input: { command: RARE } }],
    ["before read", "PreToolUse-read", { tool_input: file }],
    ["after read", "PostToolUse-read", { tool_input: file }],
    ["before edit", "PreToolUse-edit", { tool_input: edit }],
    ["after edit", "PostToolUse-edit", { tool_input: edit }],
    ["after a check", "PostToolUse-bash", { tool_input: { command: "npm test" } }],
    ["after a failure", "PostToolUseFailure-bash-fail", { session_id: "failing" }],
    ["session start", "SessionStart-startup", { session_id: "starting" }],
    ["prompt", "UserPromptSubmit"],
    ["stop", "Stop"],
    ["subagent start", "SubagentStart"],
    ["subagent stop", "SubagentStop"],
    ["compaction", "PreCompact-auto"],
    ["session end", "SessionEnd", { session_id: "ending" }],
  ];
  await new Agent(box).prompt();
  const subjects = events.map(([name, sample, fields]) => {
    const payload = box.payload("claude", sample, { session_id: "one", ...fields });
    return { name, box, payload, command: wiredCommand(box, payload.hook_event_name) };
  });
  const emptyScript = [Deno.execPath(), "run", "--no-config", "--no-lock", other.write(`${other.root}/empty.js`, "")];
  const yardsticks = [["empty Deno script", emptyScript], [`${RIVAL.name} ${RIVAL.version}`, rivalArgv()]]
    .map(([name, argv]) => ({ name, box: other, command: shellLine(argv), payload: shellCall(other, ORDINARY) }));
  const measured = await measure([...yardsticks, ...subjects], rounds);
  const [empty, rival] = measured;
  printTable(
    ["", "Median", "p95", "Times empty", "Peak memory"],
    measured.map((
      { name, median, p95, megabytes },
    ) => [
      name,
      `${median.toFixed(1)} ms`,
      `${p95.toFixed(1)} ms`,
      (median / empty.median).toFixed(2),
      showMemory(megabytes),
    ]),
  );
  const medianOf = (name) => measured.find((run) => run.name === name).median;
  console.log(
    `A turn of 30 calls: ${
      Object.entries(TURN).reduce((sum, [name, count]) => sum + count * medianOf(name), 0).toFixed(0)
    } ms in all`,
  );
  if ((await box.tlcJson(["why"])).decisions.length > 0) {
    throw new Error("A hook objected or failed, so these figures are not an ordinary turn's.");
  }
  const ratio = (name, base, limit, note = "") => ({
    goal: `${name}: at most ${limit}x ${base.name}${note}`,
    actual: `${(medianOf(name) / base.median).toFixed(3)}x`,
    met: medianOf(name) / base.median <= limit,
  });
  return ["before shell", "after shell"].flatMap((
    name,
  ) => [ratio(name, empty, 1.5), ratio(name, empty, 1.25, " (the aim)"), ratio(name, rival, 0.4)]);
}
