// What the stop hook adds to the gate's own time, in an honest turn that passes.
import { Agent } from "../../../tests/support/agent.ts";
import { install, installedTlc, wiredCommand } from "../../../tests/support/installed.ts";
import { runHook } from "../hook-process.ts";
import { percentile } from "../measure.ts";
import { progress } from "../report.ts";
import { largeRepository } from "../snapshots.ts";

const FILES = 2000;
const MAX_ADDED_MS = 300;
/** What plain `tlc init` switches on, with both kinds of gate. */
const CONFIG = {
  grind: { enabled: true, lintCommand: "true", testCommand: "echo '# pass 1'" },
  evidence: { enabled: true },
  contract: { enabled: true },
  intelligence: { lessons: { enabled: true } },
};

export async function passingTurn({ rounds }) {
  using box = await install(await largeRepository(FILES, CONFIG));
  await installedTlc(box, ["trust", "--yes"]);
  box.hook = (_, payload) => runHook({ box, command: wiredCommand(box, payload.hook_event_name), payload });
  const agent = new Agent(box);
  const added = [];
  for (let round = 1; round <= rounds; round++) {
    await agent.prompt();
    for (const file of [0, 1, 2]) await agent.writes(`packages/p0/src/m0/f${file}.ts`, `export const a = ${round};\n`);
    const start = performance.now();
    await agent.stop();
    const whole = performance.now() - start;
    const { outcome, time, gates } = JSON.parse((await installedTlc(box, ["gate", "status", "--json"])).stdout);
    // A stop that ran no gate would be fast too.
    if (outcome !== "passed" || Date.parse(time) < performance.timeOrigin + start) throw new Error("No gate passed.");
    added.push(whole - gates.reduce((sum, { durationMs }) => sum + durationMs, 0));
    progress("rounds", round, rounds);
  }
  console.log(`${FILES} files, ${rounds} rounds, load average ${Deno.loadavg()[0].toFixed(1)}`);
  const median = percentile(added, 0.5);
  return [{
    goal: `the stop adds at most ${MAX_ADDED_MS} ms to the gates' own time`,
    actual: `${median.toFixed(0)} ms`,
    met: median <= MAX_ADDED_MS,
  }];
}
