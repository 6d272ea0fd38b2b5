import { valueAt } from "../../../core/config/keys.ts";
import type { Policy } from "../../../core/policy/policy.ts";
import type { Machine } from "../../../platform/os/system.ts";
import { machineConfigFile, switchesFile } from "../../../platform/policy/config.ts";
import type { Project } from "../../../platform/session/project.ts";
import type { Line } from "../../kit/report.ts";

export interface StatusContext {
  machine: Machine;
  project: Project;
  resolved: Policy;
  /** Also name each rail, and where each setting comes from. */
  all?: boolean;
}

/** One part of `tlc status`. Its `data` is published by `--json`: add fields, but never rename or retype one. */
export type Section = (subject: StatusContext) => Report | Promise<Report>;

export interface Report {
  data: unknown;
  /** None when there is nothing to say. */
  lines: Line[];
}

/** Which layer set a key. `switch` is a command such as `tlc grind`. */
export function originOf(key: string, { machine, project, resolved }: StatusContext): string {
  const file = resolved.origins[key];
  if (file === undefined) return "default";
  if (file === switchesFile(project, machine)) return "switch";
  return file === machineConfigFile(machine) ? "machine config" : "project config";
}

interface Setting {
  value: unknown;
  origin: string;
}

export function settingAt(key: string, subject: StatusContext): Setting {
  return { value: valueAt(subject.resolved.config, key), origin: originOf(key, subject) };
}

/** Where a value comes from. A switch is always named, as it overrides the files that a person would look in. */
export function from(origin: string, { all }: StatusContext): string {
  if (origin === "switch") return " (by a switch on this machine)";
  return !all ? "" : origin === "default" ? " (default)" : ` (from the ${origin})`;
}

/** `meaning` says what it does while it is on. */
export function describeSetting({ value, origin }: Setting, meaning: string, subject: StatusContext): string {
  return (value ? `on: ${meaning}` : "off") + from(origin, subject);
}
