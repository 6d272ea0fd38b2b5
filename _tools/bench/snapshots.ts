// What snapshots add to the prompt and stop hooks on a large repository, as whole processes and as installed.
import { install, installedTlc, wiredCommand } from "../../tests/support/installed.ts";
import { Sandbox } from "../../tests/support/sandbox.ts";
import { runHook, shellLine } from "./hook-process.ts";
import { measure, printTimes } from "./measure.ts";

const FILES = 20_000;
const FILES_A_FOLDER = 20;
const MAX_TIMES_STATUS = 3;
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
  return `${(performance.now() - start).toFixed(0)} ms`;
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

  const first = await timed(prompt);
  box.write("packages/p0/src/m0/f0.ts", "export {};\n");
  const edited = await timed(prompt);
  // A hook that took no snapshot would be fast too.
  const { points } = JSON.parse((await installedTlc(box, ["undo", "--list", "--json"])).stdout);
  if (points.length !== 2) throw new Error(`Two prompts left ${points.length} undo points.`);

  console.log(`${FILES} files, ${rounds} interleaved rounds, ${(await box.git("version")).trim()}`);
  console.log(`The first prompt took ${first}, and one after an edit ${edited}.`);
  const emptyScript = [Deno.execPath(), "run", "--no-config", "--no-lock", box.write(`${box.root}/empty.js`, "")];
  const baselines = [plain("empty Deno script", emptyScript), plain("git status", ["git", "status"])];
  const measured = await measure([...baselines, prompt, stop], rounds);
  printTimes(measured);
  const [empty, status, ...hooks] = measured;
  const limit = empty.median + MAX_TIMES_STATUS * status.median;
  return hooks.map(({ name, median }) => ({
    goal: `${name}: at most an empty hook and ${MAX_TIMES_STATUS}x git status, ${limit.toFixed(1)} ms`,
    actual: `${median.toFixed(1)} ms`,
    met: median <= limit,
  }));
}
