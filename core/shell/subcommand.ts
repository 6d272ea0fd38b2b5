// Which program a command runs, and which of its subcommands.
import { basename } from "../lib/paths.ts";
import { Options } from "./options.ts";

/** Options with a value that may come before the subcommand of git, gh, docker or a package manager. */
const VALUED = "C c R git-dir work-tree namespace repo prefix cwd dir filter workspace context";

/** The subcommand and all that follows it: `git -C app push origin` gives `push origin`. */
export function subcommandOf([, ...args]: readonly string[]): string[] {
  return new Options(args, { valued: VALUED, stopAtOperand: true }).operands;
}

/** `/usr/bin/python3.12`, `mkfs.ext4` and `git.exe` are python, mkfs and git. */
export function programName(path: string): string {
  const name = basename(path).replace(/\.(exe|cmd)$/i, "");
  return /^(python|pypy|perl|ruby|php)[\d.]*$|^(mkfs)\./.exec(name)?.slice(1).find(Boolean) ?? name;
}
