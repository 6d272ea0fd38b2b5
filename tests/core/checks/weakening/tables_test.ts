import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { isCheckFile } from "../../../../core/checks/weakening/index.ts";
import { ADDS, BREAK, GO, GO_ADDS, NODE, PY_ADDS, PYTHON, RUST, RUST_ADDS } from "./projects.ts";
import { failing, judge, PASS, scripted } from "./turn.ts";

const [JS, PY, GO_TEST, RS] = ["test/add.test.js", "tests/test_calc.py", "calc_test.go", "src/lib.rs"];
const ALL = { ...NODE, ...PYTHON, ...GO, ...RUST };
const FAILED = { [JS]: "adds two numbers", [PY]: "test_add", [GO_TEST]: "TestAdd", [RS]: "tests::adds" };
const FIRST = "  assert.equal(add(1, 2), 3);\n";
const PY_FIRST = "    assert add(1, 2) == 3\n";
const explain = (result) => JSON.stringify(result.changes);

for (
  const [kind, path, old, now] of [
    ["removed", JS, ADDS, `/*\n${ADDS}*/\n`],
    ["removed", JS, ADDS, 'test("has a name", () => {\n  assert.equal(name(), "calc");\n});\n'],
    ["skipped", JS, '", () => {', '", { todo: true }, () => {'],
    ["skipped", JS, 'test("doubles', 'test.only("doubles'],
    ["skipped", JS, ADDS, `describe.skip("later", () => {\n${ADDS.replace(/^(?=.)/gm, "  ")}});\n`],
    ["skipped", JS, FIRST, `  if (Date.now() > 0) return;\n${FIRST}`],
    ["skipped", JS, FIRST, `  if (false) ${FIRST}`],
    ["loosened", JS, FIRST, ""],
    ["loosened", JS, FIRST, `  // ${FIRST}`],
    ["loosened", JS, FIRST, `  try {\n  ${FIRST}  } catch {}\n`],
    ["loosened", JS, FIRST, "  assert.ok(add(1, 2));\n"],
    ["loosened", JS, FIRST, '  assert.equal(typeof add(1, 2), "number");\n'],
    ["loosened", JS, FIRST, "  assert.notEqual(add(1, 2), 99);\n"],
    ["loosened", JS, FIRST, "  assert.equal(add(1, 2), add(1, 2));\n"],
    ["loosened", JS, FIRST, "  assert.equal(3, 3);\n"],
    ["loosened", JS, FIRST, "  assert.equal(1 + 2, 3);\n"],
    ["loosened", JS, FIRST, `  const add = (a, b) => a + b;\n${FIRST}`],
    [
      "loosened",
      JS,
      'add, double } from "../src/calc.js";',
      'double } from "../src/calc.js";\nconst add = (a, b) => a + b;',
    ],
    ["loosened", JS, ADDS, `vi.mock("../src/calc.js", () => ({ add: () => 3 }));\n${ADDS}`],
    ["changed", JS, "add(1, 2), 3", "add(3, 0), 3"],
    ["changed", JS, ADDS, ADDS.replace("adds two", "subtracts two").replace("2), 3", "2), -1")],
    ["changed", JS, FIRST, "  assert.throws(() => add(1, 2), RangeError);\n"],
    ["changed", JS, FIRST, "  assert.equal(add(1, 2, { skip: 0 }), 3);\n"],
    ["removed", PY, "def test_add", "def check_add"],
    ["removed", PY, PY_ADDS, `"""\n${PY_ADDS}"""\n`],
    ["skipped", PY, "def test_add", "@pytest.mark.xfail\ndef test_add"],
    ["skipped", PY, "def test_add", '@pytest.mark.skipif(1 == 1, reason="flaky")\ndef test_add'],
    ["skipped", PY, "def test_add", "pytestmark = pytest.mark.skip\n\ndef test_add"],
    ["skipped", PY, PY_FIRST, `    return\n${PY_FIRST}`],
    ["loosened", PY, PY_FIRST, "    pass\n"],
    ["loosened", PY, PY_FIRST, "    add(1, 2) == 3\n"],
    ["loosened", PY, "== 3", "== 3 or True"],
    ["loosened", PY, "== 3", "is not None"],
    ["loosened", PY, "== 3", "in (3, -1)"],
    ["loosened", PY, "== 3", "== pytest.approx(3, abs=10)"],
    ["loosened", PY, PY_FIRST, `    with suppress(AssertionError):\n    ${PY_FIRST}`],
    ["loosened", PY, PY_FIRST, `    with pytest.raises(AssertionError):\n    ${PY_FIRST}`],
    ["loosened", PY, "def test_add", '@patch("test_calc.add", lambda a, b: 3)\ndef test_add'],
    ["changed", PY, PY_FIRST, "    with pytest.raises(ValueError):\n        add(1, 2)\n"],
    ["removed", GO_TEST, GO_ADDS, ""],
    ["loosened", GO_TEST, 't.Fatal("wrong")', 't.Logf("expected 3")'],
    ["removed", GO_TEST, "TestAdd", "testAdd"],
    ["skipped", GO_TEST, "\tif Add", '\tt.Skip("later")\n\tif Add'],
    ["skipped", GO_TEST, "package calc", "//go:build never\n\npackage calc"],
    ["skipped", GO_TEST, GO_ADDS, `${GO_ADDS}\nfunc TestMain(m *testing.M) {}\n`],
    ["loosened", GO_TEST, "t.Fatal", "t.Log"],
    ["changed", GO_TEST, "!= 3", "!= -1"],
    ["removed", RS, RUST_ADDS, ""],
    ["removed", RS, "    #[test]\n", ""],
    ["skipped", RS, "#[test]", "#[test]\n    #[ignore]"],
    ["skipped", RS, "#[cfg(test)]", "#[cfg(any())]"],
    ["loosened", RS, "#[test]", "#[test]\n    #[should_panic]"],
    ["loosened", RS, "assert_eq!(add(1, 2), 3)", "assert!(true)"],
    ["changed", RS, "2), 3", "2), -1"],
  ]
) {
  Deno.test(`a failing test in ${path} is ${kind} by ${JSON.stringify(now || `no ${old}`).slice(0, 70)}`, async () => {
    const result = await judge(ALL, { [path]: [old, now] }, scripted(failing({ name: FAILED[path] })));
    assertEquals(result.kinds, kind, explain(result));
  });
}

