import { resolve } from "../../core/lib/paths.ts";
import { encode, SUBSCRIPTIONS } from "../shared/plugin/envelope.ts";
import type { HostEnvironment, Provider } from "../shared/provider.ts";

function configDir({ home, env }: HostEnvironment): string {
  return resolve(home, env("OPENCODE_CONFIG_DIR") || `${env("XDG_CONFIG_HOME") || ".config"}/opencode`);
}

function hooksFile(host: HostEnvironment): string {
  return `${configDir(host)}/plugins/tlc.js`;
}

export const opencode: Provider = {
  name: "opencode",
  title: "opencode",
  capabilities: {
    signals: ["agent-type", "usage"],
    objectionOn: ["tool-before"],
    noticeOn: ["session-start", "prompt-submit", "tool-before", "tool-after", "tool-failure", "stop"],
    contextOn: ["session-start", "prompt-submit", "tool-after", "tool-failure", "subagent-start"],
    contextLimit: 10_000,
    reliableContext: true,
    restartsAfterCompaction: false,
    alwaysPrompts: true,
    privateNotice: true,
    shellEscape: "!",
    replaces: { on: ["tool-after"] },
  },
  proven: { version: "1.19.5" },
  subscriptions: SUBSCRIPTIONS,
  configDir,
  hooksFile,
  // Its config names other plugins, and one of those can rewrite a call after ours has checked it.
  settingsFiles: (host) => [
    hooksFile(host),
    ...[configDir(host), ".opencode"].flatMap((folder) => [`${folder}/opencode.json`, `${folder}/opencode.jsonc`]),
    ".opencode/plugins/tlc.js",
    "opencode.json",
    "opencode.jsonc",
  ],
  hookFolders: (host) => [
    // A custom tool is code in the host's process, as a plugin is.
    ...[configDir(host), ".opencode"].flatMap((folder) =>
      ["plugin", "plugins", "tool", "tools"].map((name) => `${folder}/${name}`)
    ),
    "/etc/opencode",
    "/Library/Application Support/opencode",
    "C:/ProgramData/opencode",
  ],
  skillsDir: (host) => `${configDir(host)}/skills`,
  agents: {
    file: (host) => `${configDir(host)}/agents/tlc-reviewer.md`,
    format: "markdown",
    readOnly: ["mode: subagent", 'permission: { "*": deny, read: allow, grep: allow, glob: allow }'],
    inProject: [
      ".opencode/agent",
      ".opencode/agents",
      ".opencode/opencode.json",
      ".opencode/opencode.jsonc",
      "opencode.json",
      "opencode.jsonc",
    ],
  },
  scratchDirs: ({ home, env }) => [resolve(home, `${env("XDG_DATA_HOME") || ".local/share"}/opencode/plans`)],
  encode,
  decoder: () => import("../opencode/decode.ts"),
  wiring: () => import("./wiring.ts"),
};
