import type { Config } from "../../core/config/schema.ts";
import { print } from "../../platform/os/terminal.ts";
import { loadPolicy } from "../../platform/policy/policy.ts";
import { type Command, currentProject, YES_FLAG } from "../kit/command.ts";
import { setSwitch } from "../kit/policy-files.ts";

export const MODES: Record<Config["mode"], string> = {
  paired: "you are asked before a risky command",
  solo: "the agent works on its own",
  focus: "you are away, so the agent decides all that can be undone",
};

export const command: Command = {
  summary: "Set how often the agent turns to you: paired, solo or focus.",
  usage: "[paired | solo | focus | config]",
  details: "`paired` asks before a command uses the network, overwrites a file or changes permissions.\n" +
    "The mode set here overrides the config on this machine; `config` removes the override. Gates run alike in every mode.",
  flags: YES_FLAG,
  actions: ["paired", "solo", "focus", "config"] satisfies (Config["mode"] | "config")[],
  maxArgs: 1,
  async run(invocation) {
    const [word] = invocation.args;
    if (word !== undefined) await setSwitch(invocation, "mode", word === "config" ? undefined : word);
    const { mode } = loadPolicy(currentProject(invocation), invocation.machine).config;
    print(`The mode is ${mode}: ${MODES[mode]}.`);
  },
};
