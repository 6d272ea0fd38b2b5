// The list of benchmarks. Each prints its figures and returns its targets, as `{ goal, actual, met }`.
import { parseArgs } from "@std/cli/parse-args";
import { corpus } from "./corpus.ts";
import { cost } from "./cost.ts";
import { everyday } from "./everyday.ts";
import { gateOutput } from "./gate-output.ts";
import { passingTurn } from "./gates/passing-turn.ts";
import { gates } from "./gates/projects.ts";
import { hooks } from "./hooks.ts";
import { lessons } from "./lessons.ts";
import { limits } from "./limits.ts";
import { masking } from "./masking.ts";
import { masks } from "./masks.ts";
import { outside } from "./outside.ts";
import { records, reports } from "./records.ts";
import { regexes } from "./regexes.ts";
import { replay } from "./replay.ts";
import { printTable } from "./report.ts";
import { snapshots } from "./snapshots.ts";
import { speed } from "./speed.ts";
import { workLoss } from "./work-loss.ts";
import { workspaces } from "./workspaces.ts";

const BENCHMARKS = {
  corpus,
  everyday,
  speed,
  hooks,
  limits,
  masking,
  snapshots,
  workspaces,
  gates,
  "passing-turn": passingTurn,
  records,
  reports,
  lessons,
  replay,
  cost,
  outside,
  regexes,
  masks,
  "gate-output": gateOutput,
  "work-loss": workLoss,
};

const { _: picked, misses, rounds, repository, project: projects, only, ...unknown } = parseArgs(Deno.args, {
  boolean: ["misses"],
  string: ["only"],
  collect: ["repository", "project"],
  default: { rounds: 100, repository: [], project: [] },
});
const [file] = picked.includes("everyday") ? picked.splice(picked.indexOf("everyday") + 1, 1) : [];
const known = picked.every((name) => Object.hasOwn(BENCHMARKS, name)) && Object.keys(unknown).length === 0;
if (!known || !Number.isInteger(rounds) || rounds < 1) {
  console.error(
    `Usage: deno task bench [${Object.keys(BENCHMARKS).join(" | ")}] [--misses] [--rounds n] [--repository path]…`,
  );
  console.error("For everyday: a file of commands, after its name");
  console.error("For gates: --project description.json… [--only pattern]");
  Deno.exit(2);
}

console.log(`Deno ${Deno.version.deno}, ${Deno.build.target}, ${navigator.hardwareConcurrency} cores`);
for (const name of picked.length > 0 ? picked : Object.keys(BENCHMARKS)) {
  console.log(`\n# ${name}`);
  const targets = await BENCHMARKS[name]({ misses, rounds, repository, projects, only, file });
  printTable(
    ["Target", "Measured", ""],
    targets.map(({ goal, actual, met }) => [goal, actual, met ? "met" : "MISSED"]),
  );
  if (targets.some(({ met }) => !met)) Deno.exitCode = 1;
}
