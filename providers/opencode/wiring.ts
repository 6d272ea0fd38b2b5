import { pluginWiring } from "../shared/plugin/wiring.ts";
import type { Wiring } from "../shared/wiring.ts";
import source from "./plugin.js" with { type: "text" };

export const wiring: Wiring = {
  ...pluginWiring({ source }),
  configVariable: "OPENCODE_CONFIG_DIR",
  offSwitches: [{ variable: "OPENCODE_PURE" }],
};
