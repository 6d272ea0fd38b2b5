// Follows a package manager, or a runner of its scripts, into the scripts that it starts.
import { matchesGlob } from "../../lib/glob.ts";
import { asText } from "../../lib/json.ts";
import { resolve } from "../../lib/paths.ts";
import { quoteWord } from "../../lib/text.ts";
import type { Folder } from "../../session/folder.ts";
import type { Call } from "../call.ts";
import type { Follower } from "../frame.ts";
import { type Options, words } from "../options.ts";
import { nodeMembers } from "./members.ts";
import { composerScripts, DENO_MANIFESTS, denoTasks, packageScripts, type TaskFile } from "./tasks.ts";

type Runner = (call: Call, follower: Follower) => void;

const ON_INSTALL = ["install", "prepare"];
/** A script with such a name needs `run` before it. */
const OWN_COMMANDS = words(
  "add remove update upgrade publish pack link init create exec dlx audit list why config info",
);

function runTask(
  call: Call,
  follower: Follower,
  folder: Folder,
  from: TaskFile,
  name: string,
  args: readonly string[] = [],
): void {
  const body = from.tasks.get(name)?.body;
  if (!body) return;
  const inner = call.in(folder.path);
  const code = [body, ...args.map(quoteWord)].join(" ");
  follower.enter(follower.label(folder, from.file, `${from.noun} ${name}`), call, () => follower.run(inner, code));
}

function runScript(call: Call, follower: Follower, folder: Folder, name: string, args: readonly string[] = []): void {
  const scripts = packageScripts(folder);
  follower.checkSize(folder, scripts.file);
  const hasHooks = !call.args.includes("--ignore-scripts") && call.name !== "node" &&
    (scripts.tasks.has(name) || ON_INSTALL.includes(name));
  if (hasHooks) runTask(call, follower, folder, scripts, `pre${name}`);
  runTask(call, follower, folder, scripts, name, args);
  if (hasHooks) runTask(call, follower, folder, scripts, `post${name}`);
}

function packageAt(call: Call, follower: Follower): Folder | undefined {
  return follower.nearest(call, (folder) => folder.has("package.json"));
}