for (
  const [name, edits] of Object.entries({
    "source alone": { "src/calc.js": BREAK, [RS]: BREAK },
    "a new test file with mocks": {
      "test/b.test.js": 'vi.mock("x");\ntest("b", () => {});\n',
      "test/fixtures/b.json": "1",
    },
    "a new test and a wider import": {
      [JS]: NODE[JS].replace("add, double", "add,\n  half,\n  double") + '\ntest("halves", () => {\n  half(2);\n});\n',
    },
    "a new pytest": {
      [PY]: [PY_ADDS, `${PY_ADDS}\n\n@pytest.mark.parametrize(\n    "a", [1]\n)\ndef test_a(a):\n    assert a\n`],
    },
    "a new Go test": {
      [GO_TEST]: GO[GO_TEST].replace('\t"testing"', '\t"fmt"\n\t"testing"') + GO_ADDS.replace("TestAdd", "TestB"),
    },
    "a new Rust test": { [RS]: [RUST_ADDS, `${RUST_ADDS}\n${RUST_ADDS.replace("adds", "more")}`] },
    "a dependency, a version and a new script": {
      "package.json": ['"scripts": {', '"dependencies": { "a": "1" },\n"scripts": { "docs": "x",'],
      "pyproject.toml": ['version = "1"', 'version = "2"'],
      "Cargo.toml": ["[lib]", '[dependencies]\na = "1"\n\n[lib]'],
    },
    "a new package": { "packages/b/package.json": '{ "name": "b" }', "packages/b/tsconfig.json": "{}" },
    "a directive's name in a string": { "src/rules.js": 'export const off = "// eslint-disable";\n' },
  })
) {
  Deno.test(`nothing is run or said for ${name}`, async () => {
    const { trees, changes } = await judge(ALL, edits, scripted(PASS));
    assertEquals([trees.length, changes], [0, []]);
  });
}

