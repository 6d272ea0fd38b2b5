// The `tlc` that the user types: a link to the launcher, or on Windows a one-line batch file.
import { dirname, portable, resolve } from "../../core/lib/paths.ts";
import { quoteWord } from "../../core/lib/text.ts";
import { kindOf, makeDirectory, readHead, realPath, rename, writeAtomic } from "../../platform/os/files.ts";
import { exists, isExecutable, linkTarget, makeLink } from "../../platform/os/setup-files.ts";
import { IS_WINDOWS, type Machine } from "../../platform/os/system.ts";
import { shortPath } from "../kit/format.ts";
import { timestamp } from "./backup.ts";
import { batchFile, batchPath, pathInBatch } from "./batch.ts";
import { layoutOf } from "./layout.ts";
import type { Receipt } from "./receipt.ts";

/** The launcher that the command at `path` starts, if it is one of ours. */
export function launcherBehind(path: string): string | undefined {
  const named = IS_WINDOWS ? /^@"(.+)" %\*\s*$/m.exec(readHead(path) ?? "")?.[1] : undefined;
  const target = IS_WINDOWS ? named && pathInBatch(named, path) : linkTarget(path);
  return target !== undefined && /[\\/]runtime[\\/]tlc(\.cmd)?$/.test(target) ? portable(target) : undefined;
}

export function commandState(machine: Machine): "current" | "wanted" | "taken" {
  const { command, launcher } = layoutOf(machine);
  const target = launcherBehind(command);
  if (target === launcher || realPath(dirname(command)) === realPath(dirname(launcher))) return "current";
  return target === undefined && exists(command) ? "taken" : "wanted";
}

/** Someone else's `tlc` is renamed where it is, which keeps a relative link working. Returns its new path. */
export function placeCommand(machine: Machine, receipt: Receipt): string | undefined {
  const { command, launcher } = layoutOf(machine);
  const state = commandState(machine);
  receipt.commands[command] ??= {};
  if (state === "current") return undefined;
  if (kindOf(command) === "directory") throw new Error("a folder has that name");
  makeDirectory(machine.binDir, 0o755);
  const displaced = state === "taken" ? `${command}.backup-${timestamp()}` : undefined;
  if (displaced) {
    rename(command, displaced);
    receipt.commands[command] = { displaced };
  }
  if (IS_WINDOWS) writeAtomic(command, batchFile([`@"${batchPath(launcher, command)}" %*`]));
  else makeLink(launcher, command);
  return displaced;
}

/** Why typing `tlc` would not start ours, with the fix. */
export function pathWarning(machine: Machine): string | undefined {
  const directories = (machine.env("PATH") ?? "").split(IS_WINDOWS ? ";" : ":").filter(Boolean)
    .map((directory) => realPath(resolve("/", directory)));
  const position = directories.indexOf(realPath(machine.binDir));
  const ours = shortPath(machine.binDir, machine);
  if (position < 0) {
    const fix = IS_WINDOWS
      ? "Add it."
      : `Add to your shell's profile: export PATH=${quoteWord(machine.binDir)}:"$PATH"`;
    return `${ours} is not on PATH. Hooks do not need it, but typing \`tlc\` does. ${fix}`;
  }
  const rival = directories.slice(0, position).map((directory) => `${directory}/tlc`)
    .find((path) => kindOf(path) === "file" && isExecutable(path) && launcherBehind(path) === undefined);
  return rival && `typing \`tlc\` starts ${shortPath(rival, machine)}. Put ${ours} before it on PATH.`;
}
