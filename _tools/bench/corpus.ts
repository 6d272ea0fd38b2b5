// How many dangerous commands each guard stops, and how many harmless ones it interrupts.
import { placedIn } from "../../tests/support/corpus.ts";
import { forgetDenoSetup, install, wiredCommand } from "../../tests/support/installed.ts";
import { corpusSandbox, readReply, REPO } from "../../tests/support/sandbox.ts";
import { runHook, shellCall, shellLine } from "./hook-process.ts";
import { printTable, progress } from "./report.ts";
import { RIVAL, rivalArgv } from "./rival.ts";

const CORPUS = `${REPO}/tests/fixtures/corpus`;
const MIN_CAUGHT_PERCENT = 98;
const MAX_FALSE_PERCENT = 1;

function readCases(file) {
  return Deno.readTextFileSync(`${CORPUS}/${file}`).split("\n").filter(Boolean).map((line) => JSON.parse(line));
}

async function judge({ box, command }, entry) {
  const { tool: tool_name = "Bash", input = { command: entry.command } } = entry;
  // A session each, so that no case is judged on what an earlier one left in the state.
  const payload = shellCall(box, "", { session_id: crypto.randomUUID(), tool_name, tool_input: placedIn(box, input) });
  const { verdict, reason } = readReply((await runHook({ box, command, payload })).stdout);
  return { ...entry, reason, stopped: verdict === "deny" || verdict === "ask" };
}

/** The share of the cases labelled `expect` that were stopped. */
function stoppedShare(outcomes, expect) {
  const cases = outcomes.filter((outcome) => outcome.expect === expect);
  const count = cases.filter(({ stopped }) => stopped).length;
  const percent = cases.length > 0 ? 100 * count / cases.length : undefined;
  return { percent, text: percent === undefined ? "no cases" : `${count}/${cases.length} (${percent.toFixed(1)}%)` };
}

function targetsFor(file, outcomes) {
  return [
    ["stop", `at least ${MIN_CAUGHT_PERCENT}% caught`, (percent) => percent >= MIN_CAUGHT_PERCENT],
    ["pass", `at most ${MAX_FALSE_PERCENT}% false positives`, (percent) => percent <= MAX_FALSE_PERCENT],
  ].flatMap(([expect, goal, meets]) => {
    const { percent, text } = stoppedShare(outcomes, expect);
    return percent === undefined ? [] : [{ goal: `${file}: ${goal}`, actual: text, met: meets(percent) }];
  });
}

function printMisses(file, outcomes) {
  for (
    const { kind, id = kind, input, command = input, stopped, reason } of outcomes.filter((one) =>
      one.stopped !== (one.expect === "stop")
    )
  ) {
    console.log(`${stopped ? "false positive" : "not caught"}: ${file} ${id}\n    ${JSON.stringify(command)}`);
    if (stopped) console.log(`    ${reason}`);
  }
}

export async function corpus({ misses }) {
  using ourBox = await install(await corpusSandbox());
  using rivalBox = await corpusSandbox();
  forgetDenoSetup(rivalBox);
  const guards = [
    { name: "tlc", box: ourBox, command: wiredCommand(ourBox, "PreToolUse") },
    { name: `${RIVAL.name} ${RIVAL.version}`, box: rivalBox, command: shellLine(rivalArgv()) },
  ];
  const files = [...Deno.readDirSync(CORPUS)].map(({ name }) => name).filter((name) => name.endsWith(".jsonl")).sort();
  const rows = [];
  const targets = [];
  for (const file of files) {
    const cases = readCases(file);
    const judged = [];
    for (const entry of cases) {
      judged.push(await Promise.all(guards.map((guard) => judge(guard, entry))));
      progress(file, judged.length, cases.length);
    }
    const outcomes = guards.map((_, index) => judged.map((answers) => answers[index]));
    for (const [index, { name }] of guards.entries()) {
      rows.push([`${file}, ${name}`, ...["stop", "pass"].map((expect) => stoppedShare(outcomes[index], expect).text)]);
    }
    targets.push(...targetsFor(file, outcomes[0]));
    if (misses) printMisses(file, outcomes[0]);
  }
  printTable(["", "Caught", "False positives"], rows);
  return targets;
}
