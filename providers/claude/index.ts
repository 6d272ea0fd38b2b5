import type { Provider } from "../shared/provider.ts";
import { encode } from "./encode.ts";
import { SUBSCRIPTIONS } from "./events.ts";
import { configDir, hooksFile } from "./paths.ts";

/** Each holds `managed-settings.json` and the drop-ins in `managed-settings.d`. */
export const MANAGED_DIRS: readonly string[] = [
  "/etc/claude-code",
  "/Library/Application Support/ClaudeCode",
  "C:/Program Files/ClaudeCode",
];

export const claude: Provider = {
  name: "claude",
  title: "Claude Code",
  capabilities: {
    signals: ["effort", "agent-type", "usage"],
    objectionOn: ["tool-before", "session-change"],
    // A headless run drops a notice sent at session start.
    noticeOn: ["session-start", "prompt-submit", "tool-before", "tool-after", "tool-failure", "stop"],
    contextOn: ["session-start", "prompt-submit", "tool-before", "tool-after", "tool-failure", "subagent-start"],
    contextLimit: 10_000,
    reliableContext: true,
    restartsAfterCompaction: true,
    alwaysPrompts: true,
    privateNotice: true,
    shellEscape: "!",
    replaces: { on: ["tool-after"] },
  },
  proven: { version: "2.1.358" },
  subscriptions: SUBSCRIPTIONS,
  configDir,
  hooksFile,
  projectHooksFile: ".claude/settings.json",
  settingsFiles: (host) => [
    hooksFile(host),
    ".claude/settings.json",
    ".claude/settings.local.json",
    // The copy of what an organisation's server manages.
    `${configDir(host)}/remote-settings.json`,
    ...MANAGED_DIRS.map((folder) => `${folder}/managed-settings.json`),
  ],
  hookFolders: (
    host,
  ) => [`${configDir(host)}/plugins`, ...MANAGED_DIRS.map((folder) => `${folder}/managed-settings.d`)],
  rulesFile: { folder: ".claude/rules", extension: "md", header: "" },
  skillsDir: (host) => `${configDir(host)}/skills`,
  agents: {
    file: (host) => `${configDir(host)}/agents/tlc-reviewer.md`,
    format: "markdown",
    readOnly: ["tools: Read, Grep, Glob"],
    inProject: [".claude/agents"],
  },
  scratchDirs: (host) => [`${configDir(host)}/plans`, `${configDir(host)}/projects/*/memory`],
  encode,
  decoder: () => import("../claude/decode.ts"),
  transcript: () => import("../claude/transcript.ts"),
  replay: () => import("./replay.ts"),
  wiring: () => import("./wiring.ts"),
};
