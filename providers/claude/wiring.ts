import { asObject } from "../../core/lib/json.ts";
import { JsonDocument } from "../shared/settings/document.ts";
import { hookTableWiring } from "../shared/settings/hook-table.ts";
import { shellProbe, statusMessage, timeoutSeconds, type Wiring } from "../shared/wiring.ts";
import { SUBSCRIPTIONS } from "./events.ts";
import { OFF_SWITCHES } from "./off-switches.ts";
import { statusLine } from "./statusline.ts";

const table = hookTableWiring({
  subscriptions: SUBSCRIPTIONS,
  grouped: true,
  // No `args`: other hosts run these entries too, and know only the shell form.
  entry: ({ handler }, command, blocks) => ({
    type: "command",
    command,
    timeout: timeoutSeconds(handler),
    onFailure: blocks ? "block" : undefined,
    // Gates can take minutes, and the spinner would only say that a hook is running.
    statusMessage: statusMessage(handler),
  }),
});

export const wiring: Wiring = {
  configVariable: "CLAUDE_CONFIG_DIR",
  windowsShell: "sh",
  ...table,
  remove: (text, commands) => table.remove(statusLine.remove(text), commands),
  statusLine,
  rejection: (text) =>
    new JsonDocument(text).isPlainJson ? undefined : {
      certain: true,
      reason:
        "Claude Code will not load it, hooks included, until it is plain JSON. Take out any comments, trailing commas and second byte-order mark.",
    },
  offSwitches: OFF_SWITCHES,
  probe: shellProbe("PreToolUse", "Bash"),
  verdictIn: (reply) => asObject(reply.hookSpecificOutput).permissionDecision,
};
