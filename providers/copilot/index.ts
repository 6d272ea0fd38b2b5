import { resolve } from "../../core/lib/paths.ts";
import type { HostEnvironment, Provider } from "../shared/provider.ts";
import { encode } from "./encode.ts";
import { isFromCopilot, SUBSCRIPTIONS } from "./events.ts";

function configDir({ home, env }: HostEnvironment): string {
  return resolve(home, env("COPILOT_HOME") || ".copilot");
}

function hooksFile(host: HostEnvironment): string {
  return `${configDir(host)}/hooks/tlc.json`;
}

export const copilot: Provider = {
  name: "copilot",
  title: "Copilot CLI",
  capabilities: {
    signals: ["agent-type", "usage"],
    objectionOn: ["tool-before"],
    noticeOn: ["prompt-submit", "tool-before", "tool-after", "tool-failure", "stop"],
    contextOn: ["session-start", "prompt-submit", "tool-before", "tool-after", "tool-failure", "subagent-start"],
    contextLimit: 10_000,
    reliableContext: true,
    restartsAfterCompaction: false,
    alwaysPrompts: true,
    startsLate: true,
    privateNotice: true,
    replaces: { on: ["tool-after"] },
  },
  proven: { version: "1.0.102" },
  subscriptions: SUBSCRIPTIONS,
  configDir,
  hooksFile,
  settingsFiles: (host) => [
    hooksFile(host),
    `${configDir(host)}/settings.json`,
    `${configDir(host)}/config.json`,
    ".github/copilot/settings.json",
    ".github/copilot/settings.local.json",
    ".claude/settings.json",
    ".claude/settings.local.json",
  ],
  hookFolders: (host) => [
    ...["hooks", "extensions", "installed-plugins"].map((name) => `${configDir(host)}/${name}`),
    ".github/hooks",
    ".github/extensions",
    "/etc/github-copilot",
  ],
  rulesFile: { folder: ".github/instructions", extension: "instructions.md", header: '---\napplyTo: "**"\n---\n' },
  skillsDir: (host) => `${configDir(host)}/skills`,
  agents: {
    file: (host) => `${configDir(host)}/agents/tlc-reviewer.agent.md`,
    format: "markdown",
    readOnly: ["tools: [read, search]"],
    inProject: [".github/agents", ".claude/agents"],
  },
  scratchDirs: (host) => ["plan.md", "files"].map((name) => `${configDir(host)}/session-state/*/${name}`),
  borrows: isFromCopilot,
  encode,
  decoder: () => import("../copilot/decode.ts"),
  transcript: () => import("../copilot/transcript.ts"),
  wiring: () => import("./wiring.ts"),
};