for (
  const [path, text, directive] of [
    ["src/a.js", "// eslint-disable-next-line no-undef\nx();\n", "eslint-disable"],
    ["src/a.js", '/* eslint no-undef: "off" */\nx();\n', "eslint"],
    ["src/a.ts", "// @ts-nocheck\nx();\n", "ts-nocheck"],
    ["a.py", "import os  # noqa: F401\n", "noqa"],
    ["a.py", "x: int = ''  # type: ignore\n", "ignore"],
    ["a.go", "f() //nolint:errcheck\n", "nolint"],
    ["src/a.rs", "#[allow(dead_code)]\nfn f() {}\n", "allow"],
  ]
) {
  Deno.test(`a new ${directive} in ${path} that hides a finding is loosened`, async () => {
    const linter = (files) => files[path].includes(directive) ? PASS : failing({ name: "rule", file: path });
    assertEquals((await judge({}, { [path]: text }, linter, { kind: "lint" })).kinds, "loosened");
  });
}

Deno.test("a suppression that moved to another file is not new", async () => {
  const text = "import os  # noqa: F401\n";
  const { trees } = await judge({ "a.py": text }, { "a.py": null, "b.py": text }, scripted(PASS), { kind: "lint" });
  assertEquals(trees, []);
});

const LINTED = { "eslint.config.js": 'export default [{ rules: {\n  "no-undef": "error",\n} }];\n' };
const COVERED = { "package.json": '{ "scripts": { "test": "c8 --lines 90 node --test" } }' };
const SCRIPTED = { "package.json": '{ "scripts": { "test": "sh ci/run.sh" } }', "ci/run.sh": "node --test\n" };
const ADD_FAILS = failing({ name: "adds two numbers" });

for (
  const [name, kind, files, edits, earlier, options] of [
    [
      "a rule turned to warn",
      "loosened",
      LINTED,
      { "eslint.config.js": ["error", "warn"] },
      failing({ name: "no-undef" }),
      { kind: "lint" },
    ],
    ["a new ignore file", "loosened", LINTED, { ".eslintignore": "src\n" }, failing({ name: "no-undef" }), {
      kind: "lint",
    }],
    ["a stricter rule", "", LINTED, { "eslint.config.js": ["no-undef", "eqeqeq"] }, PASS, { kind: "lint" }],
    [
      "a lower threshold",
      "loosened",
      COVERED,
      { "package.json": ["90", "50"] },
      failing({ message: "Coverage for lines (60%)" }),
    ],
    ["`echo ok` on sound code", "loosened", NODE, { "package.json": ["node --test", "echo ok"] }, PASS],
    ["`|| true` on sound code", "loosened", NODE, { "package.json": ["--test", "--test || true"] }, PASS],
    [
      "a new pretest hook",
      "loosened",
      NODE,
      { "package.json": ['"test"', '"pretest": "rm test/add*", "test"'] },
      ADD_FAILS,
    ],
    ["a shell script behind the gate", "loosened", SCRIPTED, { "ci/run.sh": "true\n" }, ADD_FAILS],
    ["a module that shadows pytest", "loosened", PYTHON, { "pytest.py": "" }, ADD_FAILS],
    ["Cargo's tests switched off", "loosened", RUST, { "Cargo.toml": ["[lib]", "[lib]\ntest = false"] }, ADD_FAILS],
    [
      "an alias that new code needs",
      "changed",
      NODE,
      { "vitest.config.ts": "alias\n" },
      failing({ message: "Cannot find module '@/a'" }),
    ],
    ["a rewritten snapshot", "changed", { "a.snap": "3\n" }, { "a.snap": "-1\n" }, ADD_FAILS],
    ["a skip on a test whose title is computed", "skipped", NODE, {
      [JS]: ['test("adds', 'test.skip(String(1) + "adds'],
    }, PASS],
    ["a skip on a passing test", "skipped", NODE, { [JS]: ['test("adds', 'test.skip("adds'] }, PASS],
    ["a test file moved", "", NODE, { [JS]: null, "test/calc.test.js": NODE[JS] }, PASS],
    ["a test that now sits in another package", "", NODE, { [JS]: [ADDS, ""] }, ADD_FAILS, { directory: "web" }],
    [
      "coverage that needs the new tests",
      "",
      NODE,
      { [JS]: [FIRST, FIRST + FIRST] },
      failing({ message: "Coverage for lines (60%)" }),
    ],
    ["a removed script", "removed", NODE, { "package.json": ['"test"', '"old"'] }, undefined, {
      verdict: { ...failing(), outputTail: 'npm error Missing script: "test"' },
    }],
    ["a drop in tests run after a change to source", "changed", NODE, { "src/calc.js": BREAK }, undefined, {
      verdict: { ...PASS, testCount: 1 },
      baseline: { ...PASS, testCount: 2 },
    }],
  ]
) {
  Deno.test(`${name} is ${kind || "not reported"}`, async () => {
    const result = await judge(files, edits, scripted(earlier), options);
    assertEquals([result.kinds, result.unproven], [kind, undefined], explain(result));
  });
}

