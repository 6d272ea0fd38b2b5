import { basename } from "../../core/lib/paths.ts";
import { makeDirectory } from "../../platform/os/files.ts";
import { copyFile } from "../../platform/os/setup-files.ts";
import { type Machine, now } from "../../platform/os/system.ts";
import { layoutOf } from "./layout.ts";

/** Sorts by time, and is a valid file name everywhere. */
export function timestamp(): string {
  return now().toISOString().replace(/[-:.]/g, "");
}

/** Returns the copy's path. It is private, because settings may hold keys. */
export function backUp(path: string, label: string, machine: Machine): string {
  const { backups } = layoutOf(machine);
  const copy = `${backups}/${label}-${timestamp()}-${basename(path)}`;
  makeDirectory(backups);
  copyFile(path, copy, 0o600);
  return copy;
}
