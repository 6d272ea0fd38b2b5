import { pluginWiring } from "../shared/plugin/wiring.ts";
import type { Wiring } from "../shared/wiring.ts";
import { omp } from "./index.ts";
import source from "./plugin.js" with { type: "text" };

export const wiring: Wiring = {
  // The host drops a handler after 30 seconds, and ours must have said why by then.
  ...pluginWiring({ source, maxSeconds: 25 }),
  configVariable: "PI_CODING_AGENT_DIR",
  offSwitches: [{
    setting: "extension-module:tlc",
    files: (host) => omp.settingsFiles(host).filter((file) => !/\.[jt]s$/.test(file)),
    // Only `disabledExtensions` lists such ids.
    isOn: (text) => text.split("\n").some((line) => /extension-module:tlc(?![\w.-])/.test(line.split("#")[0]!)),
  }],
  unguarded: "Subagents that omp starts in plan mode load no extensions, so tlc does not guard what they read.",
};