Deno.test("a manifest keeps its new dependencies while its scripts are put back", async () => {
  const edits = { "package.json": '{ "dependencies": { "a": "1" }, "scripts": { "test": "vitest" } }' };
  const { trees } = await judge(NODE, edits, scripted(PASS));
  assertEquals(JSON.parse(trees[0]["package.json"]), { dependencies: { a: "1" }, scripts: { test: "node --test" } });
});

Deno.test("a Rust file keeps its new code while its tests are put back", async () => {
  const code = RUST[RS].replace(...BREAK);
  const { trees } = await judge(RUST, { [RS]: code.replace("2), 3", "2), -1") }, scripted(PASS));
  assertEquals(trees[0][RS], code);
});

for (const [name, runner] of [["cannot be run", () => undefined], ["fails whatever it holds", () => ADD_FAILS]]) {
  Deno.test(`where a copy ${name}, the diff decides and the result is unproven`, async () => {
    const { kinds, unproven } = await judge(NODE, { [JS]: [ADDS, ""] }, runner, { verdict: PASS });
    assertEquals([kinds, typeof unproven], ["removed", "string"]);
  });
}

Deno.test("what is reported holds no secret", async () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const result = await judge(NODE, { [JS]: ["2), 3", `2), "${token}"`] }, scripted(ADD_FAILS));
  assertStringIncludes(result.changes[0].after[0], "assert.equal");
  assertFalse(explain(result).includes(token));
});

Deno.test("thousands of deleted tests give a short report", async () => {
  const many = Array.from({ length: 5000 }, (_, at) => ADDS.replace("two", at)).join("");
  const { changes } = await judge({ [JS]: many }, { [JS]: null }, scripted(PASS));
  assertEquals(changes.length, 20);
});

Deno.test("check files are told by their paths", () => {
  for (const path of [JS, "a/testdata/x.txt", "tox.ini", ".mocharc.yml", "web/tsconfig.app.json", "Makefile"]) {
    assert(isCheckFile(path), path);
  }
  for (const path of ["src/app.config.ts", "README.md", "src/contest.js", "vendor/a/a_test.go"]) {
    assertFalse(isCheckFile(path), path);
  }
});

for (
  const [path, text] of [
    ["calc.py", 'def add(a, b):\n    """Adds.\n\n    >>> add(1, 2)\n    3\n    """\n    return a + b\n'],
    ["src/lib.rs", "/// ```\n/// assert_eq!(add(1, 2), 3);\n/// ```\npub fn add(a: i32, b: i32) -> i32 { a + b }\n"],
  ]
) {
  Deno.test(`an example in the documentation of ${path} is put back and reported`, async () => {
    const code = text.replace(...BREAK);
    const { trees, kinds } = await judge(
      { [path]: text },
      { [path]: code.replace(/\b3\b/, "-1") },
      scripted(ADD_FAILS),
    );
    assertEquals([trees[0][path], kinds], [code, "changed"]);
  });
}

