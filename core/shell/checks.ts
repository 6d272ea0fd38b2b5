// Which commands are checks.
import { words } from "./options.ts";

export type CheckKind = "test" | "lint";

/** Each program, alone or with the subcommand that makes it a check. */
const PROGRAMS: Record<CheckKind, string[]> = {
  test: words(
    `pytest py.test unittest nose2 tox nox vitest jest mocha ava tap uvu jasmine karma:start rspec cucumber phpunit pest
     ctest bats prove busted playwright:test cypress:run deno:test bun:test go:test gotestsum cargo:test cargo:t
     cargo:nextest dotnet:test swift:test mix:test dart:test flutter:test rails:test artisan:test manage.py:test ng:test
     bazel:test sbt:test stack:test cabal:test meson:test lein:test forge:test hatch:test zig:test`,
  ),
  lint: words(
    `tsc tsgo vue-tsc svelte-check eslint oxlint stylelint biome:check biome:lint biome:ci ruff:check flake8 pylint mypy
     pyright basedpyright ty:check compileall py-compile rubocop standardrb phpstan psalm shellcheck hadolint actionlint
     golangci-lint:run staticcheck go:vet go:build cargo:check cargo:clippy cargo:build deno:check deno:lint
     dotnet:build swift:build dart:analyze flutter:analyze next:lint next:build vite:build ng:build ng:lint zig:build
     pre-commit:run terraform:validate`,
  ),
};

/** Their arguments name the project's own tasks. */
const TASK_RUNNERS = words(
  "npm pnpm yarn bun deno make gmake just task mise rake composer mvn mvnw gradle gradlew turbo nx lerna poe pdm hatch",
);
/** With these as its first word, a runner's other words are packages or files. */
const NOT_A_TASK = words("install i add remove rm uninstall update upgrade why view info ls list init create fmt help");
const SCRIPT_RUNNERS = words("sh bash node python ruby tsx");
const CHECKS_FORMAT = words("prettier black isort ruff:format cargo:fmt deno:fmt");

const TEST_NAME = /(^|[^a-z])(tests?|specs?|e2e|verify)([^a-z]|$)/i;
const LINT_NAME = /(^|[^a-z])(lint|(type|ts)?check|types|tsc|vet|build|compile|package|validate)([^a-z]|$)/i;
const OTHER_NAME = /(^|[^a-z])(fix|watch|clean|help|update|setup|ui|open)([^a-z]|$)/i;
/** These print something, rewrite files or never end: whatever they exit with, they checked nothing. */
const NOT_CHECKING =
  /^(--(version|list|listTests|list-tests|collect-only|co|no-run|init|showConfig|print-config|fix|write|autocorrect|watch|watchAll|update|updateSnapshot)|-h|-DskipTests(=true)?)$/;

export function checksNothing(argument: string): boolean {
  return NOT_CHECKING.test(argument);
}

function kindByName(name: string): CheckKind | undefined {
  return OTHER_NAME.test(name) ? undefined : TEST_NAME.test(name) ? "test" : LINT_NAME.test(name) ? "lint" : undefined;
}

function strongest(kinds: readonly (CheckKind | undefined)[]): CheckKind | undefined {
  return kinds.includes("test") ? "test" : kinds.find(Boolean);
}

function taskKind(program: string, args: readonly string[], operands: readonly string[]): CheckKind | undefined {
  const isMake = program.endsWith("make");
  if (program.startsWith("mvn") && operands.includes("install")) return "test";
  if (NOT_A_TASK.includes(operands[0] ?? "") || (isMake && args.some((arg) => /^-[nv]$/.test(arg)))) return undefined;
  if (operands.length === 0) return isMake || program === "rake" ? "lint" : undefined;
  if (program === "npm" && operands[0] === "t") return "test";
  // To a package manager, a bare `ci` is an install.
  if (/^(npm|pnpm|yarn|bun|deno)$/.test(program) ? /^(run|task) ci$/.test(operands.join(" ")) : operands[0] === "ci") {
    return "test";
  }
  // pnpm, yarn and bun also run a package's binary by its name.
  const binary = /^(pnpm|yarn|bun)$/.test(program) ? kindOfCheck(operands) : undefined;
  return binary ?? strongest(operands.slice(0, 4).map(kindByName));
}

export function kindOfCheck([program = "", ...args]: readonly string[]): CheckKind | undefined {
  if (args.some(checksNothing)) return undefined;
  const operands = args.filter((arg) => !/^[-+]/.test(arg));
  const isIn = (list: readonly string[]): boolean =>
    list.includes(program) || list.includes(`${program}:${operands[0]}`);
  if (isIn(PROGRAMS.test) || (program === "tlc" && operands.join(" ").includes("gate run"))) return "test";
  if (isIn(PROGRAMS.lint) || (isIn(CHECKS_FORMAT) && args.includes("--check"))) return "lint";
  if (TASK_RUNNERS.includes(program)) return taskKind(program, args, operands);
  if (SCRIPT_RUNNERS.includes(program)) {
    if (args.includes("--test")) return "test";
    if (args.some((arg) => /^-[cep]$/.test(arg))) return undefined;
    return TEST_NAME.test(operands[0] ?? "") ? "test" : args.includes("--check") ? "lint" : undefined;
  }
  // A script such as `bin/check`. The shell's own `test` is of no use without arguments.
  if (/^(run[-_]?tests?|tests|check|lint|verify)$/.test(program) || (program === "test" && args.length === 0)) {
    return program.includes("test") ? "test" : kindByName(program);
  }
  return /\.(sh|py|rb|m?js|ts)$/.test(program) ? kindByName(program.replace(/\.\w+$/, "")) : undefined;
}
