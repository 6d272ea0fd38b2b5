import { assertEquals, assertMatch } from "@std/assert";
import { commandText } from "../../../core/config/gates.ts";
import { detect } from "../../../core/config/init/detect.ts";
import { files } from "../../../platform/os/files.ts";
import { Sandbox } from "../../support/sandbox.ts";

function detected(tree, options) {
  using box = new Sandbox();
  for (const [path, content] of Object.entries(tree)) box.write(path, content);
  const { checks, notes } = detect(box.project, files, options);
  const lines = checks.map(({ directory, command }) => (directory ? `${directory}: ` : "") + commandText(command));
  return { lines, notes: notes.join("\n") };
}

const npm = (scripts, rest = {}) => ({ "package.json": { scripts, ...rest } });
const JEST = npm({ test: "jest" });
const PYTEST = { "tests/test_a.py": "def test_a(): pass\n" };
const UNITTEST = "import unittest\nclass A(unittest.TestCase): pass\n";

/** The files, the commands (lint first), and what the notes must say. */
const CASES = {
  "nothing": [{ "README.md": "" }, []],
  "npm": [npm({ test: "node --test", lint: "eslint ." }), ["npm run lint", "npm test"]],
  "npm's placeholder": [npm({ test: 'echo "Error: no test specified" && exit 1' }), [], /checks nothing/],
  "pnpm's lockfile beats npm's": [{ ...JEST, "pnpm-lock.yaml": "", "package-lock.json": "" }, ["pnpm test"]],
  "yarn": [{ ...npm({ test: "jest", lint: "xo" }), "yarn.lock": "" }, ["yarn run lint", "yarn test"]],
  "packageManager beats a lockfile": [
    { ...npm({ test: "jest" }, { packageManager: "pnpm@9.1.0+sha512.a" }), "yarn.lock": "" },
    ["pnpm test"],
  ],
  "an unknown packageManager": [npm({ test: "jest" }, { packageManager: "constructor@1" }), ["npm test"]],
  "Bun with a script": [{ ...JEST, "bun.lock": "", "a.test.ts": "" }, ["bun run test"]],
  "Bun's own runner": [{ ...npm({}), "bun.lockb": "", "src/a.test.ts": "" }, ["bun test"]],
  "Bun without tests": [{ ...npm({}), "bun.lock": "" }, []],
  "bare vitest": [npm({ test: "vitest" }), ["npm test -- --run"]],
  "bare vitest under pnpm": [{ ...npm({ test: "tsc && vitest" }), "pnpm-lock.yaml": "" }, ["pnpm test --run"]],
  "vitest run": [npm({ test: "vitest run" }), ["npm test"]],
  "vitest watch": [npm({ test: "vitest watch" }), [], /watches/],
  "react-scripts": [npm({ test: "react-scripts test" }), ["npm test -- --watchAll=false"]],
  "react-scripts under CI": [npm({ test: "CI=true react-scripts test" }), ["npm test"]],
  "Angular": [npm({ test: "ng test" }), ["npm test -- --watch=false"]],
  "a watch mode with a sibling": [npm({ test: "jest --watch", "test:ci": "jest" }), ["npm run test:ci"], /watches/],
  "flags that only look alarming": [
    npm({ test: "jest -w 2 --watchAll=false --watchman", lint: "eslint --fix-dry-run . && prettier --check ." }),
    ["npm run lint", "npm test"],
  ],
  "--fix": [npm({ lint: "eslint --fix ." }), [], /script "lint": it rewrites files/],
  "--write with a sibling": [npm({ lint: "biome check --write", "lint:check": "biome ci" }), ["npm run lint:check"]],
  "--fix in a called script": [npm({ lint: "run-s lint:*", "lint:js": "eslint . --fix" }), [], /rewrites/],
  "--write in a pre script": [npm({ pretest: "prettier -w .", test: "jest" }), [], /rewrites/],
  "scripts that call each other": [npm({ test: "npm run a", a: "npm test && jest" }), ["npm test"]],
  "a byte-order mark": [{ "package.json": '\uFEFF{"scripts":{"test":"jest"}}' }, ["npm test"]],
  "a broken manifest": [{ "package.json": "{", "Cargo.toml": "" }, ["cargo test"], /package.json: it cannot be read/],
  "scripts of the wrong type": [{ "package.json": { scripts: { test: 1, lint: null }, packageManager: [] } }, []],
  "a manifest that is a folder": [{ "package.json/a": "" }, [], /cannot be read/],

  "Deno tasks": [
    { "deno.jsonc": '// c\n{"tasks":{"test":{"command":"deno test -A"},}}' },
    ["deno lint", "deno task test"],
  ],
  "Deno with a watching task": [
    { "deno.json": { tasks: { test: "deno test --watch" }, test: { permissions: { read: true } } }, "a_test.ts": "" },
    ["deno lint", "deno test -P"],
  ],

  "pytest and ruff": [{ ...PYTEST, "pyproject.toml": "[tool.ruff]\n" }, ["ruff check .", "python3 -m pytest"]],
  "ruff set to fix": [{ "ruff.toml": "fix = true\n" }, ["ruff check --no-fix ."]],
  "pytest without tests": [{ "requirements.txt": "pytest\n" }, []],
  "uv": [
    {
      ...PYTEST,
      "uv.lock": "",
      "pyproject.toml":
        '[dependency-groups]\ndev = ["ruff"]\n[project.optional-dependencies]\nt = [\n "pytest>=8",\n]\n',
    },
    ["uv run ruff check .", "uv run --extra t pytest"],
  ],
  "poetry": [{ ...PYTEST, "pyproject.toml": "[tool.poetry]\n", ".flake8": "" }, [
    "poetry run flake8",
    "poetry run pytest",
  ]],
  "a pdm script": [{ ...PYTEST, "pyproject.toml": '[tool.pdm.scripts]\ntest = "pytest -x"\n' }, ["pdm run test"]],
  "a pdm script that fixes": [
    { "pyproject.toml": '[tool.pdm.scripts]\nlint.cmd = ["ruff", "check", "--fix"]\n' },
    ["pdm run ruff check ."],
  ],
  "pdm as a build backend only": [{ ...PYTEST, "pyproject.toml": "[tool.pdm.build]\n" }, ["python3 -m pytest"]],
  "a .venv": [
    { ...PYTEST, "setup.cfg": "[flake8]\n", ".venv/bin/python": "", ".venv/bin/flake8": "" },
    ["./.venv/bin/flake8 --extend-exclude=.venv", "./.venv/bin/python -m pytest"],
  ],
  "unittest in a plain folder": [{ "tests/test_a.py": UNITTEST }, ["python3 -m unittest discover -s tests"]],
  "unittest in a package": [{ "tests/test_a.py": UNITTEST, "tests/__init__.py": "" }, ["python3 -m unittest discover"]],
  "Django": [{ "manage.py": "import django", "shop/tests.py": UNITTEST }, ["python3 manage.py test"]],

  "Go": [{ "go.mod": "" }, ["go vet ./...", "go test ./..."]],
  "golangci-lint": [{ "go.mod": "", ".golangci.yml": "" }, ["golangci-lint run", "go test ./..."]],
  "a Cargo workspace": [
    { "Cargo.toml": "[workspace]\n[workspace.lints.clippy]\n" },
    ["cargo clippy --workspace", "cargo test --workspace"],
  ],
  "Maven": [{ "pom.xml": "spotless-maven-plugin" }, ["mvn -B spotless:check", "mvn -B test"]],
  "Maven's wrapper": [{ "pom.xml": "", "mvnw": "" }, ["./mvnw -B test"]],
  "Gradle": [{ "build.gradle": "" }, ["gradle test"]],
  "Gradle's wrapper": [{ "settings.gradle.kts": "", "gradlew": "" }, ["./gradlew test"]],
  "RSpec": [
    { "Gemfile": 'gem "rspec"', "spec/a_spec.rb": "", ".rubocop.yml": "" },
    ["bundle exec rubocop", "bundle exec rspec"],
  ],
  "Rails": [{ "Gemfile": '# gem "rubocop"', "bin/rails": "", "test/a_test.rb": "" }, ["bundle exec rails test"]],
  "Rake": [{ "Rakefile": "Rake::TestTask.new(:test) do |t|\nend" }, ["rake test"]],

  "make beats a guess": [
    { "go.mod": "", "Makefile": "test: build\r\n\tgo test -race ./...\r\n" },
    ["go vet ./...", "make test"],
    /not used: `go test/,
  ],
  "make variables are not targets": [{ "Makefile": "test := 1\nlint: A=b\n" }, []],
  "a target that a folder satisfies": [{ "Makefile": "test:\n\t./run\n", "test/a": "" }, [], /not \.PHONY/],
  "a phony target": [{ "Makefile": ".PHONY: test\ntest:\n\t./run\n", "test/a": "" }, ["make test"]],
  "a prerequisite that formats": [
    { "Cargo.toml": "", "Makefile": "C ?= cargo\ntest: fmt\n\t$(C) test\nfmt:\n\t@$(C) fmt\n" },
    ["cargo test"],
    /rewrites/,
  ],
  "make calling a script that fixes": [{ ...npm({ lint: "xo --fix" }), "Makefile": "lint:\n\tnpm run lint\n" }, []],
  "make check": [{ "Makefile": "check: all\n\t./t\n" }, ["make check"]],
  "just": [{ "justfile": "test *args:\n  pytest\n@lint dir='.':\n  ruff check\n" }, ["just lint", "just test"]],
  "a recipe that needs arguments": [{ "Justfile": "test name:\n  pytest\n" }, [], /needs arguments/],

  "parts in subfolders": [
    {
      "backend/requirements.txt": "pytest",
      "backend/tests/test_a.py": "",
      "apps/web/package.json": JEST["package.json"],
      "pnpm-lock.yaml": "",
    },
    ["apps/web: pnpm test", "backend: python3 -m pytest"],
  ],
  "a root that only lints": [{ ...npm({ lint: "xo" }), "api/go.mod": "" }, [
    "npm run lint",
    "api: go vet ./...",
    "api: go test ./...",
  ]],
  "a part in another language": [
    { ...JEST, "backend/requirements.txt": "pytest", "backend/tests/test_a.py": "" },
    ["npm test", "backend: python3 -m pytest"],
  ],
  "a part with no tests": [
    { ...JEST, "backend/pyproject.toml": "" },
    ["npm test"],
    /Ungated: backend has its own pyproject/,
  ],
  "a part that lies deep": [{ ...JEST, "a/b/c/go.mod": "" }, ["npm test"], /Ungated: a\/b\/c/],
  "a part that the root's recipe enters": [{ "Makefile": "test:\n\tcd api && pytest\n", "api/setup.py": "" }, [
    "make test",
  ], /^$/],
  "members that the root runs": [
    { ...npm({ test: "npm test -ws" }, { workspaces: ["p/*"] }), "p/a/package.json": JEST["package.json"] },
    ["npm test"],
    /^$/,
  ],
  "a member whose runner watches only in a terminal": [{
    ...npm({ test: "npm test -ws" }, { workspaces: ["p/*"] }),
    "p/a/package.json": { scripts: { test: "vitest" } },
  }, ["npm test"]],
  "members that the root does not run": [
    { ...npm({ test: "mocha test" }, { workspaces: ["p/*"] }), "p/a/package.json": JEST["package.json"] },
    ["npm test"],
    /Ungated: p\/a/,
  ],
  "a crate outside the workspace": [
    { "Cargo.toml": '[workspace]\nmembers = [\n"a",\n]\n', "a/Cargo.toml": "", "b/Cargo.toml": "" },
    ["cargo test --workspace", "b: cargo test"],
  ],
  "a type check beside lint": [npm({ lint: "xo", typecheck: "tsc" }), ["npm run lint && npm run typecheck"]],
  "a type check that lint runs": [npm({ lint: "xo && npm run typecheck", typecheck: "tsc" }), ["npm run lint"]],
  "a type check alone": [npm({ lint: "xo --fix", types: "tsc --noEmit" }), ["npm run types"]],
  "a script that generates types": [npm({ types: "wrangler types" }), []],
  "--fix in a member": [
    {
      ...npm({ lint: "turbo run lint" }, { workspaces: ["p/*"] }),
      "p/a/package.json": { scripts: { lint: "npm run x", x: "xo --fix" } },
    },
    [],
    /Skipped package.json script "lint": it rewrites/,
  ],
  "--fix in another folder": [{
    ...npm({ lint: "cd web && yarn lint" }),
    "web/package.json": { scripts: { lint: "xo --fix" } },
  }, []],
  "--fix in a shell script": [{ ...npm({ lint: "sh ./bin/lint.sh" }), "bin/lint.sh": "eslint --fix .\n" }, []],
  "--fix handed on": [npm({ lint: "npm run x -- --fix", x: "xo" }), []],
  "PHP": [{ "composer.json": { scripts: { lint: ["@cs"], cs: "php-cs-fixer fix" } }, "phpunit.xml": "" }, [
    "./vendor/bin/phpunit",
  ], /rewrites/],
  "a Composer script": [{ "composer.json": { scripts: { test: "phpunit" } } }, ["composer run-script test"]],
  ".NET": [{ "App.sln": "", "src/App/App.csproj": "" }, ["dotnet test ./App.sln"], /^$/],
  "Dart": [{ "pubspec.yaml": "", "test/a_test.dart": "" }, ["dart analyze", "dart test"]],
  "Flutter": [{ "pubspec.yaml": "dependencies:\n  flutter:\n    sdk: flutter\n" }, ["flutter analyze"]],
  "Swift": [{ "Package.swift": '.testTarget(name: "T")' }, ["swift test"]],
  "Elixir": [{ "mix.exs": 'apps_path: "apps", {:credo, "1"}', "apps/a/mix.exs": "" }, ["mix credo", "mix test"]],
  "folders that are not parts": [
    Object.fromEntries(
      ["node_modules/a/go.mod", "examples/go.mod", ".cache/go.mod", "a/b/c/go.mod", "other/go.mod", "other/.git"]
        .map((path) => [path, ""]),
    ),
    [],
  ],
};

for (const [name, [tree, commands, note]] of Object.entries(CASES)) {
  Deno.test(`detection: ${name}`, () => {
    const { lines, notes } = detected(tree);
    assertEquals(lines, commands);
    if (note) assertMatch(notes, note);
  });
}

Deno.test("on Windows, wrappers have their own names", () => {
  const tree = { "build.gradle": "", "gradlew": "", "gradlew.bat": "" };
  assertEquals(detected(tree, { windows: true }).lines, ["./gradlew.bat test"]);
});
