// A runtime that cannot start, met through the entries that the installer wrote.
import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { hostOf } from "../../../cli/setup/host.ts";
import { BROKEN_RUNTIME } from "../../../cli/setup/repair.ts";
import { PROVIDERS } from "../../../providers/registry.ts";
import { readReply } from "../../support/sandbox.ts";
import { runSharedInstaller } from "../../support/shared-build.ts";
import { Home, succeeded } from "./support.ts";

const machineOf = (box) => ({ home: box.home, tlcHome: box.tlcHome, binDir: "", env: () => undefined });

function buildOf(box, folder = "tlc-builds") {
  const parent = `${box.tlcHome}/runtime/${folder}`;
  return `${parent}/${box.list(parent).find((name) => name !== "tlc")}`;
}

/** Runs a host's entry for `handler`, read back from its file, with a harmless call as the payload. */
async function send(box, name, handler) {
  const { wiring, file, commands } = await hostOf(PROVIDERS.find((each) => each.name === name), machineOf(box));
  const { command } = wiring.entries(box.read(file), commands).find((entry) => entry.command.endsWith(` ${handler}`));
  const stdin = JSON.stringify({ ...wiring.probe("ls", box.project).payload, session_id: crypto.randomUUID() });
  return box.run(["env", "-i", "/bin/sh", "-c", command], { stdin });
}

/** Damages a file, and puts it back afterwards. */
function damaged(path, damage) {
  Deno.copyFileSync(path, `${path}.whole`);
  damage(path);
  return { [Symbol.dispose]: () => Deno.renameSync(`${path}.whole`, path) };
}

const DAMAGE = {
  "gone": (path) => Deno.removeSync(path),
  "empty": (path) => Deno.truncateSync(path, 0),
  "cut in half": (path) => Deno.truncateSync(path, Deno.statSync(path).size >> 1),
};

async function assertRepairedBy(box, argv) {
  succeeded(await box.run(argv));
  assertEquals((await box.throughWiredHook("git push --force")).rule, "history-rewrite");
  assertEquals((await box.throughWiredHook("ls")).stdout, "");
}

