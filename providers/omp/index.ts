import { resolve } from "../../core/lib/paths.ts";
import { encode, SUBSCRIPTIONS } from "../shared/plugin/envelope.ts";
import type { HostEnvironment, Provider } from "../shared/provider.ts";

/** A named profile wins over the variable that moves the directory. */
function configDir({ home, env }: HostEnvironment): string {
  const root = `${home}/${env("PI_CONFIG_DIR") || ".omp"}`;
  const profile = (env("OMP_PROFILE") ?? env("PI_PROFILE"))?.trim();
  if (profile && profile !== "default") return resolve(home, `${root}/profiles/${profile}/agent`);
  return resolve(home, env("PI_CODING_AGENT_DIR") || `${root}/agent`);
}

function hooksFile(host: HostEnvironment): string {
  return `${configDir(host)}/extensions/tlc.ts`;
}

export const omp: Provider = {
  name: "omp",
  title: "oh-my-pi",
  capabilities: {
    signals: ["effort", "agent-type", "usage"],
    objectionOn: ["tool-before"],
    noticeOn: ["session-start", "prompt-submit", "tool-before", "tool-after", "tool-failure", "stop"],
    contextOn: ["session-start", "prompt-submit", "tool-after", "tool-failure", "subagent-start"],
    contextLimit: 10_000,
    reliableContext: true,
    restartsAfterCompaction: false,
    alwaysPrompts: true,
    privateNotice: true,
    shellEscape: "!",
    replaces: { on: ["tool-after", "tool-failure"] },
  },
  proven: { version: "18.2.3" },
  subscriptions: SUBSCRIPTIONS,
  configDir,
  hooksFile,
  // A project's extension takes the place of the user's of the same name.
  settingsFiles: (host) => [
    hooksFile(host),
    ...[configDir(host), ".omp"].flatMap((folder) =>
      ["config.yml", "config.yaml", "settings.json"].map((file) => `${folder}/${file}`)
    ),
    ".omp/extensions/tlc.ts",
    ".omp/extensions/tlc.js",
  ],
  hookFolders: (host) => [
    ...[configDir(host), ".omp"].flatMap((folder) =>
      ["extensions", "hooks", "tools"].map((name) => `${folder}/${name}`)
    ),
    ".omp/plugins",
  ],
  skillsDir: (host) => `${configDir(host)}/skills`,
  agents: {
    file: (host) => `${configDir(host)}/agents/tlc-reviewer.md`,
    format: "markdown",
    readOnly: ["tools: read, grep, glob"],
    inProject: [".omp/agents"],
  },
  scratchDirs: (host) => [`${configDir(host)}/sessions/*/*/local`],
  encode,
  decoder: () => import("../omp/decode.ts"),
  wiring: () => import("./wiring.ts"),
};
