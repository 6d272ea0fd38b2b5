/** Fixtures, and the findings in each as `name | file:line | message`. */
const CASES = {
  "bun jest jest-colour": [
    "cart > adds prices | test/cart.test.js:4 | expect(received).toBe(expected) — Expected: 3, Received: -3",
    "cart > storage > loads a cart | src/cart.js:5 | TypeError: no cart 7",
    'lists items | test/cart.test.js:15 | expect(received).toEqual(expected) — expected: "c", actual: "b"',
  ],
  "bun-load": ["- | bad/import.test.js | Cannot find module '../src/missing.js' from 'bad/import.test.js'"],
  "cargo-backtrace cargo-nocapture": [
    "tests::adds_prices | src/lib.rs:13 | assertion `left == right` failed — left: -1, right: 3",
  ],
  "cargo-build": [
    "E0308 | src/lib.rs:3 | mismatched types — expected `i32`, found `&str`",
    "E0425 | src/lib.rs:6 | cannot find function `missing` in this scope — not found in this scope",
  ],
  "cargo-clippy": [
    "unused-variables | src/lib.rs:5 | unused variable: `unused`",
    "clippy::needless_return | src/lib.rs:6 | unneeded `return` statement",
  ],
  "cargo-test": [
    "tests::adds_prices | src/lib.rs:13 | assertion `left == right` failed — left: -1, right: 3",
    "tests::loads | src/lib.rs:20 | called `Result::unwrap()` on an `Err` value: ParseIntError { kind: InvalidDigit }",
    "tests::refuses | src/lib.rs:28 | note: test did not panic as expected at src/lib.rs:28:8",
    'tests::saves | - | Error: "disk full"',
    "src/lib.rs - total (line 1) | src/lib.rs:1 | assertion `left == right` failed — left: 0, right: 4",
  ],
  "deno-check": [
    "TS2322 | types.ts:1 | Type 'string' is not assignable to type 'number'.",
    "TS2322 | types.ts:3 | Type '{ item: { price: string; }; }' is not assignable to type '{ item: { price: number; }; }'. The types of 'item.price' are incompatible between these types. Type 'string' is not assignable to type 'number'.",
    "TS2554 | types.ts:5 | Expected 1 arguments, but got 0.",
  ],
  "deno-fmt": ["deno fmt | lint.ts:2 | not formatted"],
  "deno-lint": [
    "no-unused-vars | lint.ts:1 | `unused` is never used",
    "prefer-const | lint.ts:2 | `a` is never reassigned",
    "no-explicit-any | lint.ts:2 | `any` type is not allowed",
  ],
  "deno-test": [
    "adds prices | test/cart_test.ts:4 | AssertionError: Values are not equal. expected: 3, actual: -3",
    "storage > loads a cart | src/cart.ts:5 | TypeError: no cart 7",
    'lists items | test/cart_test.ts:13 | AssertionError: Values are not equal. expected: "c", actual: "b"',
  ],
  "deno-test-import": ["TS2307 | bad/import_test.ts:1 | Cannot find module 'src/missing.ts'."],
  "deno-test-syntax": [
    "- | bad/syntax_test.ts:2 | SyntaxError: Unexpected token `=`. Expected yield, an identifier, [ or {",
  ],
  "deno-test-throw": ["- | bad/throw_test.ts:2 | (in promise) Error: no settings"],
  "eslint": [
    "- | src/bad name.js:1 | Parsing error: Unexpected token =",
    "no-unused-vars | src/cart.js:1 | 'unused' is assigned a value but never used",
    "no-undef | src/cart.js:3 | 'missing' is not defined",
  ],
  "eslint-warnings": ["eqeqeq | src/warn.js:1 | Expected '===' and instead saw '=='"],
  "gcc-make": ["- | main.c:3 | ‘missing’ undeclared (first use in this function)"],
  "go-build": [
    '- | bad/bad.go:3 | "os" imported and not used',
    '- | bad/bad.go:5 | cannot use "a" (untyped string constant) as int value in return statement',
  ],
  "go-test go-test-verbose": [
    "TestTotal | cart/cart_test.go:7 | Total(1, 2) = -1, want 3",
    'TestItems/one_pear | cart/cart_test.go:15 | items differ: got: "b", want: "c"',
    "TestFirst | cart/cart.go:6 | panic: runtime error: index out of range [0] with length 0",
  ],
  "go-timeout": ["TestSlow | slow/slow_test.go:9 | panic: test timed out after 100ms"],
  "go-vet": ['- | vet/vet.go:5 | fmt.Printf format %d has arg "a" of wrong type string'],
  "javac": ["- | Cart.java:2 | incompatible types: String cannot be converted to int"],
  "jest-load": [
    "- | bad/syntax.test.js:2 | SyntaxError: bad/syntax.test.js: Unexpected token (2:6)",
    "- | bad/import.test.js:1 | Cannot find module '../src/missing.js' from 'bad/import.test.js'",
  ],
  "jest-summary": [
    'works | many/a.test.js:2 | expect(received).toBe(expected) — Expected: "c", Received: "a"',
    'works | many/b.test.js:2 | expect(received).toBe(expected) — Expected: "c", Received: "b"',
  ],
  "mocha": [
    "lists items | test/cart.test.js:15 | AssertionError [ERR_ASSERTION]: Expected values to be strictly deep-equal: expected: 'c', actual: 'b'",
    "cart > adds prices | test/cart.test.js:4 | AssertionError [ERR_ASSERTION]: Expected values to be strictly equal: expected: 3, actual: -3",
    "cart > storage > loads a cart | src/cart.js:5 | TypeError: no cart 7",
  ],
  "mocha-load": ["- | bad/syntax.test.js:2 | SyntaxError: Unexpected token '='"],
  "mypy": [
    'assignment | lint.py:3 | Incompatible types in assignment (expression has type "str", variable has type "int")',
    'name-defined | lint.py:4 | Name "missing" is not defined',
  ],
  "node20-spec": [
    "cart > adds prices | test/cart.test.js:4 | AssertionError [ERR_ASSERTION]: Expected values to be strictly equal: -3 !== 3",
    "cart > storage > loads a cart | src/cart.js:5 | TypeError [Error]: no cart 7",
    "lists items | test/cart.test.js:15 | AssertionError [ERR_ASSERTION]: Expected values to be strictly deep-equal: expected: 'c', actual: 'b'",
  ],
  "node20-tap node24-tap": [
    "cart > adds prices | test/cart.test.js:4 | AssertionError: Expected values to be strictly equal: -3 !== 3",
    "cart > storage > loads a cart | src/cart.js:5 | TypeError: no cart 7",
    "lists items | test/cart.test.js:15 | AssertionError: Expected values to be strictly deep-equal: expected: 'c', actual: 'b'",
  ],
  "node20-tap-load node24-spec-load": [
    "- | bad/import.test.js | Error [ERR_MODULE_NOT_FOUND]: Cannot find module 'src/missing.js' imported from bad/import.test.js",
    "- | bad/syntax.test.js:2 | SyntaxError: Unexpected token '='",
  ],
  "node20-tap-more": [
    "parent > child #1 | more/more.test.js:4 | AssertionError: The expression evaluated to a falsy value: assert.ok(1 > 2)",
    "slow | more/more.test.js:7 | test timed out after 20ms",
    "database | more/more.test.js:9 | no connection",
  ],
  "node24-spec": [
    "cart > adds prices | test/cart.test.js:4 | AssertionError [ERR_ASSERTION]: Expected values to be strictly equal: -3 !== 3",
    "cart > storage > loads a cart | src/cart.js:5 | TypeError: no cart 7",
    "lists items | test/cart.test.js:15 | AssertionError [ERR_ASSERTION]: Expected values to be strictly deep-equal: expected: 'c', actual: 'b'",
  ],
  "node24-spec-more": [
    "parent > child #1 | more/more.test.js:4 | AssertionError [ERR_ASSERTION]: The expression evaluated to a falsy value: assert.ok(1 > 2)",
    "slow | more/more.test.js:7 | test timed out after 20ms",
    "database | more/more.test.js:9 | Error: no connection",
  ],
  "pytest pytest-short": [
    "test_reads | tests/test_cart.py:21 | RuntimeError: no connection",
    "test_adds_prices | tests/test_cart.py:6 | assert -3 == 3 — where -3 = total([1, 2])",
    "TestStorage.test_loads | cart.py:9 | json.decoder.JSONDecodeError: Expecting property name enclosed in double quotes: line 1 column 2 (char 1)",
    "test_items[c - d] | tests/test_cart.py:17 | AssertionError: assert {'name': 'pear', 'tag': 'b'} == {'name': 'pea...tag': 'c - d'} — {'tag': 'b'} != {'tag': 'c - d'}",
  ],
  "pytest-line": [
    "test_reads | tests/test_cart.py | RuntimeError: no connection",
    "test_adds_prices | tests/test_cart.py | assert -3 == 3",
    "TestStorage.test_loads | tests/test_cart.py | json.decoder.JSONDecodeE...",
    "test_items[c - d] | tests/test_cart.py | AssertionError: assert {'name'...",
  ],
  "pytest-load": [
    "- | bad/test_import.py:1 | ModuleNotFoundError: No module named 'missing'",
    "- | bad/test_syntax.py:2 | SyntaxError: invalid syntax",
  ],
  "pytest-more": [
    "test_file | more/test_more.py:2 | AssertionError: assert False — where False = exists() where exists = (PosixPath('/tmp/pytest-of-user/pytest-0/test_file0') / 'a.txt').exists",
    "test_object | more/test_more.py:5 | assert <object object at 0x7efdd6da5520> is None — where <object object at 0x7efdd6da5520> = object()",
  ],
  "pytest-native": [
    "test_reads | tests/test_cart.py:21 | RuntimeError: no connection",
    "test_adds_prices | tests/test_cart.py:6 | AssertionError: assert -3 == 3 — where -3 = total([1, 2])",
    "TestStorage.test_loads | cart.py:9 | json.decoder.JSONDecodeError: Expecting property name enclosed in double quotes: line 1 column 2 (char 1)",
    "test_items[c - d] | tests/test_cart.py:17 | AssertionError: assert {'name': 'pear', 'tag': 'b'} == {'name': 'pea...tag': 'c - d'} — {'tag': 'b'} != {'tag': 'c - d'}",
  ],
  "pytest-no": [
    "test_adds_prices | tests/test_cart.py | assert -3 == 3",
    "TestStorage.test_loads | tests/test_cart.py | json.decoder.JSONDecodeE...",
    "test_items[c - d] | tests/test_cart.py | AssertionError: assert {'name'...",
    "test_reads | tests/test_cart.py | RuntimeError: no connection",
  ],
  "python-crash": [
    "- | cart.py:9 | json.decoder.JSONDecodeError: Expecting property name enclosed in double quotes: line 1 column 2 (char 1)",
  ],
  "ruff ruff-concise": ["F401 | lint.py:1 | `os` imported but unused", "F821 | lint.py:4 | Undefined name `missing`"],
  "tsc5 tsc5-pretty tsc7 tsc7-pretty": [
    "TS2322 | src/cart.ts:1 | Type 'string' is not assignable to type 'number'.",
    "TS2322 | src/cart.ts:3 | Type '{ item: { price: string; }; }' is not assignable to type '{ item: { price: number; }; }'. The types of 'item.price' are incompatible between these types. Type 'string' is not assignable to type 'number'.",
    "TS2554 | src/cart.ts:5 | Expected 1 arguments, but got 0.",
  ],
  "unittest": [
    "unit.CartTest.test_loads | cart.py:9 | json.decoder.JSONDecodeError: Expecting property name enclosed in double quotes: line 1 column 2 (char 1)",
    "unit.CartTest.test_adds_prices | unit.py:6 | AssertionError: -3 != 3",
  ],
  "vitest": [
    "cart > adds prices | test/cart.test.js:4 | AssertionError: expected -3 to be 3 — expected: 3, actual: -3",
    "cart > storage > loads a cart | test/cart.test.js:9 | TypeError: no cart 7",
    `lists items | test/cart.test.js:15 | AssertionError: expected { name: 'pear', …(2) } to deeply equal { name: 'pear', …(2) } — expected: "c", actual: "b"`,
  ],
  "vitest-load": [
    "- | bad/import.test.js:1 | Error: Cannot find module '../src/missing.js' imported from bad/import.test.js",
    "- | bad/syntax.test.js:2 | RolldownError: Parse failure: Parse failed with 1 error: Unexpected token",
  ],
  "vitest-more": [
    "is zero 1 | more/more.test.js:3 | AssertionError: expected 1 to be +0 — expected: 0, actual: 1",
    "is zero 2 | more/more.test.js:3 | AssertionError: expected 1 to be +0 — expected: 0, actual: 1",
    "- | more/more.test.js:6 | Error: nobody waits",
  ],
  "wrap-make": ["- | native/main.c:3 | ‘missing’ undeclared (first use in this function)"],
  "wrap-npm wrap-pnpm": [
    'works | packages/a/a.test.js:2 | expect(received).toBe(expected) — Expected: "c", Received: "a"',
    'works | packages/b/b.test.js:2 | expect(received).toBe(expected) — Expected: "c", Received: "b"',
  ],
};

export const EXPECTED = Object.fromEntries(
  Object.entries(CASES).flatMap(([names, rows]) => names.split(" ").map((name) => [name, rows])),
);
