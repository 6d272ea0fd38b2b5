// The files that a package manager rewrites when it adds or removes a package. The shell analysis sees only its run.
import { join } from "../../lib/paths.ts";
import type { Effect } from "../../shell/effects.ts";
import { Options, words } from "../../shell/options.ts";

const NODE_VERBS = "add install i remove rm uninstall";

const MANAGERS = new Map<string, [verbs: string, files: string]>([
  ["npm", [NODE_VERBS, "package.json package-lock.json"]],
  ["pnpm", [NODE_VERBS, "package.json pnpm-lock.yaml"]],
  ["bun", [NODE_VERBS, "package.json bun.lock"]],
  ["yarn", ["add remove", "package.json yarn.lock"]],
  ["deno", ["add remove", "deno.json deno.jsonc deno.lock"]],
  ["cargo", ["add remove", "Cargo.toml Cargo.lock"]],
  ["uv", ["add remove", "pyproject.toml uv.lock"]],
  ["poetry", ["add remove", "pyproject.toml poetry.lock"]],
  ["go", ["get", "go.mod go.sum"]],
  ["bundle", ["add remove", "Gemfile Gemfile.lock"]],
  ["composer", ["require remove", "composer.json composer.lock"]],
]);

export function manifestsChangedBy(effect: Effect): string[] {
  if (effect.kind !== "run" || effect.dryRun) return [];
  const { cwd, argv: [program = "", ...args] } = effect;
  const [verbs, files] = MANAGERS.get(program) ?? [];
  if (verbs === undefined || cwd === undefined) return [];
  const options = new Options(args, { valued: "C F filter workspace prefix cwd dir registry omit include loglevel" });
  const [verb = "", ...packages] = options.operands;
  const saves = words(verbs).includes(verb) && packages.length > 0 && !options.has("g global no-save");
  return saves ? words(files!).map((name) => join(cwd, name)) : [];
}