/** With no filters, every member of the workspace. */
function membersFor(call: Call, follower: Follower, filters: readonly string[]): Folder[] {
  const root = follower.nearest(
    call,
    (folder) => folder.has("pnpm-workspace.yaml") || folder.json("package.json")?.workspaces,
  );
  const wanted = filters.filter((filter) => filter[0] !== "!").map((filter) =>
    filter.replace(/^\.{3}\^?|\^?\.{3}$|[{}]/g, "")
  );
  return [...root ? nodeMembers(root).values() : []].filter((member) => {
    const name = asText(member.json("package.json")?.name) ?? "";
    const fits = (filter: string): boolean =>
      [name, name.replace(/^@.*\//, "")].some((each) => matchesGlob(filter, each)) ||
      matchesGlob(resolve(root!.path, filter), member.path);
    return (wanted.length === 0 || wanted.some(fits)) &&
      !filters.some((filter) => filter[0] === "!" && fits(filter.slice(1)));
  });
}

function runIn(
  outer: Call,
  follower: Follower,
  all: readonly Options[],
  name: string,
  args: readonly string[],
  filters: string[],
): void {
  const has = (names: string): boolean => all.some((options) => options.has(names));
  if (has("h help v version g global")) return;
  const call = outer.in(all.flatMap((options) => options.values("C prefix dir cwd")).at(-1));
  const isRecursive = filters.length > 0 || has("r recursive workspaces ws");
  const own = outer.name === "pnpm" && has("w workspace-root")
    ? follower.nearest(call, (folder) => folder.has("pnpm-workspace.yaml"))
    : packageAt(call, follower);
  for (const folder of isRecursive ? membersFor(call, follower, filters) : own ? [own] : []) {
    for (const each of name === "" ? ON_INSTALL : [name]) runScript(call, follower, folder, each, args);
  }
}

/** npm takes its own options from anywhere before `--`. */
const npm: Runner = (call, follower) => {
  const options = call.with({ args: call.args.map((arg) => arg === "-ws" ? "--ws" : arg) })
    .options("w C workspace prefix loglevel");
  const [command = "", ...rest] = options.operands;
  const filters = options.values("w workspace");
  const run = (name: string, args: string[]): void => runIn(call, follower, [options], name, args, filters);
  if (/^(run|run-script|rum|urn)$/.test(command) && rest[0]) run(rest[0], rest.slice(1));
  else if (/^(test|t|tst|start|stop|restart)$/.test(command)) run(command[0] === "t" ? "test" : command, rest);
  else if (/^(install|i|ci)$/.test(command) && rest.length === 0 && !options.has("ignore-scripts dry-run")) run("", []);
};

/** The others give a script all that follows its name. */
const manager: Runner = (call, follower) => {
  const all: Options[] = [];
  const filters: string[] = [];
  const next = (args: readonly string[]): string[] => {
    all.push(call.with({ args }).options("C F dir cwd filter prefix include from", { stopAtOperand: true }));
    filters.push(...all.at(-1)!.values("F filter include"));
    return all.at(-1)!.operands;
  };
  let operands = next(call.args);
  if (operands[0] === "workspace" && filters.push(operands[1] ?? "")) operands = next(operands.slice(2));
  else if (operands[0] === "workspaces" && filters.push("*")) {
    operands = next(operands.slice(operands[1] === "foreach" ? 2 : 1));
  }
  const [command = call.name === "yarn" ? "install" : "help"] = operands;
  if (/^(install|i)$/.test(command)) {
    const isBare = next(operands.slice(1)).length === 0 && !call.args.includes("--ignore-scripts");
    return isBare ? runIn(call, follower, all, "", [], filters) : undefined;
  }
  if (OWN_COMMANDS.includes(command) || (call.name === "bun" && /^(test|build|x)$/.test(command))) return;
  const [name, ...args] = /^run(-script)?$/.test(command) ? next(operands.slice(1)) : operands;
  if (name) runIn(call, follower, all, name, args[0] === "--" ? args.slice(1) : args, filters);
};

function runWithNeeds(
  call: Call,
  follower: Follower,
  folder: Folder,
  from: TaskFile,
  name: string,
  args: readonly string[],
  seen = new Set<string>(),
): void {
  if (seen.has(name)) return;
  seen.add(name);
  for (const need of from.tasks.get(name)?.needs ?? []) runWithNeeds(call, follower, folder, from, need, [], seen);
  runTask(call, follower, folder, from, name, args);
}

const deno: Runner = (call, follower) => {
  if (call.args[0] !== "task") return;
  const options = call.with({ args: call.args.slice(1) }).options("c f config cwd filter", { stopAtOperand: true });
  const [name = "", ...args] = options.operands;
  const folder = follower.nearest(call, (each) => each.first(...DENO_MANIFESTS, "package.json"));
  if (!folder) return;
  const tasks = denoTasks(folder);
  if (tasks.tasks.has(name)) runWithNeeds(call, follower, folder, tasks, name, args);
  else runScript(call, follower, folder, name, args);
};

const composer: Runner = (outer, follower) => {
  const options = outer.options("d working-dir timeout");
  const [name = "", ...args] = options.operands.slice(/^run(-script)?$/.test(options.operands[0] ?? "") ? 1 : 0);
  const call = outer.in(options.value("d working-dir"));
  const folder = follower.folderAt(call);
  if (!folder || options.has("h help l list")) return;
  const scripts = composerScripts(folder);
  for (const task of scripts.tasks.values()) {
    // A line may also name a PHP method, or another script.
    task.body = task.body.replace(/^[\w\\]+::\w+$|^@putenv .*/gm, "").replace(/^@(?=(php|composer) )/gm, "")
      .replace(/^@/gm, "composer run ");
  }
  runTask(call, follower, folder, scripts, name, args);
};

/** `run-s clean build:*`, and the `npm:clean` of concurrently. */
const runAll: Runner = (call, follower) => {
  const given = call.name === "concurrently"
    ? call.args.flatMap((arg) => /^(?:npm|pnpm|yarn|bun):(.+)/.exec(arg)?.[1] ?? [])
    : call.options().operands;
  const folder = given.length > 0 ? packageAt(call, follower) : undefined;
  const names = folder ? [...packageScripts(folder).tasks.keys()] : [];
  for (const [pattern = "", ...args] of given.map(words)) {
    const depth = (name: string): number => name.split(":").length;
    const fits = (name: string): boolean =>
      matchesGlob(pattern, name) &&
      (pattern.includes("**") || call.name === "concurrently" || depth(name) === depth(pattern));
    for (const name of names.filter(fits)) runScript(call, follower, folder!, name, args.filter((arg) => arg !== "--"));
  }
};

const monorepo: Runner = (call, follower) => {
  const options = call.options("F filter scope concurrency");
  if (options.has("dry dry-run help")) return;
  const names = options.operands.slice(options.operands[0] === "run" ? 1 : 0, options.beforeDashes);
  for (const folder of membersFor(call, follower, options.values("F filter scope"))) {
    for (const name of names) runScript(call, follower, folder, name);
  }
};

const node: Runner = (call, follower) => {
  const [flag, name, ...args] = call.args;
  const folder = flag === "--run" && name ? packageAt(call, follower) : undefined;
  if (folder) runScript(call, follower, folder, name!, args.slice(1));
};

export const PACKAGE_RUNNERS: ReadonlyMap<string, Runner> = new Map([
  ["npm", npm],
  ...["pnpm", "yarn", "bun"].map((name) => [name, manager] as const),
  ...["run-s", "run-p", "npm-run-all", "concurrently"].map((name) => [name, runAll] as const),
  ["turbo", monorepo],
  ["lerna", monorepo],
  ["deno", deno],
  ["composer", composer],
  ["node", node],
]);
