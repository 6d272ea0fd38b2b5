// Config values as a table: key, value, and where it is set.
import { asWritten } from "../../core/config/aliases.ts";
import { flatten, originAt, valueAt } from "../../core/config/keys.ts";
import { relative } from "../../core/lib/paths.ts";
import { printable } from "../../core/lib/text.ts";
import { compilePolicy, type Policy } from "../../core/policy/policy.ts";
import { excerpt } from "../../core/secrets/excerpt.ts";
import type { Machine } from "../../platform/os/system.ts";
import { machineConfigFile, switchesFile } from "../../platform/policy/config.ts";
import type { Project } from "../../platform/session/project.ts";
import { shortPath } from "./format.ts";

type Setting = [key: string, value: unknown];

export function differences(policy: Policy): Setting[] {
  const defaults = asWritten(compilePolicy([]));
  return flatten(asWritten(policy))
    .filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(valueAt(defaults, key)));
}

/** A file that holds settings, as a person would look for it. Nobody edits the one that commands write. */
export function sourceName(file: string, project: Project, machine: Machine): string {
  if (file === switchesFile(project, machine)) return "a switch on this machine";
  return shortPath(file === machineConfigFile(machine) ? file : relative(project.root, file), machine);
}

export function settingRows(settings: Setting[], { origins }: Policy, project: Project, machine: Machine): string[][] {
  return settings.map(([key, value]) => {
    const origin = originAt(origins, key);
    return [
      printable(key),
      excerpt(JSON.stringify(value), settings.length > 1 ? 48 : 2000),
      origin ? sourceName(origin, project, machine) : "default",
    ];
  });
}