Deno.test("a runtime that cannot start", async (test) => {
  using box = await new Home([]).repository();
  const names = PROVIDERS.map(({ name }) => name);
  // Codex and dsh are wired, though they are not there to be asked for the rest.
  await runSharedInstaller(box, { flags: ["--hosts", names.join(",")] });
  const build = buildOf(box);
  const repair = [box.bin, "install", "--hosts", "claude"];

  await test.step("hosts that can are told to block when the before-call entry fails, and on no other", () => {
    const marked = (file, key) =>
      Object.entries(box.json(file).hooks).filter(([, [item]]) => (item.hooks?.[0] ?? item)[key]).map(([event]) =>
        event
      );
    assertEquals(marked(box.claude, "onFailure"), ["PreToolUse", "PreSkillShellCommand"]);
    assertEquals(marked(`${box.home}/.codex/hooks.json`, "onFailure"), ["PreToolUse"]);
    assertEquals(marked(box.cursor, "failClosed"), [
      "preToolUse",
      "beforeShellExecution",
      "beforeMCPExecution",
      "beforeReadFile",
    ]);
  });

  for (const file of ["deno", "tool-before.js", "claude-decode.js", "shell-reader.js", "policy-take-policy.js"]) {
    for (const [how, damage] of Object.entries(DAMAGE)) {
      await test.step(`${file} ${how}: the call is refused in one line`, async () => {
        box.config({ mode: "focus" });
        using _ = damaged(`${build}/${file}`, damage);
        assertEquals(await send(box, "claude", "tool-before"), { code: 2, stdout: "", stderr: `${BROKEN_RUNTIME}\n` });
      });
    }
  }

  await test.step("a script cut between two statements does not pass for a whole one", async () => {
    const path = `${build}/tool-before.js`;
    using _ = damaged(path, () => Deno.truncateSync(path, box.read(path).lastIndexOf("import.meta.main")));
    assertEquals((await send(box, "claude", "tool-before")).code, 2);
  });

  for (const handler of ["prompt-submit", "stop"]) {
    for (const [how, damage] of Object.entries(DAMAGE)) {
      await test.step(`${handler}.js ${how}: the user is told, and nothing is blocked`, async () => {
        using _ = damaged(`${build}/${handler}.js`, damage);
        const { code, stdout } = await send(box, "claude", handler);
        assertEquals([code, JSON.parse(stdout)], [0, { systemMessage: BROKEN_RUNTIME }]);
      });
    }
  }

  async function assertOnlyCallsBlocked(line) {
    for (const { name, subscriptions } of PROVIDERS) {
      for (const handler of new Set(subscriptions.map(({ handler }) => handler))) {
        const { code, stdout, stderr } = await send(box, name, handler);
        assert(handler === "tool-before" ? code === 2 : code <= 1, `${name} ${handler} exited with ${code}`);
        assertEquals(readReply(stdout).followUp, undefined);
        assertStringIncludes(stderr, line);
      }
    }
  }

  for (const [how, damage] of Object.entries(DAMAGE)) {
    await test.step(`the launcher ${how}: on every host, calls are refused and nothing else is`, async () => {
      using _ = damaged(box.launcher, damage);
      await assertOnlyCallsBlocked("tlc: its launcher is missing or damaged");
    });
  }

  await test.step("a deleted working directory changes no verdict", async () => {
    const { command } = box.json(box.claude).hooks.PreToolUse[0].hooks[0];
    const verdicts = [];
    for (const call of ["git push --force", "ls"]) {
      const cwd = Deno.makeTempDirSync({ dir: box.project });
      const stdin = JSON.stringify(box.payload("claude", "PreToolUse-bash", { cwd, tool_input: { command: call } }));
      const { stdout } = succeeded(await box.run(["sh", "-c", `rmdir '${cwd}'; ${command}`], { cwd, stdin }));
      verdicts.push(readReply(stdout).rule);
    }
    assertEquals(verdicts, ["history-rewrite", undefined]);
  });

  await test.step("the build folder gone: on every host, calls are refused and nothing else is", async () => {
    Deno.removeSync(`${box.tlcHome}/runtime/tlc-builds`, { recursive: true });
    await assertOnlyCallsBlocked(BROKEN_RUNTIME);
  });

  await test.step("status says so, and install repairs it", async () => {
    assertMatch((await box.installed(["status"])).stdout, /is damaged[^]*Run `tlc install`/);
    await assertRepairedBy(box, repair);
  });

  await test.step("install repairs a build whose own command is cut short", async () => {
    for (const name of box.list(build).filter((name) => /^(cli|install-.*|tool-before)\.js$/.test(name))) {
      DAMAGE["cut in half"](`${build}/${name}`);
    }
    await assertRepairedBy(box, repair);
  });

  await test.step("install repairs a script that has kept its size", async () => {
    box.write(`${build}/tool-before.js`, new Uint8Array(Deno.statSync(`${build}/tool-before.js`).size));
    assertEquals((await send(box, "claude", "tool-before")).code, 2);
    await assertRepairedBy(box, repair);
  });

  await test.step("the command that the line gives repairs a missing launcher", async () => {
    Deno.removeSync(box.launcher);
    const [, advice] = /run (".*" install),/.exec((await send(box, "claude", "tool-before")).stderr);
    await assertRepairedBy(box, ["sh", "-c", `${advice} --hosts claude`]);
  });

  await test.step("with the spare damaged too, the command says what is left to do", async () => {
    using _first = damaged(`${build}/cli.js`, DAMAGE.empty);
    using _second = damaged(`${buildOf(box, "tlc-spare")}/cli.js`, DAMAGE.empty);
    const { code, stderr } = await box.installed(["install"]);
    assertEquals(code, 1);
    assertStringIncludes(stderr, "Install tlc again from its source");
  });

  await test.step("entries of the earlier form are noticed, and replaced in place", async () => {
    const current = box.json(box.claude);
    const hooks = [{ type: "command", command: `${box.launcher} hook claude tool-before`, timeout: 30 }];
    box.write(box.claude, { hooks: { ...current.hooks, PreToolUse: [{ hooks }] } });
    for (const command of ["status", "doctor"]) {
      assertMatch((await box.installed([command])).stdout, /settings.json are incomplete or out of date/);
    }
    await assertRepairedBy(box, repair);
    assertEquals(box.json(box.claude), current);
  });

  await test.step("uninstall works with the build folder gone", async () => {
    Deno.removeSync(`${box.tlcHome}/runtime/tlc-builds`, { recursive: true });
    succeeded(await box.installed(["uninstall", "--yes"]));
    assertFalse(box.read(box.claude).includes("tlc") || box.exists(box.cursor));
    assertEquals([`${box.tlcHome}/runtime`, box.bin].filter((path) => box.exists(path)), []);
  });
});

Deno.test("the spare uninstalls tlc when the launcher is missing", async () => {
  using box = new Home();
  await box.install();
  Deno.removeSync(box.launcher);
  const [, spare] = /run "(.*)" install, or the same with uninstall/.exec((await send(box, "claude", "stop")).stderr);
  succeeded(await box.run([spare, "uninstall", "--yes"]));
  assertEquals([box.claude, box.cursor, box.bin, `${box.tlcHome}/runtime`].filter((path) => box.exists(path)), []);
});
