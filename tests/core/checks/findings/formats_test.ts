import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { ranNoTests } from "../../../../core/checks/findings/index.ts";
import { EXPECTED } from "./expected.ts";
import { FAILED_RUNS, FIXTURES, output, read, row } from "./support.ts";

for (const name of FAILED_RUNS) {
  Deno.test(`reads ${name}`, () => {
    assertEquals(read(output(name)).map(row), EXPECTED[name]);
    assertEquals(read(output(name).replaceAll("\n", "\r\n")), read(output(name)), "with CRLF");
  });
}

Deno.test("the detail holds the diff and the assertion's source, and no stack", () => {
  for (const name of ["vitest", "jest", "bun"]) {
    const { detail } = read(output(name)).find(({ name }) => name === "lists items");
    assertStringIncludes(detail, '-     "c",\n+     "b",');
    assertStringIncludes(detail, 'expect({ name: "pear"');
    assert(!detail.includes("cart.test.js"), detail);
  }
  assertEquals(read(output("pytest"))[1].detail, "assert total([1, 2]) == 3");
});

Deno.test("zero tests is reported for exactly the runs that ran none", () => {
  const none = FIXTURES.filter((name) => name.startsWith("none-"));
  assertEquals(FIXTURES.filter((name) => ranNoTests(output(name))), none);
});

Deno.test("one suite that ran a test outweighs any that ran none", () => {
  for (const none of FIXTURES.filter((name) => name.startsWith("none-"))) {
    for (const some of FIXTURES.filter((name) => name.startsWith("pass-"))) {
      assert(!ranNoTests(output(none) + output(some)), `${none} then ${some}`);
    }
  }
});

Deno.test("silence and other talk are not zero tests", () => {
  for (const text of ["", "\n", "Checked 0 files", "0 errors", "built 3 modules in 0.4s", "0 files in 0.1s"]) {
    assert(!ranNoTests(text), text);
  }
});
