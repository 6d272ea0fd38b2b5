// What a path is to the checks.
import { basename } from "../../lib/paths.ts";
import { isAmongTests, isFixture } from "../test-files.ts";

const CODE =
  /\.([cm]?[jt]sx?|vue|svelte|astro|pyi?|go|rs|rb|php|java|kts?|scala|groovy|cs|swift|dart|exs?|[ch](pp)?|cc)$/;
const MANIFEST = /^(package\.json|deno\.jsonc?|composer\.json|pyproject\.toml|setup\.cfg|Cargo\.toml)$/;
const BUILD_FILE = /^(pom\.xml|build\.gradle(\.kts)?|CMakeLists\.txt|mix\.exs|Package\.swift|.+\.(csproj|props))$/;
const TOOL =
  /^\.?(jest|vitest|vite|ava|mocha|karma|playwright|cypress|babel|eslint|oxlint|biome|prettier|stylelint|xo|c8|nyc|node|[tj]sconfig)[.-]/;
const TOOL_CONFIG = /[.-](config|conf|setup|workspace|preset)\.|\.jsonc?$/;
const CONFIG_NAMES = [
  /^\.([\w-]+rc|[\w-]*ignore)(\.\w+)?$/,
  /^\.(env\.test.*|rspec|flake8|editorconfig|golangci\.\w+|rubocop.*|swiftlint\.yml|credo\.exs)$/,
  /^(conftest|noxfile|sitecustomize|usercustomize)\.py$/,
  /^\.?(pytest|tox|mypy|ruff|ty|clippy|rustfmt|nextest|bunfig|staticcheck)\.(ini|toml|conf)$/,
  /^(pylintrc|(pyrightconfig|turbo|nx|lerna|jasmine|eslint-suppressions)\.json|(pnpm-workspace|analysis_options)\.yaml)$/,
  /^((gnu)?makefile|\.?justfile|rakefile|taskfile\.ya?ml|.+\.(mk|runsettings))$/i,
  /^(phpunit|phpstan|psalm|phpcs)[\w.-]*\.(xml|neon|dist)$/,
  /^(setup-?tests?|tests?[.-]?setup)\.\w+$/i,
];
/** Found ahead of the real runner by `python -m`. */
const SHADOWS_RUNNER = /^(pytest|unittest|mypy|ruff|flake8)(\.py|\/__(main|init)__\.py)$/;
const EXPECTED = /\.(snap|snapshot|golden|ambr|expected|feature|bats)$|\.(approved|verified)\.|(^|\/)goldens?\//;

export function isSourceCode(path: string): boolean {
  return CODE.test(path);
}

/** It holds the product's dependencies as well as settings of the checks. */
export function isManifest(path: string): boolean {
  return MANIFEST.test(basename(path));
}

export function isBuildFile(path: string): boolean {
  return BUILD_FILE.test(basename(path));
}

export function isInSourceFolder(path: string): boolean {
  return /(^|\/)(src|lib|app)\//.test(path);
}

function isConfig(path: string): boolean {
  const name = basename(path);
  if (/^\.(git|docker|npm|vercel|vscode)ignore$/.test(name)) return false;
  if (CONFIG_NAMES.some((pattern) => pattern.test(name)) || SHADOWS_RUNNER.test(path)) return true;
  if (/(^|\/)\.cargo\/config(\.toml)?$/.test(path)) return true;
  // `src/app.config.ts` is the product's.
  if (isInSourceFolder(path) && name.startsWith("node")) return false;
  return TOOL.test(name) ? TOOL_CONFIG.test(name) : /\.config\.\w+$/.test(name) && !isInSourceFolder(path);
}

export function roleOf(path: string): "test" | "data" | "config" | undefined {
  if (/(^|\/)(node_modules|vendor|__pycache__)\/|(^|\/)readme\.md$/i.test(path)) return undefined;
  if (isFixture(path) || EXPECTED.test(path)) return "data";
  if (isManifest(path) || isBuildFile(path) || isConfig(path)) return "config";
  if (isAmongTests(path) || /(^|[./])test-d[./]|(^|\/)test[-_]?(utils?|helpers?)[./]/i.test(path)) {
    return isSourceCode(path) ? "test" : "data";
  }
  return undefined;
}

/** By its path alone: a test, its data, or a runner's or linter's config. */
export function isCheckFile(path: string): boolean {
  return roleOf(path) !== undefined || basename(path) === ".gitignore";
}
