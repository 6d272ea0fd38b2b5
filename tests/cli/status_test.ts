import { assertEquals, assertFalse, assertMatch, assertObjectMatch } from "@std/assert";
import { VERSION } from "../../core/lib/version.ts";
import { Home, succeeded } from "./setup/support.ts";

Deno.test("before an install, status says what to do and writes nothing", async () => {
  using box = new Home(["claude"]);
  const { stdout } = succeeded(await box.tlc(["status"]));
  assertMatch(stdout, /Claude Code +not protected\n.*tlc install.*\n +not found +Cursor/);
  assertEquals(box.list(box.home), [".claude"]);
  const quiet = { problems: [], warnings: [], caveats: [] };
  const problems = ["nothing guards it. Run `tlc install`."];
  assertObjectMatch(await box.tlcJson(["status"]), {
    version: VERSION,
    project: box.project,
    runtime: { state: "not-installed", path: `${box.tlcHome}/runtime`, form: null, build: null },
    hosts: [
      { name: "claude", title: "Claude Code", file: box.claude, state: "not-wired", ...quiet, problems },
      { name: "cursor", title: "Cursor", file: box.cursor, state: "not-found", ...quiet },
    ],
    config: { files: [], problems: [] },
    rules: { off: [], custom: [] },
    faults: { recent: [], problems: [] },
  });
});

Deno.test("status follows each host's standing", async (test) => {
  using box = new Home();
  await box.install();
  const states = async () =>
    (await box.tlcJson(["status"])).hosts.map(({ state }) => state).filter((state) => state !== "not-found");

  await test.step("it is short when healthy, and names Cursor's gap until that is closed", async () => {
    assertMatch((await box.installed(["status"])).stdout, /Cursor +protected\n.*Auto-review.*floor.onAsk/);
    box.config({ floor: { onAsk: "deny" } });
    const { stdout } = await box.installed(["status"]);
    assertFalse(/problem:/.test(stdout), stdout);
    assertFalse(stdout.includes("Auto-review"));
  });

  await test.step("a project can switch hooks off", async () => {
    box.write(".claude/settings.json", { disableAllHooks: true });
    assertMatch((await box.tlc(["status"])).stdout, /its hooks do not run\n.*app\/.claude\/settings.json/);
    assertEquals(await states(), ["hooks-off", "wired"]);
    box.write(".claude/settings.json", { disableAllHooks: false });
  });

  await test.step("a host that lost one entry is not wired", async () => {
    const settings = box.json(box.cursor);
    delete settings.hooks.beforeShellExecution;
    box.write(box.cursor, settings);
    assertEquals(await states(), ["wired", "not-wired"]);
  });

  await test.step("nor is one whose runtime is gone", async () => {
    Deno.removeSync(`${box.tlcHome}/runtime/tlc-builds`, { recursive: true });
    assertEquals(await states(), ["not-wired", "not-wired"]);
    assertEquals((await box.tlcJson(["status"])).runtime.state, "damaged");
  });
});

Deno.test("status names the config in force, its problems, the rules that are off and recent faults", async () => {
  using box = new Home([]);
  const machineFile = box.write(`${box.tlcHome}/config.json`, { shell: { catastrophicAsk: false } });
  await box.hook("claude", "", { handler: "tool-before" });
  box.config({ floor: { onAks: "deny", rules: { "work-loss": { enabled: false } } } });
  box.trust();
  const projectFile = box.path(".tlc/harness/config.json");
  const { config, rules, faults } = await box.tlcJson(["status"]);
  assertEquals(config.files, [{ scope: "machine", path: machineFile }, { scope: "project", path: projectFile }]);
  assertEquals(rules.off, [
    { rule: "work-loss", key: "floor.rules.work-loss.enabled", file: projectFile },
    { rule: "infra-destruction", key: "shell.catastrophicAsk", file: machineFile },
  ]);
  assertEquals(faults.recent.map(({ host }) => host), ["claude"]);
  assertMatch(
    (await box.tlc(["status"])).stdout,
    /Did you mean "floor.onAsk"[^]*switches off the work-loss rule[^]*payload is empty/,
  );
});
