import { assert, assertEquals, assertFalse, assertMatch, assertNotEquals, assertStringIncludes } from "@std/assert";
import { guardedLauncher } from "../../../cli/setup/repair.ts";
import { HANDLERS } from "../../../core/session/event.ts";
import { PROVIDERS } from "../../../providers/registry.ts";
import { REPO } from "../../support/sandbox.ts";
import { runSharedInstaller } from "../../support/shared-build.ts";
import { Home, snapshot, succeeded } from "./support.ts";

Deno.test("one command wires every host, proves it, and a second changes nothing", async (test) => {
  using box = new Home();
  box.write(box.claude, { model: "opus" });
  const { stdout } = succeeded(await box.fromSource());
  assertMatch(stdout, /a bundle with its own copy of Deno/);
  assertMatch(stdout, /Claude Code +wired in ~\/.claude\/settings.json: protected/);
  assertMatch(stdout, /Cursor +wired in ~\/.cursor\/hooks.json: protected/);
  assertStringIncludes(stdout, "is not on PATH");

  await test.step("each subscription has its entry", () => {
    for (const { name, subscriptions } of PROVIDERS.filter(({ name }) => name in box)) {
      assertEquals(Object.keys(box.json(box[name]).hooks), subscriptions.map(({ event }) => event));
    }
    const start = guardedLauncher(box.launcher, "stop");
    assertEquals(box.json(box.claude).hooks.Stop, [
      {
        hooks: [{
          type: "command",
          command: `${start} hook claude stop`,
          timeout: 600,
          statusMessage: "tlc is checking this turn",
        }],
      },
    ]);
    const { version, hooks } = box.json(box.cursor);
    assertEquals(version, 1);
    assertEquals(hooks.stop, [{ command: `${start} hook cursor stop`, timeout: 600, loop_limit: null }]);
  });

  await test.step("the self-check leaves nothing behind", () => {
    assertEquals(box.list(box.tlcHome), ["backups", "runtime"]);
    assertEquals([...box.list(box.project), ...box.list(box.env.TMPDIR)], []);
    assertEquals(box.list(`${box.tlcHome}/runtime/tlc-builds`).length, 1);
  });

  await test.step("a second run changes no file", async () => {
    const before = snapshot(box.home);
    const again = succeeded(await box.fromSource([], { env: { PATH: `${box.home}/.local/bin/:${box.env.PATH}` } }));
    assertEquals(snapshot(box.home), before);
    assertStringIncludes(again.stdout, "already wired");
    assertFalse(again.stdout.includes("PATH"));
  });

  await test.step("every handler starts, and no hook bundle holds Node or the settings editor", async () => {
    const builds = `${box.tlcHome}/runtime/tlc-builds`;
    for (const handler of HANDLERS) {
      const code = box.read(`${builds}/${box.list(builds)[0]}/${handler}.js`);
      assertFalse(/(from|import\(?) ?"node:|globalThis\.process|InvalidCommentToken/.test(code), handler);
      JSON.parse(succeeded(await box.installed(["hook", "cursor", handler], { stdin: "{}" })).stdout);
    }
    assert(box.exists(`${box.tlcHome}/runtime/deno-cache/v8_code_cache_v2`));
    assertStringIncludes((await box.installed(["hook", "cursor", "nonsense"])).stderr, "no handler");
  });

  await test.step("a deleted code cache fills again, and upkeep folds in the log that every start would read", async () => {
    const cache = `${box.tlcHome}/runtime/deno-cache/hooks`;
    const logBytes = () =>
      box.exists(`${cache}/v8_code_cache_v2-wal`) ? Deno.statSync(`${cache}/v8_code_cache_v2-wal`).size : 0;
    Deno.removeSync(cache, { recursive: true });
    assertEquals((await box.throughWiredHook("git push --force")).rule, "history-rewrite");
    assert(logBytes() > 500_000);
    const stdin = JSON.stringify(box.payload("claude", "SessionStart-startup"));
    succeeded(await box.installed(["hook", "claude", "session-start"], { stdin }));
    assert(logBytes() < 100_000);
  });
});

Deno.test("hooks need no checkout, cache, environment or friendly project, and an upgrade keeps the entries", async () => {
  using box = new Home(["claude"]);
  const checkout = await box.checkout();
  await box.install();
  const [settings, launcher] = [box.read(box.claude), box.read(box.launcher)];

  const manifest = box.json(`${checkout.path}/deno.json`);
  for (const version of ["9.0.0", "9.1.0"]) {
    box.write(`${checkout.path}/deno.json`, { ...manifest, version });
    succeeded(await checkout.install());
  }
  assertEquals(box.read(box.claude), settings);
  assertNotEquals(box.read(box.launcher), launcher);
  assertEquals(box.list(`${box.tlcHome}/runtime/tlc-builds`).map((name) => name.slice(0, 5)), ["9.0.0", "9.1.0"]);

  // A version that does not build leaves the last one running.
  box.write(`${checkout.path}/hooks/stop.ts`, "export const = ;");
  assertStringIncludes((await checkout.install()).stderr, "nothing was changed");

  Deno.removeSync(checkout.path, { recursive: true });
  box.write("deno.json", "{ not json");
  box.write("package.json", "{ nor this");
  box.write(`${box.home}/package.json`, { type: "commonjs" });
  box.write("preload.js", "console.log('loaded')");
  assertEquals((await box.throughWiredHook("git push --force")).rule, "history-rewrite");
  assertEquals((await box.throughWiredHook("ls")).stdout, "");
  const env = { DENO_DIR: `${box.root}/empty`, NODE_OPTIONS: "--import ./preload.js", DENO_V8_FLAGS: "--nonsense" };
  assertEquals((await box.installed(["version"], { env })).stdout, "tlc 9.1.0\n");

  // The installed copy wires a host that came later.
  Deno.mkdirSync(`${box.home}/.cursor`);
  assertMatch(
    succeeded(await box.installed(["install"], { env })).stdout,
    /\(unchanged\)[^]*Cursor +wired.*: protected/,
  );
  assertFalse(box.exists(env.DENO_DIR));
});

Deno.test("the variables are honoured, with any characters in them, and need not be set again", async () => {
  using box = new Home([]);
  const odd = `${box.root}/it's a "$HOME" \`x\` é`;
  const env = { TLC_HOME: `${odd}/tlc`, TLC_BIN_DIR: `${odd}/bin`, CLAUDE_CONFIG_DIR: `${odd}/claude` };
  Deno.mkdirSync(env.CLAUDE_CONFIG_DIR, { recursive: true });
  succeeded(await box.fromSource([], { env }));
  const settings = `${env.CLAUDE_CONFIG_DIR}/settings.json`;
  assertEquals((await box.throughWiredHook("git push --force", settings)).rule, "history-rewrite");
  assertEquals(box.list(box.home), []);

  const bare = (...args) => box.run(["env", "-i", "/bin/sh", "-c", 'exec "$@"', "sh", `${odd}/bin/tlc`, ...args]);
  assertStringIncludes((await bare("why")).stdout, "history-rewrite");
  assertMatch((await bare("status")).stdout, /Claude Code +protected/);
  succeeded(await bare("uninstall", "--yes"));
  assertFalse(box.exists(settings));
});

Deno.test("a program that a hook starts can get the host's own environment", async () => {
  using box = new Home([]);
  await box.install();
  const builds = `${box.tlcHome}/runtime/tlc-builds`;
  const module = `${REPO}/platform/os/host-environment.ts`;
  const cli = `${builds}/${box.list(builds)[0]}/cli.js`;
  const script = `import { hostEnvironment } from "${module}"; console.log(JSON.stringify(hostEnvironment()));`;
  // The launcher checks the build's size.
  box.write(cli, script.padEnd(box.read(cli).length));
  const given = { DENO_DIR: "/theirs", NODE_OPTIONS: "--a 'b c'", DENO_COMPAT: "", PATH: "/nowhere" };
  const assignments = Object.entries(given).map((pair) => pair.join("="));
  const seen = JSON.parse(succeeded(await box.run(["env", "-i", ...assignments, box.bin])).stdout);
  for (const addedByTheShell of ["PWD", "SHLVL", "_", "__CF_USER_TEXT_ENCODING"]) delete seen[addedByTheShell];
  assertEquals(seen, given);
});

Deno.test("a dry run changes nothing", async () => {
  using box = new Home();
  box.write(box.claude, "{}");
  const { stdout } = succeeded(await box.fromSource(["--dry-run"]));
  assertMatch(stdout, /would back up and wire ~\/.claude\/settings.json[^]*would create ~\/.cursor\/hooks.json/);
  assertEquals(box.list(box.home), [".claude", ".cursor"]);
  assertEquals(box.read(box.claude), "{}");
});

Deno.test("with no host, and no base binary to compile with, it installs the bundle and says so", async () => {
  using box = new Home([]);
  const env = { DENORT_BIN: `${box.root}/absent` };
  const { stdout, stderr } = succeeded(await box.script("install.ts", [], { env }));
  assertMatch(stdout, /a bundle with[^]*Not compiled[^]*takes \d+ ms[^]*No host was found/);
  assertEquals(stderr, "");
  assertEquals(box.list(box.home), [".local", ".tlc"]);
});

Deno.test("a hook that refuses nothing fails the install", async () => {
  using box = new Home(["claude"]);
  const checkout = await box.checkout();
  box.write(`${checkout.path}/hooks/tool-before.ts`, "export const main = () => {};");
  const { code, stderr } = await checkout.install();
  assertEquals(code, 1);
  assertStringIncludes(stderr, "it does not refuse `git push --force`");
  assertFalse(box.exists(box.claude));
});

Deno.test("a build whose stop checks nothing is not adopted", async () => {
  using box = new Home(["claude"]);
  const checkout = await box.checkout();
  box.write(`${checkout.path}/hooks/stop.ts`, "export const main = () => {};");
  const { code, stderr } = await checkout.install();
  assertEquals(code, 1);
  assertStringIncludes(stderr, "its gate did not pass");
  assertFalse(box.exists(box.claude));
});

Deno.test("two installs at once end as one", async () => {
  using box = new Home();
  box.write(box.claude, "{}");
  (await Promise.all([runSharedInstaller(box), runSharedInstaller(box)])).forEach(succeeded);
  assertEquals(box.json(box.claude).hooks.PreToolUse.length, 1);
  assertEquals(box.list(`${box.tlcHome}/backups`).length, 1);
});

Deno.test("a machine home that cannot be made is named, and no host is touched", async () => {
  using box = new Home();
  box.write(`${box.home}/.tlc`, "a file");
  const { code, stderr } = await box.fromSource();
  assertEquals(code, 1);
  assertStringIncludes(stderr, "set TLC_HOME");
  assertFalse(box.exists(box.claude));
});
