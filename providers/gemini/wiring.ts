import { parse, type ParseError } from "jsonc-parser";
import { asObject, asTexts } from "../../core/lib/json.ts";
import { dirname } from "../../core/lib/paths.ts";
import { hookTableWiring } from "../shared/settings/hook-table.ts";
import { shellProbe, timeoutSeconds, type Wiring } from "../shared/wiring.ts";
import { SUBSCRIPTIONS } from "./events.ts";
import { gemini } from "./index.ts";

/** What `/hooks disable` takes, and adds to the settings. */
const NAME = "tlc";

export const wiring: Wiring = {
  configVariable: "GEMINI_CLI_HOME",
  variableFor: dirname,
  windowsShell: "powershell",
  ...hookTableWiring({
    subscriptions: SUBSCRIPTIONS,
    grouped: true,
    entry: ({ handler }, command) => ({
      type: "command",
      name: NAME,
      command,
      timeout: timeoutSeconds(handler) * 1000,
    }),
  }),
  rejection(text) {
    const errors: ParseError[] = [];
    parse(text, errors, { allowEmptyContent: true });
    return errors.length === 0 ? undefined : {
      certain: true,
      reason: "Gemini CLI will not load it. It accepts comments, but take out any trailing commas and byte-order mark.",
    };
  },
  offSwitches: [{
    setting: "hooksConfig",
    files: (host) => gemini.settingsFiles(host),
    isOn(text) {
      const { enabled, disabled } = asObject(asObject(parse(text)).hooksConfig);
      return enabled === false || asTexts(disabled).includes(NAME);
    },
  }],
  unguarded: "In a folder that you have not trusted, Gemini CLI runs no hooks at all, so tlc does not guard it.",
  probe: shellProbe("BeforeTool", "run_shell_command"),
  verdictIn: (reply) => reply.decision,
};
