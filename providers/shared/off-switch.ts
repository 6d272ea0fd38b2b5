// What stops a host from running our hooks, although they are wired.
import { attempt } from "../../core/lib/attempt.ts";
import { asTexts, parseObject } from "../../core/lib/json.ts";
import { isAbsolute, join } from "../../core/lib/paths.ts";
import type { HostEnvironment } from "./provider.ts";

export interface OffSetting {
  /** As the user would search for it. */
  setting: string;
  /** The files that may hold it: absolute, or from a project's root. No other file switches hooks back on. */
  files(host: OffSwitchPort): string[];
  isOn(text: string): boolean;
  /** It lets only an administrator's hooks run, and is not the user's to remove. */
  managed?: true;
}

export type OffSwitch = OffSetting | { variable: string };

export interface OffSwitchPort extends HostEnvironment {
  read(path: string): string | undefined;
  list(folder: string): string[];
}

/** Two managed settings that several hosts spell alike. */
export function managedHooksOnly(files: OffSetting["files"]): OffSetting[] {
  const tests: Record<string, (value: unknown) => boolean> = {
    allowManagedHooksOnly: (value) => value === true,
    strictPluginOnlyCustomization: (value) => value === true || asTexts(value).includes("hooks"),
  };
  return Object.entries(tests).map(([setting, test]) => (
    { setting, files, managed: true, isOn: (text) => test(parseObject(text)?.[setting]) }
  ));
}

/** The first that is on, with the file that holds a setting. Without a project's `root`, its files do not count. */
export function findOffSwitch(
  switches: readonly OffSwitch[],
  port: OffSwitchPort,
  root?: string,
): { name: string; file?: string; managed?: true } | undefined {
  for (const each of switches) {
    if ("variable" in each) {
      if (/^(1|true|yes|on)$/i.test(port.env(each.variable) ?? "")) return { name: each.variable };
      continue;
    }
    const file = each.files(port).flatMap((path) =>
      isAbsolute(path) ? path : root === undefined ? [] : join(root, path)
    )
      // The host cannot read a damaged file either.
      .find((path) => attempt(() => each.isOn(port.read(path) ?? "")));
    if (file) return { name: each.setting, file, managed: each.managed };
  }
}
