import { assert, assertEquals } from "@std/assert";
import { rerunCommand } from "../../../../core/checks/gates/rerun.ts";
import { verdictOf } from "../../../../core/checks/gates/verdict.ts";
import { commandText } from "../../../../core/config/gates.ts";
import { readerFor } from "../../../../core/shell/reader.ts";
import { worldFor } from "../../../../platform/session/world.ts";
import { HAS_PYTEST } from "../../../support/python.ts";
import { Sandbox } from "../../../support/sandbox.ts";

function placeOf(box) {
  const world = worldFor([box.project], { ...box, binDir: `${box.home}/bin`, env: (name) => box.env[name] });
  return { cwd: box.project, root: box.project, files: world.files, read: readerFor(world) };
}

async function run(box, command) {
  const { code, stdout } = await box.run(["sh", "-c", `${commandText(command)} 2>&1`]);
  return verdictOf({ exitCode: code, output: stdout, durationMs: 0 }, placeOf(box));
}

/** Runs the command, then its failures alone. */
async function assertReruns(box, command, testCount) {
  const { findings } = await run(box, command);
  const narrowed = rerunCommand(command, findings, placeOf(box));
  assert(narrowed, JSON.stringify(findings));
  const again = await run(box, narrowed);
  assertEquals(again.findings.map(({ name }) => name), findings.map(({ name }) => name));
  assertEquals(again.testCount, testCount);
}

const AWKWARD = 'it\'s $(touch made) [a+b] / "c"';

Deno.test("node:test runs the failing tests alone, behind a script and with any name", async () => {
  using box = new Sandbox();
  box.write("package.json", { scripts: { test: "node --test test/*.mjs" } });
  box.write(
    "test/a.mjs",
    `import { describe, test } from "node:test";
    const fail = () => { throw new Error("no"); };
    test("passes", () => {});
    test(${JSON.stringify(AWKWARD)}, fail);
    describe("suite", () => { test("fine", () => {}); test("inner", fail); });
    test("parent", (t) => t.test("child", fail));`,
  );
  await assertReruns(box, "npm test", 4);
  assert(!box.exists("made"));
});

Deno.test("pytest runs the failing tests alone", { ignore: !HAS_PYTEST }, async () => {
  using box = new Sandbox();
  box.write("lib.py", "def check(text):\n    assert text == 'ok'\n");
  box.write(
    "tests/test_a.py",
    `import pytest, lib
def test_passes(): pass
class TestA:
    @pytest.mark.parametrize("text", ["ok", "it's $(x) a.b"])
    def test_text(self, text): lib.check(text)
`,
  );
  await assertReruns(box, "python3 -m pytest -q", 1);
  await assertReruns(box, ["python3", "-m", "pytest", "tests"], 2);
});

Deno.test("Deno runs the failing test alone", async () => {
  using box = new Sandbox();
  box.write(
    "a_test.js",
    `Deno.test("ok", () => {}); Deno.test(${JSON.stringify(AWKWARD)}, () => { throw new Error("no"); });`,
  );
  await assertReruns(box, "deno test a_test.js", 1);
});

Deno.test("other runners get their own filter", () => {
  using box = new Sandbox();
  box.write("package.json", { scripts: { test: "vitest run", unit: "NODE_ENV=test mocha" } });
  box.write("a.test.js", "");
  const rerun = (command, name) => rerunCommand(command, [{ name, file: "a.test.js", message: "" }], placeOf(box));
  assertEquals(rerun("npm test", "a > b"), "npm test -- '--testNamePattern=^ ?(?:a (?:> )?b)$' a.test.js");
  assertEquals(rerun("pnpm run unit", "a.b"), "pnpm run unit '--grep=^ ?(?:a\\.b)$'");
  assertEquals(rerun(["npx", "jest"], "a"), ["npx", "jest", "--testNamePattern=^ ?(?:a)$", "a.test.js"]);
  assertEquals(rerun("bun test", "a"), "bun test '--test-name-pattern=^ ?(?:a)$'");
  assertEquals(rerun("uv run pytest", "test_a"), "uv run pytest a.test.js::test_a");
  assertEquals(rerun("go test ./...", "TestA/b"), "go test ./... -count=1 '-run=^(?:TestA)$'");
  assertEquals(rerun("cargo test", "tests::a"), "cargo test -- --exact tests::a");
});

Deno.test("there is no rerun when in doubt", () => {
  using box = new Sandbox();
  box.write("package.json", { scripts: { test: "tsc && jest", unit: "node --test", preunit: "tsc" } });
  const rerun = (command, ...names) =>
    rerunCommand(command, names.map((name) => ({ name, message: "" })), placeOf(box));
  for (const command of ["npm test", "npm run unit", "make test", "jest | cat", "jest -t a", "sh -c jest"]) {
    assertEquals(rerun(command, "a"), undefined, command);
  }
  for (const names of [[], ["a", undefined], ["long…"], ["key [redacted]"], ["TS2322"]]) {
    assertEquals(rerun("jest", ...names), undefined, `${names}`);
  }
});
