import { expandHome, resolve } from "../../core/lib/paths.ts";
import type { HostEnvironment, Provider } from "../shared/provider.ts";
import { encode } from "./encode.ts";
import { SUBSCRIPTIONS } from "./events.ts";

function configDir({ home, env }: HostEnvironment): string {
  return resolve(home, expandHome(env("DSH_HOME") || ".dsh", home));
}

function hooksFile(host: HostEnvironment): string {
  return `${configDir(host)}/tlc-hooks.json`;
}

export const dsh: Provider = {
  name: "dsh",
  title: "dsh",
  capabilities: {
    signals: [],
    objectionOn: ["tool-before"],
    noticeOn: [],
    // dsh does not wait for the start of a session or a subagent, so what is said there may come too late.
    contextOn: ["prompt-submit", "tool-after"],
    contextLimit: 10_000,
    reliableContext: true,
    restartsAfterCompaction: false,
    alwaysPrompts: true,
    privateNotice: false,
    replaces: { on: ["tool-after", "tool-failure"] },
  },
  proven: { version: "0.1.0-rc.8" },
  subscriptions: SUBSCRIPTIONS,
  configDir,
  hooksFile,
  settingsFiles: (host) => [
    hooksFile(host),
    `${configDir(host)}/cordis.patch.yml`,
    ...["web", "headless", "tui"].map((profile) => `${configDir(host)}/profiles/${profile}/cordis.patch.yml`),
  ],
  hookFolders: (host) => [`${configDir(host)}/profiles`],
  skillsDir: (host) => `${configDir(host)}/skills`,
  scratchDirs: () => [],
  encode,
  decoder: () => import("../dsh/decode.ts"),
  wiring: () => import("./wiring.ts"),
};
