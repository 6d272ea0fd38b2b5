import { parseObject } from "../../core/lib/json.ts";
import { managedHooksOnly, type OffSwitch, type OffSwitchPort } from "../shared/off-switch.ts";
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

export const OFF_SWITCHES: readonly OffSwitch[] = [
  {
    setting: "disableAllHooks",
    files: (port) => [...claude.settingsFiles(port), ...managedFiles(port)],
    isOn: (text) => parseObject(text)?.disableAllHooks === true,
  },
  ...managedHooksOnly(managedFiles),
  // What `--bare` and `--safe-mode` set.
  { variable: "CLAUDE_CODE_SIMPLE" },
  { variable: "CLAUDE_CODE_SAFE_MODE" },
];
