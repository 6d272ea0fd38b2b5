import { resolve } from "../../core/lib/paths.ts";
import type { HostEnvironment, Provider } from "../shared/provider.ts";
import { encode } from "./encode.ts";
import { SUBSCRIPTIONS } from "./events.ts";
import { runsEntry } from "./hooks-file.ts";

const MANAGED_DIRS = ["/etc/cursor", "/Library/Application Support/Cursor", "C:/ProgramData/Cursor"];

/** It shows that Cursor is here. The variable moves only the CLI's own settings: hooks and skills stay in `~/.cursor`. */
function configDir({ home, env }: HostEnvironment): string {
  return resolve(home, env("CURSOR_CONFIG_DIR") || ".cursor");
}

function hooksFile({ home }: HostEnvironment): string {
  return `${home}/.cursor/hooks.json`;
}

export const cursor: Provider = {
  name: "cursor",
  title: "Cursor",
  capabilities: {
    signals: ["usage"],
    objectionOn: ["tool-before", "subagent-start"],
    noticeOn: ["prompt-submit", "tool-before", "compact-before"],
    contextOn: ["session-start", "prompt-submit", "tool-after", "tool-failure"],
    contextLimit: 10_000,
    reliableContext: false,
    restartsAfterCompaction: false,
    alwaysPrompts: false,
    privateNotice: false,
    editsAsWrites: true,
    replaces: { on: ["tool-after"], only: ["mcp"] },
  },
  proven: {
    program: "SDK",
    version: "1.5.3",
    // The SDK has no screen, and leaves these to Cursor's server.
    except: [
      "keeps your permission prompt",
      "context with a prompt",
      "context after compaction",
      "notices for you",
      "the reviewer",
      "token usage",
    ],
  },
  subscriptions: SUBSCRIPTIONS,
  configDir,
  hooksFile,
  projectHooksFile: ".cursor/hooks.json",
  runsEntry,
  settingsFiles: (
    host,
  ) => [hooksFile(host), ".cursor/hooks.json", ...MANAGED_DIRS.map((folder) => `${folder}/hooks.json`)],
  hookFolders: ({ home }) => [`${home}/.cursor/plugins`],
  rulesFile: { folder: ".cursor/rules", extension: "mdc", header: "---\nalwaysApply: true\n---\n" },
  skillsDir: ({ home }) => `${home}/.cursor/skills`,
  agents: {
    file: ({ home }) => `${home}/.cursor/agents/tlc-reviewer.md`,
    format: "markdown",
    readOnly: ["readonly: true"],
    inProject: [".cursor/agents", ".claude/agents", ".codex/agents"],
    // Its CLI reports no subagent's stop.
    repliesInResult: true,
  },
  scratchDirs: (host) => [`${host.home}/.cursor/plans`, `${configDir(host)}/plans`],
  borrows: (payload) => "cursor_version" in payload,
  encode,
  decoder: () => import("../cursor/decode.ts"),
  wiring: () => import("./wiring.ts"),
};
