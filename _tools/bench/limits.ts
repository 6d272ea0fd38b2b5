// How the before-tool hook's time and memory grow with its input.
import { configOf, SHAPES } from "../../tests/platform/faults/sizes.ts";
import { installedSandbox, openEverything } from "../../tests/support/everything.ts";
import { wiredCommand } from "../../tests/support/installed.ts";
import { shellCall } from "./hook-process.ts";
import { measure, showMemory } from "./measure.ts";
import { printTable } from "./report.ts";

export async function limits({ rounds }) {
  using box = await openEverything(await installedSandbox());
  const command = wiredCommand(box, "PreToolUse");
  const few = Math.min(rounds, 5);
  const rows = [];
  for (const [name, { size, tooMuch, payload }] of Object.entries(SHAPES)) {
    rows.push([
      name,
      await measure([size, 10 * size, tooMuch].map((each) => ({ box, command, payload: payload(box, each) })), few),
    ]);
  }
  const configs = [];
  for (const rules of [50, 500]) {
    box.config(configOf(rules));
    configs.push(
      ...await measure([{ box, command, payload: shellCall(box, "rm -rf build", { session_id: `${rules}` }) }], few),
    );
  }
  rows.push(["a config's rules", configs]);
  const cell = (run) => run ? `${run.median.toFixed(0)} ms, ${showMemory(run.megabytes)}` : "";
  printTable(
    ["", "Usual", "Ten times", "Past the limit"],
    rows.map(([name, runs]) => [name, cell(runs[0]), cell(runs[1]), cell(runs[2])]),
  );
  return rows.map(([name, [usual, tenfold]]) => ({
    goal: `${name}: ten times the input, at most ten times the time and memory`,
    actual: `${(tenfold.median / usual.median).toFixed(2)}x, ${(tenfold.megabytes / usual.megabytes).toFixed(2)}x`,
    met: tenfold.median <= 10 * usual.median && tenfold.megabytes <= 10 * usual.megabytes,
  }));
}
