import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { parse } from "@std/jsonc";
import { Home, succeeded } from "./support.ts";

const THEIRS = { matcher: "Bash", hooks: [{ type: "command", command: "audit hook claude tool-before" }] };
const PLAIN = { model: "opus", hooks: { PreToolUse: [THEIRS] }, env: { NAME: "café" } };

const LAYOUTS = {
  "an empty file": "",
  "an empty object": "{ }",
  "only a comment": "// later",
  "empty containers": '{\n  "hooks": {\n    "Stop": []\n  }\n}\n',
  "null hooks": '{"hooks": null}',
  "one line": JSON.stringify(PLAIN),
  "tabs, CRLF and a BOM": `\uFEFF${JSON.stringify(PLAIN, null, "\t").replaceAll("\n", "\r\n")}`,
  "a repeated key": '{\n  "hooks": {},\n  "hooks": { "Stop": [] }\n}',
  "comments and trailing commas": `// mine
{
    "hooks": { /* a */
        "PreToolUse": [
            ${JSON.stringify(THEIRS)}, // b
        ],
        "Stop": [
            // c
        ]
    } // d
}
`,
};

function isSubsequence(part, whole) {
  let at = 0;
  return part.split("").every((char) => (at = whole.indexOf(char, at) + 1) > 0);
}

Deno.test("install only adds to a settings file, and uninstall gives its bytes back", async (test) => {
  using box = new Home(["claude"]);
  for (const [name, text] of Object.entries(LAYOUTS)) {
    await test.step(name, async () => {
      box.write(box.claude, text);
      const { stdout, code } = await box.tryInstall();
      assertEquals(code, text.includes("//") ? 1 : 0);
      const wired = box.read(box.claude);
      assert(isSubsequence(text.replace("null", ""), wired), wired);
      assertEquals(text.includes("\r\n") && /[^\r]\n/.test(wired), false);
      const { PreToolUse } = parse(wired.replace("\uFEFF", "")).hooks;
      assert(PreToolUse.at(-1).hooks[0].command.endsWith(`${box.launcher} hook claude tool-before`));
      assertEquals(/problem: .*comments/.test(stdout), text.includes("//"));
      assertEquals(stdout.includes(": protected"), !text.includes("//"));
      succeeded(await box.installed(["uninstall", "--yes"]));
      assertEquals(Deno.readFileSync(box.claude), new TextEncoder().encode(text));
    });
  }
});

Deno.test("a linked file stays linked and keeps its mode, and its backup is private", async () => {
  using box = new Home();
  const real = box.write(`${box.home}/dotfiles/claude.json`, PLAIN);
  Deno.chmodSync(real, 0o664);
  Deno.symlinkSync("../dotfiles/claude.json", box.claude);
  Deno.linkSync(box.write(`${box.home}/dotfiles/cursor.json`, { version: 1 }), box.cursor);
  await box.install();
  assert(Deno.lstatSync(box.claude).isSymlink);
  assertEquals(Deno.statSync(real).mode & 0o777, 0o664);
  assertStringIncludes(box.read(real), "hook claude stop");
  assertStringIncludes(box.read(`${box.home}/dotfiles/cursor.json`), "hook cursor stop");
  const backup = `${box.tlcHome}/backups/${box.list(`${box.tlcHome}/backups`)[0]}`;
  assertEquals([box.json(backup), Deno.statSync(backup).mode & 0o777], [PLAIN, 0o600]);
});

Deno.test("a file that cannot be understood is named and left alone, and the other host is wired", async (test) => {
  using box = new Home();
  await box.install();
  const faults = {
    "not valid JSON at line 3": '{\n  "model": "opus"\n  "hooks": {}\n}',
    "must hold one JSON object": "[]",
    '"hooks" is not an object': '{"hooks": []}',
    '"hooks.Stop" is not a list': '{"hooks": {"Stop": {}}}',
    "not saved as UTF-8": new Uint8Array([0xff, 0xfe, 0x7b, 0, 0x7d, 0]),
  };
  for (const [message, content] of Object.entries(faults)) {
    await test.step(message, async () => {
      Deno.removeSync(box.cursor);
      const bytes = Deno.readFileSync(box.write(box.claude, content));
      const { code, stdout } = await box.installed(["install"]);
      assertEquals(code, 1);
      assertMatch(stdout, new RegExp(`~/.claude/settings.json was left alone: .*${message}`));
      assertMatch(stdout, /Cursor +wired.*: protected/);
      assertEquals(Deno.readFileSync(box.claude), bytes);
    });
  }
});

Deno.test("stale and repeated entries of ours are replaced, and no one else's moves", async () => {
  using box = new Home(["claude"]);
  const stale = (handler) => ({ type: "command", command: `'/old home/runtime/tlc' hook claude ${handler}` });
  const theirs = THEIRS.hooks[0];
  box.write(box.claude, {
    hooks: {
      PreToolUse: [{ matcher: "Bash", hooks: [stale("tool-before")] }, THEIRS, { hooks: [stale("tool-before")] }],
      Stop: [{ hooks: [stale("stop"), theirs] }],
      Notification: [{ hooks: [stale("stop")] }],
    },
  });
  await box.install();
  const { hooks } = box.json(box.claude);
  assertEquals([hooks.PreToolUse.length, hooks.PreToolUse[0].matcher, hooks.PreToolUse[1]], [2, undefined, THEIRS]);
  assertEquals(hooks.Stop[0], { hooks: [theirs] });
  assertFalse(box.read(box.claude).includes("old home"));
});

Deno.test("a host whose hooks are switched off is not protected", async () => {
  using box = new Home(["claude"]);
  box.write(box.claude, { disableAllHooks: true });
  const { code, stdout } = await box.tryInstall();
  assertEquals(code, 1);
  assertMatch(stdout, /not protected[^]*"disableAllHooks" in ~\/.claude\/settings.json/);
  assertEquals(box.json(box.claude).disableAllHooks, true);
});
