import { kindOf } from "../../../platform/os/files.ts";
import { readExactText } from "../../../platform/os/setup-files.ts";
import { print } from "../../../platform/os/terminal.ts";
import type { StatusLine } from "../../../providers/shared/wiring.ts";
import { CommandError, type Invocation, requireOperator } from "../../kit/command.ts";
import { shortPath } from "../../kit/format.ts";
import { applyEdit } from "../../setup/hooks-file.ts";
import { fileFault, type Host } from "../../setup/host.ts";
import { layoutOf } from "../../setup/layout.ts";
import { invocation as firstWord } from "../../setup/quoting.ts";

export function wire(invocation: Invocation, host: Host, line: StatusLine, action: string): void {
  const { machine } = invocation;
  const { launcher } = layoutOf(machine);
  const { title } = host.provider;
  if (action === "install" && !host.found) {
    throw new CommandError(`${title} was not found, and no other host has a status line.`);
  }
  if (action === "install" && !kindOf(launcher)) {
    throw new CommandError("tlc is not installed. Run `tlc install` first.");
  }
  requireOperator(invocation);
  try {
    const before = readExactText(host.file);
    const text = before ?? "";
    const after = action === "install"
      ? line.add(text, `${firstWord(launcher, host.shell)} statusline`)
      : line.remove(text);
    if (after === text) return print(`The status line is ${action === "install" ? "already" : "not"} wired.`);
    const backup = applyEdit(host, { before, after }, machine);
    const kept = line.wiredIn(action === "install" ? after : text)?.kept !== undefined;
    print(
      action === "install"
        ? `${title} now shows tlc's status line${kept ? ", below your own" : ""}.`
        : `Removed tlc's status line from ${title}.${kept ? " Your own is back as it was." : ""}`,
      ...backup ? [`Backup: ${shortPath(backup, machine)}`] : [],
    );
  } catch (error) {
    throw new CommandError(fileFault(host, error, machine, `tlc statusline ${action}`));
  }
}
