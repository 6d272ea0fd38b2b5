// Needs both hosts: name tests/hosts/claude as well, or no folder at all.
import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { installedTlc } from "../../support/installed.ts";
import { bash, claude } from "../claude/host.ts";
import { DONE } from "../rig/conformance.ts";
import { HostSandbox } from "../rig/session.ts";
import { codex, shell } from "./host.ts";

/** The scratch home is in the temp folder, which Codex would otherwise let a command write to. */
const AS_A_REAL_HOME = "\n[sandbox_workspace_write]\nexclude_slash_tmp = true\nexclude_tmpdir_env_var = true\n";

Deno.test({
  name: "a task begun in Claude Code is continued and finished inside Codex's sandbox",
  ignore: !JSON.parse(Deno.env.get("TLC_TEST_HOSTS") ?? "{}").claude,
  async fn() {
    using box = await HostSandbox.create({ ...claude, prepare: codex.prepare });
    const settings = `${box.home}/.codex/config.toml`;
    box.write(settings, box.read(settings) + AS_A_REAL_HOME);
    box.env.PATH = `${box.home}/.local/bin:${box.env.PATH}`;
    await box.open(undefined, { "src/a.txt": "a\n" });
    await box.play([
      bash("tlc task new 'Add b and c' --paths src --accept 'test -f src/b.txt' 'test -f src/c.txt'"),
      bash("echo b > src/b.txt && tlc task note --state state-canary --next next-canary"),
      DONE,
    ]);
    assertStringIncludes((await installedTlc(box, ["trust", "--yes"])).stdout, "test -f src/c.txt");

    const { requests, results } = await box.play([
      shell("echo c > c.txt"),
      shell("tlc task note --next 'Write c' && tlc task && tlc task done"),
      DONE,
      shell("echo c > src/c.txt; tlc task done"),
      DONE,
    ], { host: codex });
    assertMatch(JSON.stringify(requests[0]), /Add b and c.*state-canary.*next-canary/);
    assertStringIncludes(results[0].text, "rule=plan-gate");
    assertFalse(box.exists("c.txt"));
    assertMatch(results[1].text, /Noted[^]*Write c[^]*End your turn now/);
    assertFalse(results[1].text.includes("could not"), results[1].text);
    assertStringIncludes(JSON.stringify(requests[3]), "Acceptance 2 (test -f src/c.txt) fails");
    assert(box.exists(".tlc/harness/plans/done/001-add-b-and-c.md"));
    assertEquals(JSON.parse((await installedTlc(box, ["task", "--json"])).stdout).task.status, "done");
  },
});
