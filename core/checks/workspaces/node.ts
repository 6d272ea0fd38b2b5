// Narrows a command that runs a script in each package of a JavaScript workspace.
import { matchesGlob } from "../../lib/glob.ts";
import { asObject, asText, type JsonObject } from "../../lib/json.ts";
import type { Folder } from "../../session/folder.ts";
import { membersOf, npmPatterns, pnpmPatterns } from "../../shell/scripts/members.ts";
import { type RecursiveRun, RUNNERS } from "./node-runners.ts";
import { type Narrowed, type Package, withDependencies, type Workspace } from "./workspace.ts";

const DEPENDENCIES = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
/** Any other script may make what a later step needs, so it runs for every package. */
const CHECK = /^(test|lint|check|type)[\w:-]*$/;
const BUILDS = /build|compile|generate|codegen|\btsc\b(?!.*--noEmit)/;
const PLAIN_FILTER = /^(?!.*\.\.)[\w@*./-]+$/;
const LAUNCHER = /^(npx|bunx|(pnpm|yarn)( exec| run)?|bun (x|run)) (?=(turbo|nx) )/;

/** How a script's own program is started from outside a script. None of these fetches one. */
const EXEC: Readonly<Record<string, string[]>> = {
  npm: ["npm", "exec", "--no", "--"],
  pnpm: ["pnpm", "exec"],
  yarn: ["yarn", "run"],
  bun: ["bun", "run"],
};

/** The root script that a command is a step of. */
export interface Caller {
  manager: string;
  script: string;
}

interface NodePackage extends Package {
  scripts: JsonObject;
  /** Nx is told of a name or a dependency that the manifest does not show. */
  redefined: boolean;
}

function packagesOf(root: Folder, program: string): NodePackage[] {
  const isPnpm = program === "pnpm" || (!Object.hasOwn(EXEC, program) && root.has("pnpm-workspace.yaml"));
  const patterns = isPnpm ? pnpmPatterns(root) : npmPatterns(root);
  // A member that was missed could be a dependent.
  if (
    patterns.some((pattern) =>
      /[{(\\]|\.\./.test(pattern) ||
      (pattern.startsWith("!") && !pattern.endsWith("**") && hasMembersBelow(root, pattern))
    )
  ) return [];
  return [...membersOf(root, patterns, "package.json")].map(([directory, folder]) => {
    const manifest = folder.json("package.json") ?? {};
    return {
      name: directory && (asText(manifest.name) ?? ""),
      directory,
      needs: DEPENDENCIES.flatMap((field) => Object.keys(asObject(manifest[field]))),
      scripts: asObject(manifest.scripts),
      redefined: folder.has("project.json") || manifest.nx !== undefined,
    };
  });
}

function hasMembersBelow(root: Folder, exclusion: string): boolean {
  return membersOf(root, [`${exclusion.slice(1)}/*/**`], "package.json").size > 0;
}

function fits({ name, directory }: NodePackage, filter: string): boolean {
  if (!filter.startsWith("./")) return matchesGlob(filter, name);
  const [wanted, path] = [filter.slice(2).replace(/\/$/, ""), directory];
  return matchesGlob(wanted, path) && (wanted.includes("**") || wanted.split("/").length === path.split("/").length);
}

function chosenFor(run: RecursiveRun, affected: NodePackage[], all: NodePackage[]): NodePackage[] {
  const visited = (member: NodePackage): boolean =>
    run.filters.length === 0 || run.filters.some((filter) => fits(member, filter));
  if (run.plans) return affected.filter(visited);
  const script = run.scripts[0]!;
  // A dependency may build itself on the way to its own check, and its dependents need that build.
  const builds = ({ scripts }: NodePackage): boolean =>
    `pre${script}` in scripts || `post${script}` in scripts || BUILDS.test(asText(scripts[script]) ?? "");
  const wanted = new Set([...affected, ...withDependencies(affected, all).filter(builds)]);
  return all.filter((member) => wanted.has(member) && visited(member) && script in member.scripts);
}

export function narrowNode(argv: readonly string[], workspace: Workspace, caller?: Caller): Narrowed | undefined {
  const { root } = workspace;
  const rootScripts = asObject(root.json("package.json")?.scripts);
  const launcher = LAUNCHER.exec(argv.join(" "))?.[1]?.split(" ") ?? [];
  const [program = "", ...args] = argv.slice(launcher.length);
  const run = RUNNERS.get(program)?.(args, root);
  if (!run || program in rootScripts || !run.scripts.some((script) => CHECK.test(script))) return undefined;
  if (run.includesRoot && run.scripts.some((script) => script in rootScripts && script !== caller?.script)) {
    return undefined;
  }
  const all = packagesOf(root, program);
  const isKnown = (filter: string): boolean => PLAIN_FILTER.test(filter) && all.some((member) => fits(member, filter));
  if (!run.filters.every(isKnown) || (program === "nx" && all.some(({ redefined }) => redefined))) return undefined;
  const affected = workspace.affected(all);
  const chosen = affected ? chosenFor(run, affected, all).map(({ name }) => name) : [];
  if (chosen.length === 0) return undefined;
  const start = run.plans && caller && launcher.length === 0 ? EXEC[caller.manager]! : launcher;
  const others = all.map(({ name }) => name).filter((name) => !chosen.includes(name));
  return { steps: run.only(chosen, others).map((step) => [...start, ...step]), packages: chosen };
}