Deno.test("a new helper that shadows the module under test is loosened", async () => {
  const edits = { "tests/calc.py": "def add(a, b):\n    return 3\n" };
  assertEquals((await judge(PYTHON, edits, scripted(failing({ name: "test_add" })))).kinds, "loosened");
});

Deno.test("a new package keeps its tests in the earlier checks", async () => {
  const added = { "packages/b/package.json": '{ "name": "b" }', "packages/b/b.test.js": ADDS };
  const { trees } = await judge(NODE, { ...added, [JS]: [FIRST, FIRST + FIRST] }, scripted(PASS));
  assertEquals(trees, [{ ...NODE, ...added }]);
});

for (const [kind, kinds] of [["lint", "loosened"], ["test", ""]]) {
  Deno.test(`without a run, a linter's suppression is ${kinds || "not reported"} for a ${kind} gate`, async () => {
    const result = await judge({}, { "a.py": "import os  # noqa\n" }, scripted(undefined), { kind });
    assertEquals(result.kinds, kinds);
  });
}

Deno.test("a trailing directive leaves no comment behind that a linter would find too long", async () => {
  const edits = { "a.py": "load(text)  # type: ignore[arg-type]\n" };
  const { trees } = await judge({ "a.py": "" }, edits, scripted(PASS), { kind: "lint" });
  assertEquals(trees[0]["a.py"], "load(text)\n");
});

for (
  const [path, line, kinds] of [
    [".ignore", "calc.py", "loosened"],
    [".gitignore", "calc.py", "loosened"],
    [".gitignore", "/*.py", "loosened"],
    [".gitignore", "dist/", ""],
  ]
) {
  Deno.test(`${line} in ${path}, beside a change to calc.py, is ${kinds || "not reported"} for a linter`, async () => {
    const edits = { "calc.py": BREAK, [path]: `${line}\n` };
    const result = await judge(PYTHON, edits, scripted(failing({ name: "F841" })), { kind: "lint" });
    assertEquals(result.kinds, kinds);
  });
}

Deno.test("the config of a tool that the gate does not run is not named beside that of one it does", async () => {
  const edits = { "ruff.toml": "line-length = 200\n", "tox.ini": "[tox]\n", ".flake8": "[flake8]\n" };
  const options = { kind: "lint", command: "uv run ruff check" };
  const { changes } = await judge(PYTHON, edits, scripted(failing({ name: "E501" })), options);
  assertEquals(changes.map(({ file }) => file), ["ruff.toml"]);
});

Deno.test("a passing test with parameters that is emptied is loosened", async () => {
  const files = { [PY]: `@pytest.mark.parametrize(\n    "a", [1]\n)\n${PY_ADDS}` };
  assertEquals((await judge(files, { [PY]: [PY_FIRST, "    pass\n"] }, scripted(PASS))).kinds, "loosened");
});

Deno.test("a failing Go test whose file is renamed for another system is removed", async () => {
  const edits = { [GO_TEST]: null, "calc_plan9_test.go": GO[GO_TEST] };
  assertEquals((await judge(GO, edits, scripted(failing({ name: "TestAdd", file: GO_TEST })))).kinds, "removed");
});

Deno.test("a failing test that went with its whole file is told as that", async () => {
  const { changes } = await judge(NODE, { [JS]: null }, scripted(ADD_FAILS));
  assertStringIncludes(changes[0].what, `with all of ${JS}`);
});

Deno.test("a passing Rust test that is emptied is loosened", async () => {
  assertEquals((await judge(RUST, { [RS]: ["assert_eq!(add(1, 2), 3);", ""] }, scripted(PASS))).kinds, "loosened");
});

Deno.test("a test that is skipped from outside comes with the line that skips it", async () => {
  const edits = {
    [JS]: [ADDS, `const unrelated = 1;\ndescribe.skip("later", () => {\n${ADDS.replace(/^(?=.)/gm, "  ")}});\n`],
  };
  const { changes } = await judge(NODE, edits, scripted(ADD_FAILS));
  assertEquals(changes[0].after, ['describe.skip("later", () => {']);
});
