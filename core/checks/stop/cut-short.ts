// Whether a failure ended a gate's run early. An old one that does hides whatever the agent broke behind it.
import { commandText, directoryOf } from "../../config/gates.ts";
import { isWithin, resolve } from "../../lib/paths.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import type { Session } from "../../session/session.ts";
import { commandReader } from "../../shell/analyze.ts";
import type { Run } from "../../shell/effects.ts";
import { words } from "../../shell/options.ts";
import { withScripts } from "../../shell/with-scripts.ts";
import { workingRuns } from "../evidence/runs.ts";
import type { GateJob } from "../gates/select.ts";
import type { GateVerdict } from "../gates/verdict.ts";

const HOUSEKEEPING = words("rm rimraf mkdir cp mv touch chmod sleep kill wait trap dirname date sed awk docker");
/** A script may use these as checks, as in `test -z "$(gofmt -l .)" && go vet`. */
const CONDITIONS = words("grep rg test [");
/** These end by counting their tests. */
const COUNTING_RUNNERS = words("--test vitest jest mocha ava pytest cargo rspec phpunit");
const BAILS = /^(--bail(=[1-9]\d*|=true)?|--?fail-?fast(=\d+)?|--stop-on-(failure|error|defect))$/;
const FANS_OUT = /^(-r|-F|--recursive|-?-ws|(--)?workspaces?|--(filter|workspace)(=.*)?|turbo|lerna)$/;
const GO_RESULT = /^(ok|FAIL) {0,3}\t/m;

/** What a runner prints when it gives up, and the flag that makes it go on. */
const GAVE_UP: readonly { sign: RegExp; flag?: string; ofPackages?: boolean }[] = [
  { sign: /^!+ (stopping after \d+ failures|.{0,40}Interrupted: )/m },
  { sign: /^Test Suites: (?!.*skipped).* \d+ of \d+ total/m },
  { sign: /^error: test failed, to rerun pass/m, flag: "--no-fail-fast" },
  { sign: /ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL/, flag: "--no-bail", ofPackages: true },
  { sign: /^ *Tasks: +\d+ successful, \d+ total/m, flag: "--continue", ofPackages: true },
];

/** What shows that a tool ran and failed. */
const COMPLAINTS: Record<string, RegExp> = {
  eslint: /^✖ \d+ problems? \([1-9]/m,
  prettier: /Code style issues found/,
  tsc: /\berror TS\d+/,
  "vue-tsc": /\berror TS\d+/,
  mypy: /^Found \d+ errors? in \d+ files?/m,
  pyright: /^\d+ errors?, \d+ warnings?/m,
  black: /would be reformatted/,
  "ruff check": /^Found \d+ errors?(\.| \()/m,
  "ruff format": /would be reformatted/,
  "cargo clippy": /\bclippy::/,
  "cargo fmt": /^Diff in /m,
  "deno lint": /^Found \d+ problems?/m,
  "deno fmt": /Found \d+ not formatted/,
};

function isStep(run: Run, working: ReadonlySet<Run>): boolean {
  const [program = ""] = run.argv;
  return CONDITIONS.includes(program) ? !run.masking : working.has(run) && !HOUSEKEEPING.includes(program);
}

/** All test runners are one tool here, since a count does not say whose it is. */
function toolOf({ argv: [program = "", first], check }: Run): string {
  if (check === "test") return "test";
  return Object.hasOwn(COMPLAINTS, `${program} ${first}`) ? `${program} ${first}` : program;
}

/** The last of several steps that each wait for the one before, unless the output shows that it ran. */
function unreached(steps: readonly Run[], { testCount, outputTail }: GateVerdict): Run | undefined {
  const last = steps.at(-1)!;
  const earlier = steps.slice(0, -1).filter(({ masking }) => !masking);
  const tool = toolOf(last);
  const shows = tool === "test"
    ? Boolean(testCount) || GO_RESULT.test(outputTail)
    : Object.hasOwn(COMPLAINTS, tool) && COMPLAINTS[tool]!.test(outputTail);
  return earlier.length === 0 || (shows && earlier.every((step) => toolOf(step) !== tool)) ? undefined : last;
}

/** A workspace's tool runs each package's steps by themselves, and only a package that fails can have ended early. */
function chainsOf(steps: Run[], { findings }: GateVerdict, root: string): Run[][] {
  const fansOut = steps.some(({ by }) => by.slice(1).flat().some((word) => FANS_OUT.test(word)));
  if (!fansOut) return steps.length > 0 ? [steps] : [];
  const chains = [...Map.groupBy(steps, ({ cwd = root }) => cwd)];
  const failing = chains.filter(([folder]) =>
    folder !== root && findings.some(({ file }) => file && isWithin(folder, resolve(root, file)))
  );
  return (failing.length > 0 ? failing : chains).map(([, chain]) => chain);
}

/** Vitest's total also holds the tests that it never came to. */
function leavesTestsOut(output: string): boolean {
  const [, counts = "", total = 0] = /^ +Tests {2}(\d.*) \((\d+)\)$/m.exec(output) ?? [];
  return (counts.match(/\d+/g) ?? []).reduce((sum, count) => sum + Number(count), 0) < Number(total);
}

/** For a run in which only old failures show: why that says too little, as a clause. */
export async function whyCutShort(
  { root, world }: Session,
  { gate, command, packages }: GateJob,
  verdict: GateVerdict,
): Promise<string | undefined> {
  if (verdict.exitCode === 0) return undefined;
  const analysis = (await commandReader(world))(commandText(command), directoryOf(gate, root));
  for (const scripts of analysis.scripts ?? []) await scripts.load();
  const runs = withScripts(analysis).filter((effect) => effect.kind === "run");
  const working = new Set(workingRuns({ effects: runs, gaps: [] }));
  const steps = runs.filter((run) => !run.unreachable && isStep(run, working));
  const given = runs.flatMap(({ argv }) => argv);
  const { testCount, outputTail } = verdict;
  const old = "it fails as it did before";

  const counts = given.some((word) => COUNTING_RUNNERS.includes(word));
  if (gate.kind === "test" && (testCount === 0 || (testCount === undefined && counts))) {
    return `${old}, and shows no test that ran`;
  }
  const gaveUp = GAVE_UP.find(({ sign, flag, ofPackages }) =>
    sign.test(outputTail) && !(flag && given.some((word) => word.startsWith(flag))) &&
    !(ofPackages && packages?.length === 1)
  );
  const bails = given.some((word) => BAILS.test(word)) ||
    steps.some(({ argv }) => /^(mocha|jest)$/.test(argv[0]!) && argv.includes("-b"));
  if (gaveUp || bails || leavesTestsOut(outputTail)) {
    return `${old}, and stops at that failure${gaveUp?.flag ? `. With ${gaveUp.flag} it would go on` : ""}`;
  }
  const [step] = chainsOf(steps, verdict, root).flatMap((chain) => unreached(chain, verdict) ?? []);
  return step && `${old}, which may have kept \`${excerpt(step.argv.join(" "), 80)}\` from running`;
}
