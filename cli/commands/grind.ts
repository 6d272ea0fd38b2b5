import { gatesOf, switchOf, untrustedGates } from "../../core/config/gates.ts";
import { print } from "../../platform/os/terminal.ts";
import { loadPolicy } from "../../platform/policy/policy.ts";
import { type Command, currentProject, YES_FLAG } from "../kit/command.ts";
import { setSwitch } from "../kit/policy-files.ts";

export const command: Command = {
  summary: "Switch the lint and test gates on or off for this project.",
  usage: "[on | off | config]",
  details: "`on` (the default) and `off` override the config on this machine. `config` removes the override.",
  flags: YES_FLAG,
  actions: ["on", "off", "config"],
  synonyms: { 1: "on", true: "on", 0: "off", false: "off" },
  maxArgs: 1,
  async run(invocation) {
    const { args: [word = "on"], machine } = invocation;
    await setSwitch(invocation, "grind.enabled", word === "config" ? undefined : word === "on");
    const project = currentProject(invocation);
    const resolved = loadPolicy(project, machine);
    const { enabled, paused } = resolved.config.grind;
    print(`The gates are ${enabled ? "on" : "off"}, ${word === "config" ? "as" : "whatever"} the config says.`);
    if (!enabled) return;
    const gates = gatesOf(resolved.config).filter((gate) => switchOf(gate) === "grind");
    if (gates.length === 0) print("There are none yet: run `tlc init`, or `tlc gate test-command <command>`.");
    if ((untrustedGates(gates, resolved)).length > 0) {
      print("They will not run until `tlc trust`.");
    }
    if (paused) print("They are paused until `tlc resume`.");
  },
};
