import { parse } from "@std/toml/parse";
import { asObject } from "../../core/lib/json.ts";
import type { OffSwitch } from "../shared/off-switch.ts";
import type { HostEnvironment } from "../shared/provider.ts";
import { JsonDocument } from "../shared/settings/document.ts";
import { shellProbe, type Wiring } from "../shared/wiring.ts";
import { entryWiring, placedIn } from "./entries.ts";
import { codex } from "./index.ts";
import { trust } from "./trust.ts";

const TOP_LEVEL_KEYS = ["hooks", "description"];

/** One thing that Codex does not expect makes it drop the whole file. */
const rejection: Wiring["rejection"] = (text) => {
  const document = new JsonDocument(text);
  const stray = Object.keys(asObject(document.get([]))).find((key) => !TOP_LEVEL_KEYS.includes(key));
  const flaw = !document.isPlainJson
    ? "comments or trailing commas"
    : stray !== undefined
    ? `the top-level key ${JSON.stringify(stray)}`
    : placedIn(document).some(({ entry }) => entry.type === "http") && 'a hook of type "http"';
  return flaw
    ? { certain: true, reason: `Codex loads none of its hooks while it has ${flaw}. Take that out.` }
    : undefined;
};

function configFiles(host: HostEnvironment): string[] {
  return codex.settingsFiles(host).filter((file) => file.endsWith(".toml"));
}

export const wiring: Wiring = {
  configVariable: "CODEX_HOME",
  windowsShell: "powershell",
  ...entryWiring,
  rejection,
  offSwitches: [
    // The second is its older name.
    ...["hooks", "codex_hooks"].map((feature): OffSwitch => ({
      setting: `${feature} = false`,
      files: configFiles,
      isOn: (text) => asObject(parse(text).features)[feature] === false,
    })),
    {
      setting: "allow_managed_hooks_only",
      managed: true,
      files: (host) => configFiles(host).filter((file) => file.endsWith("/requirements.toml")),
      isOn: (text) => parse(text).allow_managed_hooks_only === true,
    },
  ],
  activation: trust,
  probe: shellProbe("PreToolUse", "Bash"),
  verdictIn: (reply) => asObject(reply.hookSpecificOutput).permissionDecision,
};
