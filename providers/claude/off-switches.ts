import { asTexts, type JsonObject, parseObject } from "../../core/lib/json.ts";
import type { OffSwitch, OffSwitchPort } from "../shared/off-switch.ts";
import { claude, MANAGED_DIRS } from "./index.ts";

function managedFiles(port: OffSwitchPort): string[] {
  return [
    `${claude.configDir(port)}/remote-settings.json`,
    ...MANAGED_DIRS.flatMap((folder) => [
      `${folder}/managed-settings.json`,
      ...port.list(`${folder}/managed-settings.d`).filter((name) => /^[^.].*\.json$/.test(name)).sort()
        .map((name) => `${folder}/managed-settings.d/${name}`),
    ]),
  ];
}

function settingsIn(text: string): JsonObject {
  return parseObject(text) ?? {};
}

export const OFF_SWITCHES: readonly OffSwitch[] = [
  {
    setting: "disableAllHooks",
    files: (port) => [...claude.settingsFiles(port), ...managedFiles(port)],
    isOn: (text) => settingsIn(text).disableAllHooks === true,
  },
  {
    setting: "allowManagedHooksOnly",
    files: managedFiles,
    isOn: (text) => settingsIn(text).allowManagedHooksOnly === true,
  },
  {
    setting: "strictPluginOnlyCustomization",
    files: managedFiles,
    isOn(text) {
      const locked = settingsIn(text).strictPluginOnlyCustomization;
      return locked === true || asTexts(locked).includes("hooks");
    },
  },
  // What `--bare` and `--safe-mode` set.
  { variable: "CLAUDE_CODE_SIMPLE" },
  { variable: "CLAUDE_CODE_SAFE_MODE" },
];
