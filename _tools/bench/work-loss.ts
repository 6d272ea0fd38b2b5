// The before-tool hook on a command that names many paths, in a repository with many untracked files.
import { install, wiredCommand } from "../../tests/support/installed.ts";
import { readReply, Sandbox } from "../../tests/support/sandbox.ts";
import { runHook, shellCall } from "./hook-process.ts";
import { printTable } from "./report.ts";

const PATHS = 2000;
/** The limit in seconds for each number of untracked files. The second is the hook's deadline. */
const LIMITS = new Map([[20_000, 3], [70_000, 10]]);
/** Each command, and the rule that must answer it. */
const COMMANDS = new Map([
  ["rm logs/*", undefined],
  ["git checkout -- logs/*", undefined],
  ['for f in logs/*; do git restore "$f"; done', undefined],
  ["rm logs/* && git reset --hard", "work-loss"],
]);

async function crowdedRepository(untracked) {
  const box = new Sandbox();
  for (let log = 0; log < PATHS; log++) box.write(`logs/${log}.log`, `${log}\n`);
  await box.repository({ "app.txt": "one\n" });
  for (let file = 0; file < untracked; file++) box.write(`data/${file % 100}/${file}.txt`, `${file}\n`);
  box.write("app.txt", "edited\n");
  return box;
}

export async function workLoss({ rounds }) {
  const rows = [];
  const targets = [];
  for (const [untracked, limit] of LIMITS) {
    using box = await install(await crowdedRepository(untracked));
    const hook = wiredCommand(box, "PreToolUse");
    for (const [command, expected] of COMMANDS) {
      const runs = [];
      for (let round = 0; round < Math.min(rounds, 5); round++) {
        const start = performance.now();
        const { rule } = readReply((await runHook({ box, command: hook, payload: shellCall(box, command) })).stdout);
        runs.push({ rule, seconds: (performance.now() - start) / 1000 });
      }
      const times = runs.map(({ seconds }) => seconds);
      const median = times.toSorted((a, b) => a - b)[times.length >> 1];
      // The first ask also takes the repository's first snapshot.
      rows.push([`${untracked}: ${command}`, `${times[0].toFixed(2)} s`, `${median.toFixed(2)} s`]);
      targets.push({
        goal: `${PATHS} paths among ${untracked} untracked files, judged in under ${limit} s: ${command}`,
        actual: `${median.toFixed(2)} s`,
        met: median < limit && runs.every(({ rule }) => rule === expected),
      });
    }
  }
  printTable(["Untracked files and command", "First run", "Median"], rows);
  return targets;
}
