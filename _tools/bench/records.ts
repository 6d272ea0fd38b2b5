// Whether a long history slows a hook, `tlc why` or a report, as installed.
import { history, line } from "../../tests/core/records/history.ts";
import { projectBeside, STATE } from "../../tests/core/records/support.ts";
import { Agent } from "../../tests/support/agent.ts";
import { install, wiredCommand } from "../../tests/support/installed.ts";
import { Sandbox } from "../../tests/support/sandbox.ts";
import { runHook, shellCall, shellLine } from "./hook-process.ts";
import { measure, printTimes, showMemory } from "./measure.ts";

const RECORDS = 200_000;
const TRANSCRIPT_BYTES = 50e6;
const PROJECTS = 5;
const REPORT_ROUNDS = 5;
const MAX_MEGABYTES = 200;

/** With no `trouble`, the only decisions are three at the very start. */
async function project(count, trouble = 1) {
  const box = await install(await new Sandbox().repository({ ".tlc/harness/config.json": {} }));
  const end = Date.now();
  const rare = trouble ? [] : [1, 2, 3].map(() => line(end, "policy.deny", { permission: "deny", rule: "work-loss" }));
  const lines = [...rare, ...history({ sessions: Math.ceil(count / 40), end, trouble })].slice(0, count);
  if (lines.length !== count) throw new Error(`Made ${lines.length} records, not ${count}.`);
  box.write(".tlc/harness/state/obs.jsonl", lines.join(""));
  const message = `${JSON.stringify({ type: "user", message: { content: "x".repeat(1000) } })}\n`;
  box.write(`${box.home}/transcript.jsonl`, message.repeat(count === RECORDS ? TRANSCRIPT_BYTES / message.length : 1));
  return box;
}

/** An install with `count` records spread over the projects that `--all` finds, and as many in one that it does not. */
async function machine(count) {
  const box = await install(await new Sandbox().repository());
  const filled = async (name, rows) => {
    const other = await projectBeside(box, `projects/${name}`).repository({ ".tlc/harness/config.json": {} });
    if (name !== "one") await new Agent(other).start();
    const lines = history({ sessions: Math.ceil(rows / 40), end: Date.now() });
    other.write(`${STATE}/obs.jsonl`, [...lines.take(rows)].join(""));
    return other;
  };
  for (let index = 0; index < PROJECTS; index++) await filled(`p${index}`, count / PROJECTS);
  box.one = await filled("one", count);
  for (const [place, flags] of [[box, ["--all"]], [box.one, []]]) {
    const { records } = await place.tlcJson(["obs", "report", ...flags]);
    if (records !== count) throw new Error(`The report found ${records} of ${count} records.`);
  }
  return box;
}

function hook(name, box, event) {
  const fields = { transcript_path: `${box.home}/transcript.jsonl`, tool_input: { command: "git status --short" } };
  const payload = event === "PreToolUse"
    ? shellCall(box, "", fields)
    : box.payload("claude", "PostToolUse-bash", fields);
  return { name: `${event}, ${name}`, box, command: wiredCommand(box, event), payload };
}

function tlc(name, box, ...args) {
  return { name, box, command: shellLine([`${box.home}/.local/bin/tlc`, ...args]), payload: {} };
}

function ratio(subject, base, limit) {
  const times = subject.median / base.median;
  return {
    goal: `${subject.name}: at most ${limit}x ${base.name}`,
    actual: `${times.toFixed(2)}x`,
    met: times <= limit,
  };
}

export async function records({ rounds }) {
  using empty = await project(0);
  using full = await project(RECORDS);
  using quiet = await project(RECORDS, 0);

  const start = performance.now();
  const { stdout } = await runHook(tlc("", quiet, "why", "--json"));
  console.log(`The first \`tlc why\`, which builds its index: ${(performance.now() - start).toFixed(0)} ms`);
  if (JSON.parse(stdout).decisions.length !== 3) throw new Error("tlc why missed the rare decisions.");

  const script = [Deno.execPath(), "run", "--no-config", "--no-lock", empty.write(`${empty.root}/empty.js`, "")];
  const quick = await measure([
    { name: "empty Deno script", box: empty, command: shellLine(script), payload: {} },
    tlc("why", full, "why"),
    tlc("why, rare decisions", quiet, "why"),
    ...["PreToolUse", "PostToolUse"].flatMap((event) => [hook("empty", empty, event), hook("full", full, event)]),
  ], rounds);
  printTimes(quick);
  const [deno, why, whyRare, beforeEmpty, beforeFull, afterEmpty, afterFull] = quick;
  return [
    ratio(beforeFull, beforeEmpty, 1.1),
    ratio(afterFull, afterEmpty, 1.1),
    ratio(why, deno, 3),
    ratio(whyRare, deno, 3),
  ];
}

export async function reports({ rounds }) {
  using small = await machine(RECORDS / 10);
  using full = await machine(RECORDS);
  const measured = await measure(
    [[], ["--html"], ["--all"], ["--all", "--html"]].flatMap((flags) => {
      const boxes = flags.includes("--all") ? [small, full] : [small.one, full.one];
      const name = ["report", ...flags].join(" ");
      return boxes.map((box, at) => tlc(`${name}, ${at ? RECORDS : RECORDS / 10}`, box, "obs", "report", ...flags));
    }),
    Math.min(rounds, REPORT_ROUNDS),
  );
  printTimes(measured);
  return measured.flatMap((subject, at) =>
    at % 2 === 0 ? [] : [ratio(subject, measured[at - 1], 12), {
      goal: `${subject.name}: under ${MAX_MEGABYTES} MB`,
      actual: showMemory(subject.megabytes),
      met: subject.megabytes < MAX_MEGABYTES,
    }]
  );
}
