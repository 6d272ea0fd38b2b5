import { parse } from "jsonc-parser";
import { asObject } from "../../core/lib/json.ts";
import { managedHooksOnly, type OffSwitch } from "../shared/off-switch.ts";
import { copilot } from "./index.ts";

const MANAGED_DIRS = [
  "/etc/github-copilot",
  "/Library/Application Support/GitHubCopilot",
  "C:/Program Files/GitHubCopilot",
];

export const OFF_SWITCHES: readonly OffSwitch[] = [
  {
    setting: "disableAllHooks",
    files: (host) => copilot.settingsFiles(host),
    isOn: (text) => asObject(parse(text)).disableAllHooks === true,
  },
  ...managedHooksOnly(() => MANAGED_DIRS.map((folder) => `${folder}/managed-settings.json`)),
];
