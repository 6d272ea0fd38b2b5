import type { Machine } from "../../../platform/os/system.ts";
import { PROVIDERS } from "../../../providers/registry.ts";
import type { StatusLine } from "../../../providers/shared/wiring.ts";
import { type Command, CommandError, JSON_FLAG, YES_FLAG } from "../../kit/command.ts";
import { type Host, hostOf } from "../../setup/host.ts";
import { show } from "./show.ts";

/** The host runs this after every message, so no other host's wiring is loaded. */
async function statusLineHost(machine: Machine): Promise<{ host: Host; line: StatusLine }> {
  for (const provider of PROVIDERS) {
    const host = await hostOf(provider, machine);
    if (host.wiring.statusLine) return { host, line: host.wiring.statusLine };
  }
  throw new CommandError("no host has a status line.");
}

export const command: Command = {
  summary: "Show the last outcome, refusals and cost in the host's status line.",
  usage: "[install | uninstall]",
  details: "`install` keeps a status line that you have, and shows both. With no argument, it reads the host's\n" +
    "session from stdin and prints the line.",
  flags: { ...JSON_FLAG, ...YES_FLAG },
  actions: ["install", "uninstall"],
  maxArgs: 1,
  async run(invocation) {
    const [action] = invocation.args;
    const { host, line } = await statusLineHost(invocation.machine);
    if (action === undefined) return show(invocation, host, line);
    return (await import("./wire.ts")).wire(invocation, host, line, action);
  },
};
