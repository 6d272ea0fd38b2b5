import { asObject, asText } from "../../../lib/json.ts";
import type { Folder } from "../../../session/folder.ts";
import { nodeMembers } from "../../../shell/scripts/members.ts";
import { packageScripts, type TaskFile } from "../../../shell/scripts/tasks.ts";
import { type Candidate, type Ecosystem, usual } from "../candidate.ts";
import { declaredChecks, flawOfStep, RECURSES, stepsOf, WATCHES } from "../flaws.ts";

/** npm's lockfile comes last: it is the one that gets made by accident. */
const MANAGERS: Record<string, string[]> = {
  pnpm: ["pnpm-lock.yaml", "pnpm-workspace.yaml"],
  bun: ["bun.lock", "bun.lockb"],
  yarn: ["yarn.lock", ".yarnrc.yml"],
  npm: ["package-lock.json", "npm-shrinkwrap.json"],
};

/** Runners that watch unless they are given this flag. */
const RUN_ONCE: [RegExp, string][] = [
  [/\bvitest\b(?! (watch|dev)\b)/, "--run"],
  [/\b(react-scripts|craco|react-app-rewired) test\b/, "--watchAll=false"],
  [/\bng test\b/, "--watch=false"],
];

/** Runners that look for tests in every folder below. */
const FINDS_TESTS = /\b(vitest|jest)\b|\b(bun test|node --test)( -|$)|\*/;

function managerOf(folder: Folder): string {
  for (const place of folder.lineage) {
    const { packageManager, devEngines } = place.json("package.json") ?? {};
    const named = asText(packageManager)?.split("@")[0] ?? asText(asObject(asObject(devEngines).packageManager).name);
    if (named && Object.hasOwn(MANAGERS, named)) return named;
    const locked = Object.keys(MANAGERS).find((manager) => place.first(...MANAGERS[manager]!));
    if (locked) return locked;
    if (place.has("deno.lock")) return "deno";
    if (place.has("bunfig.toml")) return "bun";
  }
  return "npm";
}

/** The `test` script with the flag that makes it run once, where that is all it lacks. */
function runOnce(folder: Folder, scripts: TaskFile, runner: string[]): Candidate[] {
  const script = scripts.tasks.get("test");
  const last = stepsOf(script?.body ?? "").at(-1) ?? "";
  const flag = RUN_ONCE.find(([pattern]) => pattern.test(last))?.[1];
  if (!script || !flag || flawOfStep(last) !== WATCHES) return [];
  const tasks = new Map(scripts.tasks).set("test", { ...script, body: `${script.body} ${flag}` });
  return declaredChecks(folder, { ...scripts, tasks }, runner)
    .filter(({ command, flaw }) => command.at(-1) === "test" && !flaw)
    .map((found) => ({ ...found, command: [...found.command, ...runner[0] === "npm" ? ["--"] : [], flag] }));
}

/** `bun test` is Bun's own runner and ignores the script, so only the others can drop `run`. */
function shortened(candidate: Candidate): Candidate {
  const [manager, verb, ...rest] = candidate.command;
  const canDrop = manager !== "bun" && verb === "run" && rest[0] === "test";
  return canDrop ? { ...candidate, command: [manager!, ...rest] } : candidate;
}

export const node: Ecosystem = {
  marker: /^package\.json$/,
  includes: (folder, path, kind, steps) =>
    kind === "test"
      ? nodeMembers(folder).has(path) &&
        (steps.length === 0 || steps.some((step) => RECURSES.test(step) || FINDS_TESTS.test(step)))
      : nodeMembers(folder).has(path),
  manifests: ["package.json"],
  candidates(folder) {
    if (!folder.json("package.json")) return [];
    const manager = managerOf(folder);
    const runner = [manager, manager === "deno" ? "task" : "run"];
    const scripts = packageScripts(folder);
    const once = runOnce(folder, scripts, runner);
    const plain = declaredChecks(folder, scripts, runner)
      .filter(({ source }) => !once.some((mended) => mended.source === source));
    const bunTests = manager === "bun" ? folder.find(/[._](test|spec)\.[cm]?[jt]sx?$/, "package.json") : undefined;
    const forBun = bunTests && !/["'](vitest|@playwright\/test|node:test)["']/.test(folder.text(bunTests));
    return [...once, ...plain].map(shortened).concat(usual("test", ["bun", "test"], forBun ? bunTests : undefined));
  },
};
