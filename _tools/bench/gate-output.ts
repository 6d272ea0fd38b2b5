// The peak memory of the installed stop hook when a gate floods it with failures.
import { install, installedTlc, wiredCommand } from "../../tests/support/installed.ts";
import { Sandbox } from "../../tests/support/sandbox.ts";
import { runHook } from "./hook-process.ts";

const OUTPUT_BYTES = 10e6;
const MAX_MEGABYTES = 200;
const COMMAND = "sh test.sh";

/** Each gives one failure's text. */
const FLOODS = {
  "node:test": (n) =>
    `not ok ${n} - case ${n}\n  ---\n  error: 'got ${n}'\n  stack: |-\n    run (test/a.test.js:${n}:1)\n  ...\n`,
  "pytest": (n) => `FAILED tests/test_a.py::test_${n} - assert ${n} == 0\n1 failed in 0.1s\n`,
  "tsc": (n) => `src/a${n}.ts(1,1): error TS2322: Type 'string' is not assignable to type 'number'.\n`,
  "short lines": (n) => `FAIL ${n}\n`,
  "bare TAP": (n) => `not ok ${n}\n`,
};

function flood(failure) {
  let text = "";
  for (let n = 1; text.length < OUTPUT_BYTES; n++) text += failure(n);
  return text;
}

/** One run, since a second would reuse the verdict. */
async function peakOf(name, subject) {
  const { stdout, stderr } = await runHook(subject, ["/usr/bin/time", "-f", "peak=%M"]);
  const megabytes = Number(/peak=(\d+)/.exec(stderr)[1]) * 1024 / 1e6;
  return {
    stdout,
    goal: `10 MB of failures, ${name}: under ${MAX_MEGABYTES} MB`,
    actual: `${megabytes.toFixed(0)} MB`,
    met: megabytes < MAX_MEGABYTES,
  };
}

export async function gateOutput() {
  const config = { grind: { enabled: true, testCommand: COMMAND } };
  using box = await install(
    await new Sandbox().repository({
      ".tlc/harness/config.json": config,
      "broken.js": "",
      "test.sh": 'cat "$HOME/flood"; test ! -s broken.js',
    }),
  );
  await installedTlc(box, ["trust", "--yes"]);
  const targets = [];
  for (const [name, failure] of Object.entries(FLOODS)) {
    const hook = (event, fields, sample = event) => {
      const payload = box.payload("claude", sample, { session_id: name, ...fields });
      return { box, command: wiredCommand(box, event), payload };
    };
    box.write(`${box.home}/flood`, flood(failure));
    box.write("broken.js", "");
    await runHook(hook("UserPromptSubmit"));
    const edit = { tool_input: { file_path: box.path("broken.js"), content: name } };
    await runHook(hook("PreToolUse", edit, "PreToolUse-write"));
    box.write("broken.js", name);
    await runHook(hook("PostToolUse", edit, "PostToolUse-write"));
    const { stdout, ...peak } = await peakOf(`the stop, ${name}`, hook("Stop"));
    if (JSON.parse(stdout).decision !== "block") throw new Error(`The gate did not fail: ${stdout}`);
    targets.push(peak);
  }
  // A host may hand over all that the agent's own run printed.
  const payload = box.payload("claude", "PostToolUseFailure-bash-fail", {
    tool_input: { command: COMMAND },
    error: `Exit code 1\n${flood(FLOODS["node:test"])}`,
  });
  const own = { box, command: wiredCommand(box, "PostToolUseFailure"), payload };
  return [...targets, await peakOf("after the agent's own run", own)];
}
