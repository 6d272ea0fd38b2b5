import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { Home, snapshot, succeeded } from "./support.ts";

Deno.test("uninstall prints its plan, --yes applies it, and --purge adds only our state", async () => {
  using box = new Home();
  const others = ["notes.txt", "config.json", "runtime/theirs", "state/theirs", "state/projects/theirs/file"];
  for (const path of others) box.write(`${box.tlcHome}/${path}`, "{}");
  await box.install();
  await box.throughWiredHook("git push --force");

  const before = snapshot(box.home);
  assertMatch(succeeded(await box.tlc(["uninstall", "--purge"])).stdout, /would remove[^]*tlc uninstall --yes --purge/);
  assertEquals(snapshot(box.home), before);

  succeeded(await box.installed(["uninstall", "--yes"]));
  assertEquals([box.claude, box.cursor, box.bin, box.launcher].filter((path) => box.exists(path)), []);
  assertStringIncludes((await box.tlc(["why"])).stdout, "history-rewrite");

  succeeded(await box.tlc(["lessons", "add", "Keep functions short.", "--global", "--yes"]));
  assertMatch(succeeded(await box.tlc(["uninstall", "--yes", "--purge"])).stdout, /Kept: .*state\/lessons\.json/);
  const left = Object.keys(snapshot(box.home)).filter((path) => !path.includes("/backups/"));
  assertEquals(left.sort(), [...others, "state/lessons.json"].map((path) => `${box.tlcHome}/${path}`).sort());
  assertStringIncludes(succeeded(await box.tlc(["uninstall", "--yes"])).stdout, "nothing to remove");
});

Deno.test("what the user changed after installing stays", async () => {
  using box = new Home();
  const original = '{\n  "model": "opus" // mine\n}\n';
  box.write(box.claude, original);
  await box.tryInstall();
  box.write(box.claude, box.read(box.claude).replace("opus", "haiku"));
  const cursor = box.json(box.cursor);
  cursor.hooks.stop.push({ command: "./theirs.sh" });
  box.write(box.cursor, cursor);
  succeeded(await box.installed(["uninstall", "--yes"]));
  assertEquals(box.read(box.claude), original.replace("opus", "haiku"));
  assertEquals(box.json(box.cursor), { version: 1, hooks: { stop: [{ command: "./theirs.sh" }] } });
});

Deno.test("someone else's tlc is set aside, and comes back", async () => {
  using box = new Home([]);
  box.write(box.bin, "#!/bin/sh\necho theirs\n");
  assertMatch((await box.install()).stdout, /is now ~\/.local\/bin\/tlc.backup-/);
  await box.install();
  succeeded(await box.installed(["uninstall", "--yes"]));
  assertEquals(box.list(`${box.home}/.local/bin`), ["tlc"]);
  assertStringIncludes(box.read(box.bin), "theirs");
});

Deno.test("the runtime stays while a file that cannot be edited still names it", async () => {
  using box = new Home();
  await box.install();
  box.write(box.claude, `${box.read(box.claude)}}`);
  const { code, stdout } = await box.installed(["uninstall", "--yes"]);
  assertEquals(code, 1);
  assertStringIncludes(stdout, "~/.claude/settings.json was left alone");
  assert(box.exists(box.launcher) && box.exists(box.bin));
  assertFalse(box.exists(box.cursor));
});

Deno.test("every config directory that was wired is unwired", async () => {
  using box = new Home(["claude", "work"]);
  await box.install();
  succeeded(await box.installed(["install"], { env: { CLAUDE_CONFIG_DIR: `${box.home}/.work` } }));
  assertEquals(box.list(`${box.home}/.work`), ["agents", "settings.json", "skills"]);
  assertEquals(JSON.parse((await box.installed(["status", "--json"])).stdout).hosts[0].file, box.claude);
  succeeded(await box.installed(["uninstall", "--yes"]));
  assertEquals([...box.list(`${box.home}/.work`), ...box.list(`${box.home}/.claude`)], []);
});
