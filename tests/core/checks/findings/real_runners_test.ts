import { assertEquals } from "@std/assert";
import { HAS_PYTEST } from "../../../support/python.ts";
import { Sandbox } from "../../../support/sandbox.ts";
import { read } from "./support.ts";

Deno.test("reads the installed pytest", { ignore: !HAS_PYTEST }, async () => {
  using box = new Sandbox();
  box.write("test_add.py", "def test_add():\n    assert 1 + 1 == 3\n");
  const { stdout } = await box.run(["python3", "-m", "pytest"]);
  assertEquals(read(stdout, { root: box.project, cwd: box.project }).map(({ name }) => name), ["test_add"]);
});
