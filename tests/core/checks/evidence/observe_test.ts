// What a finished call shows, over a table too long to start a hook for each row.
import { assertEquals } from "@std/assert";
import { observe } from "../../../../core/checks/evidence/observe.ts";
import { workingRuns } from "../../../../core/checks/evidence/runs.ts";
import { effectsOf, worldOf } from "../../../support/floor.ts";
import { Sandbox } from "../../../support/sandbox.ts";

function seen(box, command, { exitCode = 0, output = "", named } = {}) {
  const world = worldOf(box);
  const gates = named ? [{ name: "test", kind: "test", runs: workingRuns(effectsOf(world, named)) }] : [];
  return observe(effectsOf(world, command), { exitCode, output }, world.places.projects[0], gates);
}

const EXIT_ZERO = {
  passed: [
    "npm test",
    "npm t",
    "npm run test:unit",
    "pnpm -F web test",
    "yarn jest",
    "bun run lint",
    "npx tsc --noEmit",
    "npx vitest run 2>&1",
    "cd src && python3 -m pytest -q",
    "uv run pytest",
    "timeout 60 go test ./...",
    "cargo +nightly clippy",
    "bundle exec rspec",
    "./gradlew test",
    "mvn -q verify",
    "make check",
    "node --test",
    "node test/run.js",
    "./scripts/test.sh",
    "bin/test",
    "./scripts/check",
    "npm run ci",
    "make ci",
    "deno task test",
    "deno test -A",
    "CI=1 npm test",
    "bash -c 'npm test'",
    "(cd src; npm test)",
    "npm run lint && npm test",
    "npm test && echo ok",
    "npm test && git commit -am x",
    "npm test > out.log 2>&1",
    "npm test || exit 1",
    "npm test || { echo no; exit 1; }",
    "npm test; exit $?",
    "set -o pipefail; npm test | tail -5",
    "set -euo pipefail\nnpm test | tee log\necho done",
    "bash -o pipefail -c 'npm test | tail'",
    "sed -i s/a/b/ a.js && npm test",
    "echo y | npm test",
    "npx prettier --check .",
  ],
  unknown: [
    "cd / && npm test",
    "npm test | tail -20",
    "npm test 2>&1 | grep -c ok",
    "npm test || true",
    "npm test || echo failed",
    "npm test || exit 0",
    "npm test && echo a || echo b",
    "npm test; echo $?",
    "npm test &",
    "nohup npm test > log &",
    "! npm test",
    "if npm test; then echo ok; fi",
    "out=$(npm test); echo done",
    'echo "$(npm test)"',
    "true || npm test",
    "for d in a b; do npm test; done",
    "(set -o pipefail); npm test | cat",
    "set -o pipefail; bash -c 'npm test | cat'",
    "set -o pipefail; set +o pipefail; npm test | cat",
    "git stash && npm test && git stash pop",
    "npm test && sed -i s/a/b/ a.js",
    "npm test || { echo no; exit; }",
  ],
  undefined: [
    "ls",
    "echo npm test",
    "git commit -m 'npm test'",
    "npm install jest",
    "pytest --version",
    "pytest --collect-only",
    "eslint --fix .",
    "npx prettier --write .",
    "npm run test:watch",
    "make help",
    "test -f a",
    "cat test/a.js",
    "node -e 'test()'",
    "npm run dev",
    "which pytest",
    "cargo test --no-run",
    "python latest.py",
  ],
};

Deno.test("exit code 0 is a pass only where a check's failure would have shown", () => {
  using box = new Sandbox();
  box.write("src/a.js", "");
  const wrong = Object.entries(EXIT_ZERO).flatMap(([expected, commands]) =>
    commands.filter((command) => String(seen(box, command)?.result) !== expected).map((command) =>
      `${expected}: ${command}`
    )
  );
  assertEquals(wrong, []);
});

Deno.test("a failure is the check's only if nothing else could have caused it", () => {
  using box = new Sandbox();
  assertEquals(seen(box, "npm test", { exitCode: 1 }).result, "failed");
  assertEquals(seen(box, "npm test", { exitCode: 127 }).result, "unknown");
  assertEquals(seen(box, "npm test | grep FAIL", { exitCode: 1 }).result, "unknown");
  assertEquals(
    seen(box, "pytest", { output: "collected 0 items\n\n=== no tests ran in 0.01s ===" }).why,
    "it ran no tests",
  );
});

Deno.test("only the whole command covers a named one", () => {
  using box = new Sandbox();
  box.write("src/a.js", "");
  const covers = (command, named) => seen(box, command, { named })?.covers.length === 1;
  for (const command of ["npm run test", "npm test --silent", "CI=1 timeout 9 npm t", "npm run lint && npm test"]) {
    assertEquals(covers(command, "npm test"), true, command);
  }
  for (const command of ["npm test -- a.test.js", "cd src && npm test", "ONLY=a npm test", "npx tsc"]) {
    assertEquals(covers(command, "npm test"), false, command);
  }
  assertEquals(covers("python -m pytest -q", "pytest"), true);
  assertEquals(covers("./ci", "./ci"), true);
  assertEquals(covers("go vet ./...", "go vet ./... && go test ./..."), false);
});
