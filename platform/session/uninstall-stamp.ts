// Tells a running session's hooks that it is `tlc uninstall` that takes their entries out.
import { modifiedAt, stamp } from "../os/files.ts";
import { type Machine, now } from "../os/system.ts";

/** A host notices a change to its settings within seconds. */
const VALID_MS = 60_000;

export function uninstallStamp({ tlcHome }: Machine): string {
  return `${tlcHome}/runtime/tlc-uninstalling`;
}

export function noteUninstall(machine: Machine): void {
  stamp(uninstallStamp(machine), now().getTime());
}

export function isUninstalling(machine: Machine): boolean {
  return Math.abs(now().getTime() - (modifiedAt(uninstallStamp(machine)) ?? 0)) < VALID_MS;
}
