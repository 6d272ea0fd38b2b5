// What snapshots add to the prompt and stop hooks on a large repository, as whole processes and as installed.
import { listNames, remove } from "../../platform/os/files.ts";
import { projectAt } from "../../platform/session/project.ts";
import { install, installedTlc, wiredCommand } from "../../tests/support/installed.ts";
import { Sandbox } from "../../tests/support/sandbox.ts";
import { until } from "../../tests/support/wait.ts";
import { runHook, shellLine } from "./hook-process.ts";
import { measure, percentile, printTimes } from "./measure.ts";

const FILES = 20_000;
const FILES_A_FOLDER = 20;
const MAX_TIMES_STATUS = 3;
const MAX_TIMES_STATUS_AT_FIRST = 10;
const FIRST_PROMPTS = 5;
const CONFIG = { grind: { enabled: true, testCommand: "true" } };

export async function largeRepository(files = FILES, config = CONFIG) {
  const box = new Sandbox();
  for (let file = 0; file < files; file++) {
    const folder = Math.floor(file / FILES_A_FOLDER);
    const lines = Array.from({ length: 50 }, (_, line) => `export const value${line} = ${file * line + file};\n`);
    box.write(`packages/p${folder % 40}/src/m${folder}/f${file}.ts`, lines.join(""));
  }
  await box.git("config", "--global", "gc.auto", "0");
  await box.repository({ ".gitignore": "node_modules/\ndist/\n*.log\n", ".tlc/harness/config.json": config });
  // Git reads again any file from the second in which its index was written, which would flatter the comparison.
  await new Promise((resolve) => setTimeout(resolve, 1100));
  await box.git("status");
  return box;
}

async function timed(subject) {
  const start = performance.now();
  await runHook(subject);
  return performance.now() - start;
}

/** The median of several first prompts, of the `git status` before each, and of the wait for the store's own copy. */
async function firstPrompts(box, prompt, status) {
  const store = `${projectAt(box.project, box).privateDir}/snapshots`;
  const runs = [];
  for (let run = 0; run < FIRST_PROMPTS; run++) {
    remove(store, { recursive: true });
    const times = [await timed(status), await timed(prompt)];
    const start = performance.now();
    await until(
      `${store}/objects/pack`,
      () => listNames(`${store}/objects/pack`).some((name) => name.endsWith(".idx")),
    );
    runs.push([...times, performance.now() - start]);
  }
  return [0, 1, 2].map((column) => percentile(runs.map((run) => run[column]), 0.5));
}

export async function snapshots({ rounds }) {
  using box = await install(await largeRepository());
  await installedTlc(box, ["trust", "--yes"]);
  const hook = (name, event) => {
    const payload = box.payload("claude", event, { session_id: "bench" });
    return { name, box, command: wiredCommand(box, event), payload };
  };
  const plain = (name, argv) => ({ name, box, command: shellLine(argv), payload: {} });
  const [prompt, stop] = [hook("prompt hook", "UserPromptSubmit"), hook("stop, nothing changed", "Stop")];

  const gitStatus = plain("git status", ["git", "status"]);
  const loose = await firstPrompts(box, prompt, gitStatus);
  // As after a clone, or git's own upkeep.
  await box.git("repack", "-adq", "--window=0");
  const packed = await firstPrompts(box, prompt, gitStatus);
  box.write("packages/p0/src/m0/f0.ts", "export {};\n");
  const edited = await timed(prompt);
  // A hook that took no snapshot would be fast too.
  const { points } = JSON.parse((await installedTlc(box, ["undo", "--list", "--json"])).stdout);
  if (points.length !== 2) throw new Error(`Two prompts left ${points.length} undo points.`);

  console.log(`${FILES} files, ${rounds} interleaved rounds, ${(await box.git("version")).trim()}`);
  console.log(`A prompt after an edit took ${edited.toFixed(0)} ms.`);
  const emptyScript = [Deno.execPath(), "run", "--no-config", "--no-lock", box.write(`${box.root}/empty.js`, "")];
  const baselines = [plain("empty Deno script", emptyScript), gitStatus];
  const measured = await measure([...baselines, prompt, stop], rounds);
  printTimes(measured);
  const [empty, status, ...hooks] = measured;
  const limit = empty.median + MAX_TIMES_STATUS * status.median;
  const atFirst = Object.entries({ loose, packed }).map(([objects, [status, first, copied]]) => ({
    goal: `first prompt, ${objects} objects: at most ${MAX_TIMES_STATUS_AT_FIRST}x git status (${
      status.toFixed(0)
    } ms)`,
    actual: `${first.toFixed(0)} ms, and its own copy ${copied.toFixed(0)} ms later`,
    met: first <= MAX_TIMES_STATUS_AT_FIRST * status,
  }));
  return hooks.map(({ name, median }) => ({
    goal: `${name}: at most an empty hook and ${MAX_TIMES_STATUS}x git status, ${limit.toFixed(1)} ms`,
    actual: `${median.toFixed(1)} ms`,
    met: median <= limit,
  })).concat(atFirst);
}
