import { resolve } from "../../core/lib/paths.ts";
import type { HostEnvironment, Provider } from "../shared/provider.ts";
import { encode } from "./encode.ts";
import { SUBSCRIPTIONS } from "./events.ts";

const SYSTEM_DIRS = ["/etc/codex", "C:/ProgramData/OpenAI/Codex"];
const SYSTEM_FILES = ["config.toml", "managed_config.toml", "requirements.toml"];

function configDir({ home, env }: HostEnvironment): string {
  return resolve(home, env("CODEX_HOME") || ".codex");
}

function hooksFile(host: HostEnvironment): string {
  return `${configDir(host)}/hooks.json`;
}

export const codex: Provider = {
  name: "codex",
  title: "Codex",
  capabilities: {
    signals: ["agent-type", "usage"],
    objectionOn: ["tool-before"],
    noticeOn: ["prompt-submit", "tool-before", "tool-after", "stop"],
    contextOn: ["session-start", "prompt-submit", "tool-before", "tool-after", "subagent-start"],
    contextLimit: 10_000,
    reliableContext: true,
    restartsAfterCompaction: true,
    alwaysPrompts: true,
    privateNotice: true,
    shellEscape: "!",
    replaces: { on: ["tool-after"] },
  },
  proven: { version: "0.177.3" },
  subscriptions: SUBSCRIPTIONS,
  configDir,
  hooksFile,
  settingsFiles: (host) => [
    hooksFile(host),
    `${configDir(host)}/config.toml`,
    ".codex/config.toml",
    ".codex/hooks.json",
    `${configDir(host)}/managed_config.toml`,
    ...SYSTEM_DIRS.flatMap((folder) => SYSTEM_FILES.map((file) => `${folder}/${file}`)),
  ],
  hookFolders: (host) => [`${configDir(host)}/plugins`, ...SYSTEM_DIRS],
  skillsDir: (host) => `${configDir(host)}/skills`,
  agents: {
    file: (host) => `${configDir(host)}/agents/tlc-reviewer.toml`,
    format: "toml",
    readOnly: ['sandbox_mode = "read-only"'],
    inProject: [".codex/agents", ".codex/config.toml"],
  },
  scratchDirs: (host) => [`${configDir(host)}/memories`],
  encode,
  decoder: () => import("../codex/decode.ts"),
  transcript: () => import("../codex/transcript.ts"),
  replay: () => import("./replay.ts"),
  wiring: () => import("./wiring.ts"),
};
