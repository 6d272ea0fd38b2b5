import { JsonDocument } from "../shared/settings/document.ts";
import { hookTableWiring } from "../shared/settings/hook-table.ts";
import { timeoutSeconds, type Wiring } from "../shared/wiring.ts";
import { SUBSCRIPTIONS } from "./events.ts";
import { OFF_SWITCHES } from "./off-switches.ts";

const table = hookTableWiring({
  subscriptions: SUBSCRIPTIONS,
  grouped: false,
  required: { version: 1 },
  entry: ({ handler }, command) => ({ type: "command", command, timeoutSec: timeoutSeconds(handler) }),
});

export const wiring: Wiring = {
  configVariable: "COPILOT_HOME",
  windowsShell: "powershell",
  ...table,
  /** The file is ours, so it goes, unless someone has added to it. */
  remove(text, commands) {
    const rest = table.remove(text, commands);
    return rest.replace(/\s/g, "") === '{"version":1}' ? "" : rest;
  },
  rejection: (text) =>
    new JsonDocument(text).isPlainJson ? undefined : {
      certain: false,
      reason: "Copilot CLI may ignore it, because it is not plain JSON. Take out any comments and trailing commas.",
    },
  offSwitches: OFF_SWITCHES,
  probe: (command, cwd) => ({
    event: "PreToolUse",
    payload: {
      hook_event_name: "PreToolUse",
      session_id: "self-check",
      timestamp: "2000-01-01T00:00:00.000Z",
      cwd,
      tool_name: "Bash",
      tool_input: { command },
    },
  }),
  verdictIn: (reply) => reply.permissionDecision,
};
