// Whether a declared entry can be a gate: it must check something, end by itself and leave the files alone.
import type { Folder } from "../../session/folder.ts";
import { justRecipes } from "../../shell/scripts/justfile.ts";
import { makeTargets } from "../../shell/scripts/makefile.ts";
import { nodeMembers } from "../../shell/scripts/members.ts";
import { composerScripts, denoTasks, packageScripts, type TaskFile } from "../../shell/scripts/tasks.ts";
import type { Candidate } from "./candidate.ts";
import { pdmScripts } from "./pdm.ts";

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
  [program("php-cs-fixer fix", without("--dry-run")), REWRITES],
  [program("pint", without("--test")), REWRITES],
  [program("mix format", without("--check-formatted")), REWRITES],
  [program("dotnet format", without("--verify-no-changes")), REWRITES],
  [program("phpcbf"), REWRITES],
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

/** A step that runs a script in a workspace's packages. */
export const RECURSES =
  /(^| )(turbo|nx|lerna)( |$)|\b(npm|pnpm|yarn|bun)\b.* (-r|--recursive|-F|--filter|-ws?|(--)?workspaces?)([ =]|$)/;
const ENTERS = /(?:^cd| -C| --(?:prefix|cwd|dir|directory))[ =](?:\.\/)?([\w@./-]+)/;

const RUNNERS: [Sign, (folder: Folder) => TaskFile][] = [
  [
    program("npm|pnpm|yarn|bun|turbo|nx|lerna|node --run|run-[sp]|npm-run-all2?|concurrently|deno task"),
    packageScripts,
  ],
  [program("deno task"), denoTasks],
  [program("make"), makeTargets],
  [program("just"), justRecipes],
  [program("pdm"), pdmScripts],
  [program("composer"), composerScripts],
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

function below(folder: Folder, path: string): Folder | undefined {
  return path.split("/").filter(Boolean).reduce<Folder | undefined>(
    (place, name) => name === ".." ? place?.parent : place?.child(name),
    folder,
  );
}

/** The steps of a script's text, and of every entry or shell script that they call, here or in another folder. */
function stepsFrom(folder: Folder, body: string, seen: Set<string>): string[] {
  let current = folder;
  return stepsOf(body).flatMap((step) => {
    const entered = ENTERS.exec(step)?.[1];
    const place = entered ? below(current, entered) : current;
    if (!place) return [step];
    if (step.startsWith("cd ")) current = place;
    const words = step.split(/[ ,=]/);
    const places = RECURSES.test(step) ? [...nodeMembers(place).values()] : [place];
    const entries = RUNNERS.filter(([runs]) => runs(step)).flatMap(([, read]) =>
      places.flatMap((each) => follow(each, read(each), words, seen))
    );
    const scripts = words.filter((word) =>
      /^[\w./-]+\.sh$/.test(word) && !word.includes("..") && isFirstVisit(seen, `${place.path} ${word}`)
    );
    const lines = scripts.map((script) => place.text(script).replace(/^\s*#.*/gm, "")).join("\n");
    // What a script does under a condition, such as its own `--fix` flag, it need not do here.
    return [
      step,
      ...RECURSES.test(step) ? entries.map(withoutTerminal) : entries,
      ...lines && !/^\s*(if|case) /m.test(lines) ? stepsFrom(place, lines, seen) : [],
    ];
  });
}

/** A workspace's runner gives its packages no terminal, and without one vitest does not watch. */
function withoutTerminal(step: string): string {
  return /\bvitest\b/.test(step) && !/watch| -w\b/.test(step) ? `${step} --run` : step;
}

function isFirstVisit(seen: Set<string>, id: string): boolean {
  return seen.size < seen.add(id).size;
}

function follow(folder: Folder, from: TaskFile, words: readonly string[], seen: Set<string>): string[] {
  return words.flatMap((word) => namesMatching(word, from)).flatMap((name) => {
    const task = from.tasks.get(name);
    if (!task || !isFirstVisit(seen, `${folder.path} ${from.file} ${name}`)) return [];
    return [...stepsFrom(folder, task.body, seen), ...follow(folder, from, task.needs, seen)];
  });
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
  kind: Candidate["kind"],
  names: readonly string[],
  runner: readonly string[],
): Candidate[] {
  return names.filter((name) => from.tasks.has(name)).map((name) => {
    const steps = follow(folder, from, [name], new Set());
    const flaws = steps.map(flawOfStep);
    const flaw = from.tasks.get(name)!.flaw ??
      (steps.every((step) => NO_CHECK.test(step)) ? "it checks nothing" : undefined) ??
      [REWRITES, WATCHES].find((known) => flaws.includes(known));
    return {
      kind,
      command: [...runner, name],
      source: `${from.file} ${from.noun} "${name}"`,
      declared: true,
      steps,
      flaw,
    };
  });
}

const USUAL_NAMES: Record<Candidate["kind"], string[]> = {
  test: ["test", "tests", "test:ci", "test-ci", "test:run", "test:once", "test:unit", "test-unit"],
  lint: ["lint", "lint:check", "lint-check", "lint:ci", "check:lint"],
  types: ["typecheck", "type-check", "check-types", "check:types", "test:types", "lint:types", "types", "tsc"],
};

export function declaredChecks(folder: Folder, from: TaskFile, runner: readonly string[]): Candidate[] {
  return (["lint", "types", "test"] as const).flatMap((kind) => declared(folder, from, kind, USUAL_NAMES[kind], runner))
    // A script of these names may as well generate types.
    .filter(({ command, steps }) =>
      !/^(types|tsc)$/.test(command.at(-1)!) || steps!.some((step) => /--noEmit/.test(step))
    );
}
