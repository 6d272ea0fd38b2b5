// What a large lesson store adds to the first hook of a session, as whole processes and as installed.
import { newRecord } from "../../core/context/lessons/lesson.ts";
import { install, installedTlc, wiredCommand } from "../../tests/support/installed.ts";
import { readReply, Sandbox } from "../../tests/support/sandbox.ts";
import { runHook, shellLine } from "./hook-process.ts";
import { measure, printTimes } from "./measure.ts";

const MAX_TIMES_EMPTY = 3;
const MAX_GROWTH = 10;
const CONFIG = { contract: { enabled: true }, intelligence: { lessons: { enabled: true } } };

function store(size) {
  const lessons = Array.from(
    { length: size },
    (_, index) =>
      newRecord(`manual:${index.toString(16).padStart(12, "0")}`, {
        instruction: `Regenerate the client${index} bindings after a change to schema${index % 97}, or they go stale.`,
        failedGate: index % 2 ? "test" : "any",
        source: index % 3 ? "manual" : "project",
        triggerTokens: [`client${index}`, "bindings"],
        refs: [{ path: "README.md", symbol: "app" }],
      }, new Date(Date.now() - index * 60_000).toISOString()),
  );
  return JSON.stringify({ version: 1, lessons }, null, 2);
}

/** Each size is a project of its own, under one installation. */
async function projectWith(installed, size) {
  const box = Object.assign(Object.create(installed), { project: `${installed.root}/projects/with-${size}` });
  await box.repository({ "README.md": "# app\n", ".tlc/harness/config.json": CONFIG });
  box.write(".tlc/harness/state/lessons.json", store(size));
  // As the end of a session would. Until tlc has written a store once, it asks git whether the file is tracked.
  await installedTlc(box, ["lessons", "garden"]);
  return box;
}

function subject(name, box, event, sample, fields) {
  const command = wiredCommand(box, event);
  const payload = box.payload("claude", sample);
  // Read each time that it is sent, so that every run can be a new session.
  return { name, box, command, payload: { toJSON: () => ({ ...payload, ...fields() }) } };
}

export async function lessons({ rounds }) {
  using box = await install(new Sandbox());
  const starts = [];
  const prompts = [];
  for (const size of [0, 1000, 10_000]) {
    const project = await projectWith(box, size);
    const fresh = () => ({ session_id: crypto.randomUUID() });
    const start = subject(`session start, ${size} lessons`, project, "SessionStart", "SessionStart-startup", fresh);
    // A hook that gave no lessons would be fast too.
    const { context = "" } = readReply((await runHook(start)).stdout);
    if (context.includes("Regenerate") !== size > 0) throw new Error(`With ${size} lessons, it said: ${context}`);
    starts.push(start);
    const asked = () => ({ session_id: "bench", prompt: "Why are the client512 types stale after I edit schema27?" });
    prompts.push(subject(`prompt, ${size} lessons`, project, "UserPromptSubmit", "UserPromptSubmit", asked));
  }

  // A session's first hook also compiles the policy. This one does not, which shows what that costs.
  const again = () => ({ session_id: "held" });
  const held = subject(
    "session start, 1000 lessons, policy held",
    starts[1].box,
    "SessionStart",
    "SessionStart-startup",
    again,
  );

  console.log(`${rounds} interleaved rounds, a new session at each start`);
  const script = [Deno.execPath(), "run", "--no-config", "--no-lock", box.write(`${box.root}/empty.js`, "")];
  const baseline = { name: "empty Deno script", box, command: shellLine(script), payload: {} };
  const measured = await measure([baseline, ...starts, held, ...prompts], rounds);
  printTimes(measured);
  const [empty, , thousand, tenThousand] = measured.map(({ median }) => median);
  return [
    [`1,000 lessons: session start at most ${MAX_TIMES_EMPTY}x an empty script`, thousand / empty, MAX_TIMES_EMPTY],
    [`10,000 lessons: at most ${MAX_GROWTH}x what 1,000 take`, tenThousand / thousand, MAX_GROWTH],
  ].map(([goal, ratio, limit]) => ({ goal, actual: `${ratio.toFixed(2)}x`, met: ratio <= limit }));
}
