// Where Claude Code's own handling of a result bears on masking.
import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { HostSandbox } from "../rig/session.ts";
import { bash, claude, read, write } from "./host.ts";

const DONE = { text: "Done." };
const VALUE = "dN3fH6sJg1AeU5oKi0Xw";
const MASK = "[tlc hid DB_PASSWORD]";

Deno.test("masking in Claude Code", async (test) => {
  using box = await HostSandbox.create(claude, { "show.sh": "cat earlier.out\n" });
  box.write("earlier.out", `got ${VALUE}\n`);
  box.write(".env", `DB_PASSWORD=${VALUE}\n`);

  await test.step("a very large output is masked in its preview, and when its saved file is read", async () => {
    const readSaved = (request) =>
      bash(`head -3 ${/\/[^\s"\\]*tool-results\/[\w.-]+/.exec(JSON.stringify(request))[0]}`);
    const { results, modelSaw } = await box.play([bash("sh show.sh; seq 40000"), readSaved, DONE]);
    assertEquals(results.map(({ text }) => text.includes(`got ${MASK}`)), [true, true]);
    assertFalse(modelSaw.includes(VALUE));
  });

  await test.step("a file that was read masked is not written back, and can be edited around the secret", async () => {
    const file_path = box.write("app.ini", `user=a\npass=${VALUE}\n`);
    const edit = { tool: "Edit", input: { file_path, old_string: "user=a", new_string: "user=b" } };
    const turns = [read(file_path), write(file_path, `user=b\npass=${MASK}\n`), edit, DONE];
    const { modelSaw } = await box.play(turns, { approved: ["Write", "Edit"] });
    assertStringIncludes(modelSaw, "rule=mask-write");
    assertEquals(box.read("app.ini"), `user=b\npass=${VALUE}\n`);
    assertFalse(modelSaw.includes(VALUE));
  });

  await test.step("a failed command's secret gets through, and the user is told to rotate it", async () => {
    const { modelSaw, notices } = await box.play([bash("sh show.sh; exit 1"), DONE]);
    assert(modelSaw.includes(VALUE));
    assertStringIncludes(notices.join("\n"), "DB_PASSWORD (in .env) reached the model");
  });
});
