import { print } from "../../platform/os/terminal.ts";
import { type Command, YES_FLAG } from "../kit/command.ts";
import { setSwitch } from "../kit/policy-files.ts";

export const command: Command = {
  summary: "Skip the gates and rails at the end of each turn, until `tlc resume`.",
  details: "Floor rules, the rails on calls, and undo stay on.",
  flags: YES_FLAG,
  async run(invocation) {
    await setSwitch(invocation, "grind.paused", true);
    print("Paused: turns end unchecked in this project until `tlc resume`. Floor rules stay on.");
  },
};
