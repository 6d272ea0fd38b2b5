import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { providerNamed } from "../../providers/registry.ts";
import { findOffSwitch } from "../../providers/shared/off-switch.ts";
import { Sandbox } from "../support/sandbox.ts";
import { installSharedBuild } from "../support/shared-build.ts";

const MANAGED = "/etc/claude-code/managed-settings";
const COPILOT_MANAGED = "/etc/github-copilot/managed-settings.json";

/** The files are made up, so that no test writes to /etc. */
async function foundIn(host, files, env = {}) {
  const { wiring } = await providerNamed(host).wiring();
  const list = (folder) =>
    Object.keys(files).filter((path) => path.startsWith(`${folder}/`)).map((path) => path.split("/").at(-1));
  const port = { home: "/home/me", env: (name) => env[name], read: (path) => files[path], list };
  return findOffSwitch(wiring.offSwitches, port, "/app");
}

for (
  const [host, file, text, name] of [
    ["claude", "/app/.claude/settings.local.json", '{"disableAllHooks":true}', "disableAllHooks"],
    ["claude", `${MANAGED}.d/10-off.json`, '{"disableAllHooks":true}', "disableAllHooks"],
    ["claude", `${MANAGED}.json`, '{"allowManagedHooksOnly":true}', "allowManagedHooksOnly"],
    ["claude", "/home/me/.claude/remote-settings.json", '{"allowManagedHooksOnly":true}', "allowManagedHooksOnly"],
    ["claude", `${MANAGED}.json`, '{"strictPluginOnlyCustomization":true}', "strictPluginOnlyCustomization"],
    ["claude", `${MANAGED}.json`, '{"strictPluginOnlyCustomization":["hooks"]}', "strictPluginOnlyCustomization"],
    ["claude", `${MANAGED}.json`, '{"strictPluginOnlyCustomization":["mcp"]}'],
    ["claude", "/home/me/.claude/settings.json", '{"allowManagedHooksOnly":true}'],
    ["claude", `${MANAGED}.d/10-off.json.bak`, '{"disableAllHooks":true}'],
    ["codex", "/home/me/.codex/config.toml", "[features]\ncodex_hooks = false", "codex_hooks = false"],
    ["codex", "/etc/codex/managed_config.toml", "features.hooks = false", "hooks = false"],
    ["codex", "/etc/codex/requirements.toml", "allow_managed_hooks_only = true", "allow_managed_hooks_only"],
    ["codex", "/home/me/.codex/config.toml", "allow_managed_hooks_only = true"],
    ["gemini", "/etc/gemini-cli/settings.json", '{"hooksConfig":{"enabled":false}}', "hooksConfig"],
    ["copilot", COPILOT_MANAGED, '{"allowManagedHooksOnly":true}', "allowManagedHooksOnly"],
    ["copilot", COPILOT_MANAGED, '{"strictPluginOnlyCustomization":["hooks"]}', "strictPluginOnlyCustomization"],
    ["copilot", COPILOT_MANAGED, '{"strictPluginOnlyCustomization":["skills"]}'],
    ["copilot", "/home/me/.copilot/settings.json", '{"allowManagedHooksOnly":true}'],
    ["copilot", "/home/me/.copilot/settings.json", '{"disableAllHooks":true}', "disableAllHooks"],
  ]
) {
  Deno.test(`${host}: ${JSON.stringify(text)} in ${file} ${name ? "switches hooks off" : "leaves them on"}`, async () => {
    const found = await foundIn(host, { [file]: text });
    assertEquals(found && [found.name, found.file], name && [name, file]);
  });
}

Deno.test("a variable that switches hooks off is found", async () => {
  for (const [host, name] of [["claude", "CLAUDE_CODE_SAFE_MODE"], ["opencode", "OPENCODE_PURE"]]) {
    assertEquals([await foundIn(host, {}, { [name]: "1" }), await foundIn(host, {}, { [name]: "0" })], [
      { name },
      undefined,
    ]);
  }
});

Deno.test("install and status name a managed switch, and install says what omp leaves unguarded", async () => {
  using box = new Sandbox();
  box.write(`${box.home}/.claude/remote-settings.json`, { allowManagedHooksOnly: true });
  box.write(`${box.home}/.omp/agent/config.yml`, "");
  const { code, stdout } = await installSharedBuild(box);
  const said = stdout.replace(/\s+/g, " ");
  assertEquals(code, 1);
  assertMatch(said, /not protected.*"allowManagedHooksOnly" in ~\/.claude\/remote-settings.json/);
  assertStringIncludes(said, "in plan mode load no extensions");
  const [{ state, problems }] = (await box.tlcJson(["status"])).hosts;
  assertEquals(state, "hooks-off");
  assertMatch(problems[0], /only an administrator's hooks run.*Ask your administrator/);
});
