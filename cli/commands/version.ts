import { VERSION } from "../../core/lib/version.ts";
import { print, printJson } from "../../platform/os/terminal.ts";
import { type Command, JSON_FLAG } from "../kit/command.ts";

export const command: Command = {
  summary: "Print the version.",
  flags: JSON_FLAG,
  run: ({ flags }) => flags.json ? printJson({ version: VERSION }) : print(`tlc ${VERSION}`),
};
