import type { CommandTable } from "./cli/kit/dispatch.ts";
import { runEntry } from "./platform/os/relaunch.ts";

export const COMMANDS: CommandTable = {
  status: { aliases: ["st", "s"], load: () => import("./cli/commands/status/index.ts") },
  doctor: { aliases: ["doc"], load: () => import("./cli/commands/doctor/index.ts") },
  check: { load: () => import("./cli/commands/check.ts") },
  why: { load: () => import("./cli/commands/why.ts") },
  allow: { load: () => import("./cli/commands/allow.ts") },
  undo: { load: () => import("./cli/commands/undo.ts") },
  task: { aliases: ["tasks"], load: () => import("./cli/commands/task/index.ts") },
  init: { load: () => import("./cli/commands/init/index.ts") },
  config: { load: () => import("./cli/commands/config.ts") },
  trust: { load: () => import("./cli/commands/trust.ts") },
  gate: { load: () => import("./cli/commands/gate/index.ts") },
  grind: { aliases: ["g"], load: () => import("./cli/commands/grind.ts") },
  pause: { aliases: ["p"], load: () => import("./cli/commands/pause.ts") },
  resume: { aliases: ["r"], load: () => import("./cli/commands/resume.ts") },
  mode: { aliases: ["m"], load: () => import("./cli/commands/mode.ts") },
  policy: { load: () => import("./cli/commands/policy/index.ts") },
  rules: { load: () => import("./cli/commands/rules.ts") },
  contract: { load: () => import("./cli/commands/contract/index.ts") },
  constraints: { load: () => import("./cli/commands/constraints.ts") },
  lessons: { aliases: ["lesson"], load: () => import("./cli/commands/lessons/index.ts") },
  handoff: { load: () => import("./cli/commands/handoff.ts") },
  obs: { aliases: ["o"], load: () => import("./cli/commands/obs/index.ts") },
  replay: { load: () => import("./cli/commands/replay/index.ts") },
  attest: { load: () => import("./cli/commands/attest.ts") },
  prices: { load: () => import("./cli/commands/prices.ts") },
  statusline: { load: () => import("./cli/commands/statusline/index.ts") },
  consult: { load: () => import("./cli/commands/consult.ts") },
  codegen: { load: () => import("./cli/commands/codegen.ts") },
  triage: { load: () => import("./cli/commands/triage.ts") },
  graph: { load: () => import("./cli/commands/graph.ts") },
  install: { load: () => import("./cli/commands/install.ts") },
  update: { aliases: ["upgrade"], load: () => import("./cli/commands/update/index.ts") },
  uninstall: { load: () => import("./cli/commands/uninstall.ts") },
  completions: { load: () => import("./cli/commands/completions.ts") },
  hook: { load: () => import("./cli/commands/hook.ts") },
  version: { aliases: ["--version", "-V"], load: () => import("./cli/commands/version.ts") },
  help: { aliases: ["--help", "-h"], load: () => import("./cli/commands/help/index.ts") },
};

export async function main(args: readonly string[]): Promise<number> {
  return (await import("./cli/kit/dispatch.ts")).dispatch(COMMANDS, args);
}

if (import.meta.main) await runEntry(import.meta.url, main);
