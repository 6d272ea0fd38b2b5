import { assertEquals, assertFalse, assertMatch, assertRejects, assertStringIncludes } from "@std/assert";
import { Stage } from "../../_tools/demo/stage.ts";
import { REPO, Sandbox } from "../support/sandbox.ts";

Deno.test("the demo shows each kind of verdict, without colour in a pipe, and leaves nothing behind", async () => {
  using box = new Sandbox();
  const { code, stdout, stderr } = await box.run([Deno.execPath(), "task", "--quiet", "demo"], { cwd: REPO });
  assertEquals(code, 0, stderr);
  assertMatch(stdout, /ok +no objection/);
  assertMatch(stdout, /deny +tlc rule=outside-project-destruction/);
  assertMatch(stdout, /ask +tlc rule=work-loss/);
  const [, quoted] = /```text\n(.*?)```/s.exec(Deno.readTextFileSync(`${REPO}/README.md`));
  const untimed = (text) => text.replaceAll(/\([\d.]+ s\)/g, "(time)");
  for (const part of quoted.split("…\n")) {
    assertStringIncludes(untimed(stdout), untimed(part), "the README quotes the demo");
  }
  assertFalse(stdout.includes("\x1b"));
  assertEquals([...Deno.readDirSync(box.home), ...Deno.readDirSync(box.env.TMPDIR)], []);
});

Deno.test("a scene fails when the verdict is not the one it expects", async () => {
  using box = new Sandbox();
  const stage = new Stage(box, { print() {} });
  await assertRejects(() => stage.shell("ls", "deny work-loss"), Error, "the hook answered no objection");
});
