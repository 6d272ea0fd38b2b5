import { assert, assertEquals, assertFalse, assertMatch } from "@std/assert";
import { Home, snapshot, succeeded } from "../setup/support.ts";
import { doctor } from "./support.ts";

const TOOLKIT = { hooks: [{ type: "command", command: "node", args: ["/x/bin/tlc-exec.mjs", "tool-before"] }] };

Deno.test("before an install, doctor fails, says what to run and leaves nothing behind", async () => {
  using box = new Home(["claude"]);
  const { code, stdout } = await box.tlc(["doctor"]);
  assertEquals(code, 1);
  assertMatch(stdout, /runtime +not installed\n.*tlc install[^]*Claude Code +not protected[^]*2 problems.*--fix/);
  assertEquals(box.list(box.home), [".claude"]);
});

Deno.test("doctor follows an install through what can go wrong with it", async (test) => {
  using box = new Home();
  await box.repository();
  box.env.PATH = `${box.home}/.local/bin:${box.env.PATH}`;
  await box.install();
  const wired = box.read(box.claude);
  const fix = async () => {
    const { code, troubled, repairs } = await doctor(box, { flags: ["--fix"] });
    assertEquals([code, troubled], [0, []]);
    assert(repairs.length > 0);
  };
  const edit = (change) => {
    const settings = box.json(box.claude);
    change(settings.hooks);
    box.write(box.claude, settings);
  };

  await test.step("healthy: a few lines, every hook timed, and no trace left", async () => {
    const before = snapshot(box.project);
    for (const cwd of [box.project, box.home]) {
      const { stdout } = succeeded(await box.installed(["doctor"], { cwd }));
      assertMatch(stdout, /Claude Code +protected; \d+ hooks answered: \d+ ms before a call[^]*Nothing is wrong/);
      assertFalse(/warning|problem/.test(stdout) || stdout.split("\n").length > 12, stdout);
    }
    const { checks, repairs } = await doctor(box, { flags: ["--fix"] });
    const handlers = new Set(wired.match(/(?<=hook claude )[\w-]+/g));
    const { timings } = checks.find(({ data }) => data?.host === "claude").data;
    assertEquals(new Set(timings.map(({ handler }) => handler)), handlers);
    assertEquals([repairs, box.list(box.env.TMPDIR), box.exists(`${box.tlcHome}/state`)], [[], [], false]);
    assertEquals(snapshot(box.project), before);
  });

  await test.step("a lost entry, a doubled one and harness-toolkit's are repaired", async () => {
    edit((hooks) => {
      delete hooks.Stop;
      hooks.PreToolUse.push(hooks.PreToolUse[0], TOOLKIT);
    });
    const { code, troubled } = await doctor(box);
    assertEquals([code, troubled], [1, ["failure hosts", "failure double-wiring", "failure harness-toolkit"]]);
    await fix();
  });

  await test.step("a project's own settings are named, and left alone", async () => {
    const hooks = { PreToolUse: [...JSON.parse(wired).hooks.PreToolUse, TOOLKIT] };
    const path = box.write(".claude/settings.json", { disableAllHooks: true, hooks });
    const { code, said, repairs } = await doctor(box, { flags: ["--fix"] });
    assertEquals([code, repairs], [1, []]);
    assertMatch(said("hosts"), /disableAllHooks/);
    assertMatch(said("double-wiring"), /app\/.claude\/settings.json runs tlc too/);
    assertMatch(said("harness-toolkit"), /app\/.claude\/settings.json runs tlc-exec.mjs/);
    Deno.removeSync(path);
  });

  await test.step("a hook that is wired and does not work is caught by its payload", async () => {
    const launcher = box.read(box.launcher);
    const breaking = (line) => box.write(box.launcher, launcher.replace("tlc_build=", `${line}\ntlc_build=`));
    breaking('[ "$3" = stop ] && { trap - EXIT; echo broken >&2; exit 3; }');
    assertMatch((await doctor(box)).said("hosts"), /^Stop: the hook failed \(broken\)/);
    breaking('[ "$3" = tool-before ] && trap - EXIT && exit 0');
    assertMatch((await doctor(box)).said("hosts"), /did not refuse/);
    await fix();
  });

  await test.step("a tlc that is not on PATH is a warning", async () => {
    const { code, said } = await doctor(box, { env: { PATH: "/usr/bin:/bin" } });
    assertEquals(code, 0);
    assertMatch(said("path"), /not on PATH.*export PATH=/);
  });

  await test.step("a host that came later is found, and one that needs more than entries says so", async () => {
    Deno.mkdirSync(`${box.home}/.codex`);
    const env = { PATH: `${box.home}/.local/bin:/usr/bin:/bin` };
    const codex = ({ checks }) => checks.find(({ data }) => data?.host === "codex");
    assertEquals(codex(await doctor(box, { env })).data.state, "not-wired");
    const after = await doctor(box, { env, flags: ["--fix"] });
    assertEquals([after.code, codex(after).data.state], [1, "hooks-off"]);
    assertMatch(after.said("hosts"), /trust/i);
  });
});

Deno.test("without `codex` on PATH, doctor gives the step that grants Codex's trust, and offers no --fix", async () => {
  using box = new Home(["codex"]);
  await box.tryInstall();
  const { code, stdout } = await box.installed(["doctor"]);
  assertEquals(code, 1);
  assertMatch(stdout, /Put `codex` on PATH and run `tlc install`, or open Codex, type \/hooks/);
  assertFalse(stdout.includes("--fix"), stdout);
});
