import { portable, resolve } from "../../core/lib/paths.ts";
import type { HostEnvironment, Provider } from "../shared/provider.ts";
import { encode } from "./encode.ts";
import { SUBSCRIPTIONS } from "./events.ts";

const SYSTEM_DIRS = ["/etc/gemini-cli", "/Library/Application Support/GeminiCli", "C:/ProgramData/gemini-cli"];

/** The variable stands in for the home directory, not for `.gemini`. */
function configDir({ home, env }: HostEnvironment): string {
  return resolve(home, `${env("GEMINI_CLI_HOME") || "."}/.gemini`);
}

function hooksFile(host: HostEnvironment): string {
  return `${configDir(host)}/settings.json`;
}

export const gemini: Provider = {
  name: "gemini",
  title: "Gemini CLI",
  capabilities: {
    signals: ["usage"],
    objectionOn: ["tool-before"],
    noticeOn: ["prompt-submit", "tool-before", "tool-after", "stop"],
    contextOn: ["session-start", "prompt-submit", "tool-after"],
    // The host cuts nothing.
    contextLimit: 100_000,
    reliableContext: true,
    restartsAfterCompaction: false,
    alwaysPrompts: true,
    privateNotice: true,
    shellEscape: "!",
    replaces: { on: ["tool-after", "tool-failure"] },
  },
  proven: { version: "0.72.0" },
  subscriptions: SUBSCRIPTIONS,
  configDir,
  hooksFile,
  settingsFiles: (host) => [
    hooksFile(host),
    ".gemini/settings.json",
    `${configDir(host)}/trustedFolders.json`,
    ...SYSTEM_DIRS.flatMap((directory) => [`${directory}/settings.json`, `${directory}/system-defaults.json`]),
    ...["GEMINI_CLI_SYSTEM_SETTINGS_PATH", "GEMINI_CLI_SYSTEM_DEFAULTS_PATH"].flatMap((name) => {
      const path = host.env(name);
      return path ? [portable(path)] : [];
    }),
  ],
  hookFolders: (host) => [`${configDir(host)}/extensions`, ".gemini/extensions"],
  skillsDir: (host) => `${configDir(host)}/skills`,
  agents: {
    file: (host) => `${configDir(host)}/agents/tlc-reviewer.md`,
    format: "markdown",
    readOnly: ["tools: [read_file, grep_search, glob, list_directory]"],
    inProject: [".gemini/agents", ".gemini/settings.json"],
    repliesInResult: true,
    briefAsPrompt: true,
  },
  scratchDirs: (host) => [`${configDir(host)}/tmp/*/*/plans`, `${configDir(host)}/tmp/*/memory`],
  encode,
  decoder: () => import("../gemini/decode.ts"),
  transcript: () => import("../gemini/transcript.ts"),
  wiring: () => import("./wiring.ts"),
};
