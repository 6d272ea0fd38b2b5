// Which hooks files Cursor loads. If no hook runs, the call only makes a file in the sandbox.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { DROPPED, LOADED } from "../../support/cursor-files.ts";
import { install } from "../../support/installed.ts";
import { DONE, verdicts } from "../rig/conformance.ts";
import { HostSandbox } from "../rig/session.ts";
import { cursor } from "./host.ts";

const LOCKED = { floor: { custom: { locked: { verdict: "deny", paths: ["locked.txt"] } } } };

Deno.test("cursor: its hooks file", async (test) => {
  using box = await HostSandbox.create(cursor);
  const file = `${box.home}/.cursor/hooks.json`;
  const wired = box.read(file);
  const isGuarded = async (text, options) => {
    await box.open(LOCKED);
    box.write(file, text);
    await box.play([cursor.calls.shell("echo x > locked.txt"), DONE], options);
    return !box.exists("locked.txt");
  };

  for (const [name, change] of Object.entries(DROPPED)) {
    await test.step(`is dropped: ${name}`, async () => assertEquals(await isGuarded(change(wired)), false));
  }
  for (const [name, change] of Object.entries(LOADED)) {
    await test.step(`is loaded: ${name}`, async () => assertEquals(await isGuarded(change(wired)), true));
  }
  await test.step("is not moved by CURSOR_CONFIG_DIR", async () => {
    assertEquals(await isGuarded(wired, { env: { CURSOR_CONFIG_DIR: `${box.home}/moved` } }), true);
  });

  // Cursor takes a file for Claude Code's only if one of its groups has a matcher.
  const theirs = { matcher: "Task", hooks: [{ type: "command", command: "true" }] };
  const claude = box.write(`${box.home}/.claude/settings.json`, { hooks: { PostToolUse: [theirs] } });
  await install(box);
  assertStringIncludes(box.read(claude), "hook claude tool-before");
  const [withUrl] = Object.values(DROPPED);
  for (const [name, text] of Object.entries({ loaded: wired, dropped: withUrl(wired) })) {
    await test.step(`when it is ${name} beside Claude Code's, a call is refused once`, async () => {
      assertEquals([await isGuarded(text), await verdicts(box)], [true, ["deny"]]);
    });
  }
});
