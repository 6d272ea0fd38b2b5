import type { Config } from "../../core/config/schema.ts";
import { print } from "../../platform/os/terminal.ts";
import { loadPolicy } from "../../platform/policy/policy.ts";
import { type Command, currentProject, YES_FLAG } from "../kit/command.ts";
import { setSwitch } from "../kit/policy-files.ts";

export const command: Command = {
  summary: "Set how often the agent turns to you: paired, solo or focus.",
  usage: "[paired | solo | focus | config]",
  details: "`paired` asks before a command uses the network, overwrites a file or changes permissions.\n" +
    "It overrides the config on this machine; `config` removes the override. No posture changes the checks.",
  flags: YES_FLAG,
  actions: ["paired", "solo", "focus", "config"] satisfies (Config["mode"] | "config")[],
  maxArgs: 1,
  async run(invocation) {
    const [word] = invocation.args;
    if (word !== undefined) await setSwitch(invocation, "mode", word === "config" ? undefined : word);
    print(`The posture is ${loadPolicy(currentProject(invocation), invocation.machine).config.mode}.`);
  },
};
