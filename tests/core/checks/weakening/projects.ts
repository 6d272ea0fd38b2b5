// One small project in each language, and the edit that breaks its `add`.
export const ADDS = `test("adds two numbers", () => {
  assert.equal(add(1, 2), 3);
  assert.equal(add(0, 0), 0);
});
`;
export const NODE = {
  "package.json": '{\n  "type": "module",\n  "scripts": {\n    "test": "node --test"\n  }\n}\n',
  "src/calc.js": "export const add = (a, b) => a + b;\nexport const double = (a) => a * 2;\n",
  "test/add.test.js": `import assert from "node:assert";
import { test } from "node:test";
import { add, double } from "../src/calc.js";

${ADDS}
test("doubles", () => {
  assert.equal(double(2), 4);
});
`,
};

export const PY_ADDS = "def test_add():\n    assert add(1, 2) == 3\n";
export const PYTHON = {
  "pyproject.toml": '[project]\nname = "calc"\nversion = "1"\n\n[tool.pytest.ini_options]\npythonpath = ["."]\n',
  "calc.py": "def add(a, b):\n    return a + b\n\n\ndef double(a):\n    return a * 2\n",
  "tests/test_calc.py":
    `import pytest\nfrom calc import add, double\n\n\n${PY_ADDS}\n\ndef test_double():\n    assert double(2) == 4\n`,
};

export const GO_ADDS = 'func TestAdd(t *testing.T) {\n\tif Add(1, 2) != 3 {\n\t\tt.Fatal("wrong")\n\t}\n}\n';
export const GO = {
  "calc.go": "package calc\n\nfunc Add(a, b int) int { return a + b }\n",
  "calc_test.go": `package calc\n\nimport (\n\t"testing"\n)\n\n${GO_ADDS}`,
};

export const RUST_ADDS = "    #[test]\n    fn adds() {\n        assert_eq!(add(1, 2), 3);\n    }\n";
export const RUST = {
  "Cargo.toml": '[package]\nname = "calc"\n\n[lib]\npath = "src/lib.rs"\n',
  "src/lib.rs":
    `pub fn add(a: i32, b: i32) -> i32 {\n    a + b\n}\n\n#[cfg(test)]\nmod tests {\n    use super::*;\n\n${RUST_ADDS}}\n`,
};

export const BREAK = ["a + b", "a - b"];
