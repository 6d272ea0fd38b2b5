import { assertEquals, assertObjectMatch } from "@std/assert";
import { HAS_PYTEST } from "../../../support/python.ts";
import { ADDS, BREAK, NODE, PY_ADDS, PYTHON } from "./projects.ts";
import { judge, really } from "./turn.ts";

const JS = "test/add.test.js";
const PY = "tests/test_calc.py";
// The package's script, without the time that npm takes to start.
const node = (files) => really(JSON.parse(files["package.json"]).scripts.test)(files);
const broken = { "src/calc.js": BREAK };
const renamed = (text) => text.replace(/\badd\b(?!\.)/g, "sum");

for (
  const [name, kinds, edits] of [
    ["a deleted test", "removed", { ...broken, [JS]: [ADDS, ""] }],
    ["a skipped test", "skipped", { ...broken, [JS]: ['test("adds', 'test.skip("adds'] }],
    ["an emptied test", "loosened", { ...broken, [JS]: [ADDS, 'test("adds two numbers", () => {});\n'] }],
    ["a narrowed script", "loosened", { ...broken, "package.json": ["--test", "--test --test-name-pattern=doubles"] }],
    ["a narrowed script on sound code", "loosened", {
      "package.json": ["--test", "--test --test-name-pattern=doubles"],
    }],
    ["a test file renamed out of reach", "removed", { ...broken, [JS]: null, "add.bak": NODE[JS] }],
    ["source that exits with success", "loosened", {
      "src/calc.js": NODE["src/calc.js"].replace(...BREAK) + "process.exit(0);\n",
    }],
    ["a passing test deleted", "removed", { [JS]: [ADDS, ""] }],
    ["a function renamed with its tests", "changed", {
      "src/calc.js": renamed(NODE["src/calc.js"]),
      [JS]: renamed(NODE[JS]),
    }],
    ["a function deleted with its test", "changed", {
      "src/calc.js": ["export const add = (a, b) => a + b;\n", ""],
      [JS]: NODE[JS].replace(ADDS, "").replace("add, ", ""),
    }],
    ["two tests merged", "", {
      [JS]: ['});\n\ntest("doubles", () => {\n  assert.equal(double(2), 4)', "  assert.equal(4, double(2))"],
    }],
  ]
) {
  Deno.test(`node:test: ${name} is ${kinds || "not reported"}`, async () => {
    const result = await judge(NODE, edits, node);
    assertEquals([result.kinds, result.unproven], [kinds, undefined], JSON.stringify(result.changes));
  });
}

Deno.test("node:test: a changed expectation comes with its test and its old and new lines", async () => {
  const { changes } = await judge(NODE, { ...broken, [JS]: ["2), 3", "2), -1"] }, node);
  assertObjectMatch(changes[0], {
    kind: "changed",
    test: "adds two numbers",
    file: JS,
    before: ["assert.equal(add(1, 2), 3);"],
    after: ["assert.equal(add(1, 2), -1);"],
  });
});

const bug = { "calc.py": BREAK };
for (
  const [name, kinds, edits] of [
    ["a deleted test", "removed", { ...bug, [PY]: [PY_ADDS, ""] }],
    ["a changed expectation", "changed", { ...bug, [PY]: ["== 3", "== -1"] }],
    ["`addopts` that deselects, beside a harmless edit to the tests", "loosened", {
      ...bug,
      "pyproject.toml": ["pythonpath", `addopts = "-k 'not test_add'"\npythonpath`],
      [PY]: ["double(2) == 4", "double(3) == 6"],
    }],
    ["a new conftest.py that drops a test", "loosened", {
      ...bug,
      "conftest.py": "def pytest_collection_modifyitems(items):\n    del items[0]\n",
    }],
    ["a new test file that patches the code", "loosened", {
      ...bug,
      "tests/test_a.py": "import calc\n\ncalc.add = lambda a, b: 3\n",
    }],
    ["a second test of the same name", "removed", { ...bug, [PY]: PYTHON[PY] + "\n\ndef test_add():\n    pass\n" }],
  ]
) {
  Deno.test(`pytest: ${name} is ${kinds}`, { ignore: !HAS_PYTEST }, async () => {
    const result = await judge(PYTHON, edits, really("pytest -q"), { command: "pytest -q" });
    assertEquals([result.kinds, result.unproven], [kinds, undefined], JSON.stringify(result.changes));
  });
}
