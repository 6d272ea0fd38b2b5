// Whether `tlc replay` streams: the installed command on one transcript, and on one ten times as long.
import { callRow } from "../../tests/cli/replay/support.ts";
import { install } from "../../tests/support/installed.ts";
import { Sandbox } from "../../tests/support/sandbox.ts";
import { showMemory } from "./measure.ts";
import { printTable, progress } from "./report.ts";

const CALLS = 20_000;
const RUNS = 3;
const TIME = "/usr/bin/time";

/** Every call differs, so that nothing is gained by remembering a verdict. None is run. */
const MIX = [
  (n) => `npm test -- case${n} 2>&1 | tail -20`,
  (n, root) => ["Read", { file_path: `${root}/src/file${n}.ts` }],
  (n, root) => ["Edit", { file_path: `${root}/src/file${n}.ts`, old_string: "a", new_string: "b" }],
  (n) => `grep -rn name${n} src`,
  (n, root) => ["Write", { file_path: `${root}/src/new${n}.ts`, content: "export {};\n".repeat(40) }],
  (n) => `cd src && cat file${n}.ts`,
  (n) => `git add -A && git commit -m 'Step ${n}'`,
  (n) => `git log --oneline -${n}`,
  (n) => `rm scratch${n}.txt`,
  (n) => `git push --force origin topic${n}`,
];

function writeTranscript(box, calls) {
  const path = box.write(`${box.root}/${calls}.jsonl`, "");
  const result = JSON.stringify({ type: "user", message: { content: "a line of output\n".repeat(120) } });
  for (let done = 0; done < calls; done += 1000) {
    const rows = Array.from(
      { length: 1000 },
      (_, n) => callRow(MIX[n % MIX.length](done + n, box.project), box.project),
    );
    Deno.writeTextFileSync(path, rows.map((row) => `${row}\n${result}\n`).join(""), { append: true });
  }
  return path;
}

async function run(box, path, calls) {
  const [flags, pattern, unit] = Deno.build.os === "darwin"
    ? [["-l"], /(\d+)\s+maximum resident set size/, 1]
    : [["-f", "peak=%M"], /peak=(\d+)/, 1024];
  const under = box.exists(TIME) ? [TIME, ...flags] : [];
  const start = performance.now();
  const { code, stdout, stderr } = await box.run([...under, `${box.home}/.local/bin/tlc`, "replay", path, "--json"]);
  const seconds = (performance.now() - start) / 1000;
  if (code !== 0 || JSON.parse(stdout).counts.calls !== calls) throw new Error(`The replay fell short:\n${stderr}`);
  return { seconds, megabytes: under.length > 0 ? Number(pattern.exec(stderr)[1]) * unit / 1e6 : undefined };
}

export async function replay({ rounds }) {
  using box = await install(await new Sandbox().repository({ "src/a.ts": "" }), []);
  const sizes = [CALLS, 10 * CALLS].map((calls) => ({ calls, path: writeTranscript(box, calls), runs: [] }));
  const total = Math.min(rounds, RUNS);
  for (let round = 1; round <= total; round++) {
    for (const { calls, path, runs } of sizes) runs.push(await run(box, path, calls));
    progress("rounds", round, total);
  }
  const [small, large] = sizes.map(({ calls, path, runs }) => ({
    calls,
    bytes: Deno.statSync(path).size,
    seconds: runs.map(({ seconds }) => seconds).sort((a, b) => a - b)[Math.floor(total / 2)],
    megabytes: runs[0].megabytes && Math.max(...runs.map(({ megabytes }) => megabytes)),
  }));
  printTable(
    ["Calls", "Transcript", "Time", "Memory"],
    [small, large].map(({ calls, bytes, seconds, megabytes }) => [
      String(calls),
      `${Math.round(bytes / 1e6)} MB`,
      `${seconds.toFixed(1)} s`,
      showMemory(megabytes),
    ]),
  );
  const ratio = large.seconds / small.seconds;
  return [
    { goal: "Ten times the input in at most twelve times the time", actual: `${ratio.toFixed(1)}x`, met: ratio <= 12 },
    { goal: "Under 200 MB", actual: showMemory(large.megabytes), met: large.megabytes < 200 },
  ];
}
