// How to ask each agent CLI one question, with its tools and its hooks off. The switches are the CLI's own, so tlc has
// no variable that turns its gates off, which an agent could set for itself.
import type { AgentCli } from "../core/assist/models/members.ts";
import { asObject, asText, parseObject } from "../core/lib/json.ts";

const CODEX_FEATURES =
  `hooks shell_tool unified_exec code_mode_host view_image apps plugins multi_agent multi_agent_v2 goals sleep_tool
   image_generation browser_use computer_use tool_suggest`.split(/\s+/);

function codexSettings(settings: string[]): string[] {
  return settings.flatMap((setting) => ["-c", setting]);
}

const CODEX_OFF = codexSettings([
  ...CODEX_FEATURES.map((feature) => `features.${feature}=false`),
  ...["agents.enabled=false", "web_search=disabled"],
]);

export const AGENT_CLIS: readonly AgentCli[] = [{
  name: "claude",
  family: /claude|opus|sonnet|haiku/i,
  marks: ["CLAUDECODE"],
  args: [
    ...["-p", "--tools", "", "--strict-mcp-config", "--disable-slash-commands", "--no-session-persistence"],
    ...["--settings", '{"disableAllHooks":true}'],
  ],
  // Even with no tools, an `@path` in the prompt would have it read that file.
  variables: { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1" },
}, {
  name: "codex",
  family: /gpt|codex/i,
  marks: ["CODEX_THREAD_ID", "CODEX_SANDBOX"],
  // Its patch tool has no switch, so the sandbox is what stops it.
  args: ["exec", "--skip-git-repo-check", "--ephemeral", "--sandbox", "read-only", "--color", "never", ...CODEX_OFF],
  servers: {
    list: ["mcp", "list", "--json", ...CODEX_OFF],
    off(listing): string[] {
      const servers = parseObject(`{"all":${listing}}`)?.all;
      const names = Array.isArray(servers) ? servers.flatMap((server) => asText(asObject(server).name) ?? []) : [];
      return codexSettings(names.map((name) => `mcp_servers.${name}.enabled=false`));
    },
  },
}, {
  name: "gemini",
  family: /gemini/i,
  marks: ["GEMINI_CLI"],
  args: ["--extensions", "none", "--allowed-mcp-server-names", "none", "--policy", ".gemini/deny.toml"],
  // It reads the settings of a trusted directory only.
  variables: { GEMINI_CLI_TRUST_WORKSPACE: "true" },
  files: {
    ".gemini/deny.toml": '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n',
    ".gemini/settings.json": '{ "hooksConfig": { "enabled": false }, "tools": { "core": [] } }',
  },
}, {
  name: "opencode",
  marks: ["OPENCODE"],
  args: ["run", "--pure", "--title", "tlc consult"],
  variables: { OPENCODE_PERMISSION: '{"*":"deny"}' },
}];
