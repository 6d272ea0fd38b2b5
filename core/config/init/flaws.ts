// Whether a declared entry can be a gate: it must check something, end by itself and leave the files alone.
import type { Candidate, CheckKind } from "./candidate.ts";
import type { Folder } from "./folder.ts";
import { denoTasks, justRecipes, makeTargets, packageScripts, pdmScripts, type TaskFile } from "./tasks.ts";

export const WATCHES = "it watches for changes";
const REWRITES = "it rewrites files";

type Sign = (step: string) => boolean;

/** The program is run, and `rest` holds of what follows its name. */
function program(names: string, rest: Sign = () => true): Sign {
  const name = new RegExp(`(?:^|[ /])(?:${names})(?= |$)`, "g");
  return (step) => {
    const ends = [...step.matchAll(name)].map(({ index, 0: found }) => index + found.length);
    // The first mention has the most words after it, and the last the fewest.
    return ends.length > 0 && (rest(step.slice(ends[0])) || rest(step.slice(ends.at(-1))));
  };
}

function flag(names: string): Sign {
  const given = new RegExp(` (?:${names})(?:=(?!false)| (?!false)|$)`);
  return (text) => given.test(text);
}

function without(words: string): Sign {
  const given = new RegExp(` (?:${words})(?: |$)`);
  return (text) => !given.test(text);
}

const FORMATTERS = "black|isort|rustfmt|ruff format|(?:go|cargo|deno|terraform|dprint) fmt|cargo \\+\\S+ fmt";

const SIGNS: [Sign, string][] = [
  [flag("--fix|--fix-only|--write|--apply|--apply-unsafe|--auto-?correct(?:-all)?|--in-place"), REWRITES],
  [flag("--update-?[sS]napshots?|--snapshot-update|--test-update-snapshots"), REWRITES],
  [program("prettier|gofmt|gofumpt|goimports|shfmt", flag("-w")), REWRITES],
  [program("jest|vitest", flag("-u|--update")), REWRITES],
  [program("rubocop", flag("-a|-A|-x")), REWRITES],
  [program(FORMATTERS, without("--?check|--check-only|--diff|-c")), REWRITES],
  [program("vue-cli-service lint", without("--no-fix")), REWRITES],
  [program("go mod tidy", without("-diff")), REWRITES],
  [program("pre-commit run|lint-staged|spotlessApply|spotless:apply"), REWRITES],
  [flag("--watch|--watchAll|--watch-all|--looponfail|--continuous"), WATCHES],
  [program("tsc|vue-tsc|mocha|vitest|ava", flag("-w")), WATCHES],
  [program("nodemon|watchexec|entr|ptw|pytest-watch|pytest-watcher|cargo watch|cypress open"), WATCHES],
  [program("playwright", flag("--ui")), WATCHES],
  [program("karma start", without("--single-run")), WATCHES],
  [program("vitest", without("run|--run|--no-watch|--watch[= ]false")), WATCHES],
  [program("(?:react-scripts|craco|react-app-rewired) test", without("--watchAll[= ]false")), WATCHES],
  [program("ng test", without("--no-watch|--watch[= ]false")), WATCHES],
];

const NO_CHECK = /^(echo|printf|exit|true|false|:)( |$)/;
const INSTALLS = /\b(pip3?|npm|pnpm|yarn|uv|go|cargo|gem) (install|add)\b/;
const SETS_CI = /(^| )CI=(true|1) /;

const RUNNERS: [Sign, (folder: Folder) => TaskFile][] = [
  [program("npm|pnpm|yarn|bun run|node --run|run-[sp]|npm-run-all2?|concurrently|deno task"), packageScripts],
  [program("deno task"), denoTasks],
  [program("make"), makeTargets],
  [program("just"), justRecipes],
  [program("pdm"), pdmScripts],
];

/** A search for telltale words, not a reading of the shell: the text may as well be a Makefile's. */
export function stepsOf(body: string): string[] {
  return body.replace(/\b(echo|printf) +("[^"]*"|'[^']*')/g, "$1").split(/[;&|\n]+/)
    .map((step) => step.replace(/["'()]/g, " ").replace(/\s+/g, " ").trim()).filter(Boolean);
}

function namesMatching(word: string, { tasks }: TaskFile): string[] {
  const wanted = word.replace(/^(npm|pnpm|yarn|bun):/, "");
  const star = wanted.indexOf("*");
  return star > 0 ? [...tasks.keys()].filter((name) => name.startsWith(wanted.slice(0, star))) : [wanted];
}

/** The steps of an entry, and of every entry in the folder that it calls. */
function stepsReached(folder: Folder, from: TaskFile, name: string, seen: Set<string>): string[] {
  const task = from.tasks.get(name);
  const id = `${from.file} ${name}`;
  if (!task || seen.has(id)) return [];
  seen.add(id);
  const follow = (file: TaskFile, words: string[]): string[] =>
    words.flatMap((word) => namesMatching(word, file)).flatMap((called) => stepsReached(folder, file, called, seen));
  const steps = stepsOf(task.body);
  const called = steps.flatMap((step) =>
    RUNNERS.flatMap(([runs, read]) => runs(step) ? follow(read(folder), step.split(" ")) : [])
  );
  return [...steps, ...called, ...follow(from, task.needs)];
}

export function flawOfStep(step: string): string | undefined {
  if (NO_CHECK.test(step) || INSTALLS.test(step)) return undefined;
  const flaw = SIGNS.find(([sign]) => sign(step))?.[1];
  // The runners that watch unasked do not under CI.
  return flaw === WATCHES && SETS_CI.test(step) && !/watch/.test(step) ? undefined : flaw;
}

/** The entries of a file that have one of these names, in the order of the names. */
export function declared(
  folder: Folder,
  from: TaskFile,
  kind: CheckKind,
  names: readonly string[],
  runner: readonly string[],
): Candidate[] {
  return names.filter((name) => from.tasks.has(name)).map((name) => {
    const steps = stepsReached(folder, from, name, new Set());
    const flaws = steps.map(flawOfStep);
    const flaw = from.tasks.get(name)!.flaw ??
      (steps.every((step) => NO_CHECK.test(step)) ? "it checks nothing" : undefined) ??
      [REWRITES, WATCHES].find((known) => flaws.includes(known));
    return { kind, command: [...runner, name], source: `${from.file} ${from.noun} "${name}"`, declared: true, flaw };
  });
}

const USUAL_NAMES: Record<CheckKind, string[]> = {
  test: ["test", "tests", "test:ci", "test-ci", "test:run", "test:once", "test:unit", "test-unit"],
  lint: ["lint", "lint:check", "lint-check", "lint:ci", "check:lint", "typecheck", "type-check"],
};

export function declaredChecks(folder: Folder, from: TaskFile, runner: readonly string[]): Candidate[] {
  return (["lint", "test"] as const).flatMap((kind) => declared(folder, from, kind, USUAL_NAMES[kind], runner));
}
