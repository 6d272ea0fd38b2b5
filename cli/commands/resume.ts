import { print } from "../../platform/os/terminal.ts";
import { type Command, YES_FLAG } from "../kit/command.ts";
import { setSwitch } from "../kit/policy-files.ts";

export const command: Command = {
  summary: "End a pause.",
  flags: YES_FLAG,
  async run(invocation) {
    await setSwitch(invocation, "grind.paused", false);
    print("Resumed: the gates and rails that are on run again at the end of a turn.");
  },
};
