import { asObject } from "../../core/lib/json.ts";
import { JsonDocument } from "../shared/settings/document.ts";
import { hookTableWiring } from "../shared/settings/hook-table.ts";
import { shellProbe, timeoutSeconds, type Wiring } from "../shared/wiring.ts";
import { SUBSCRIPTIONS } from "./events.ts";
import { mount } from "./mount.ts";

export const wiring: Wiring = {
  configVariable: "DSH_HOME",
  windowsShell: "powershell",
  ...hookTableWiring({
    subscriptions: SUBSCRIPTIONS,
    grouped: true,
    entry: ({ handler }, command) => ({ type: "command", command, timeout: timeoutSeconds(handler) }),
  }),
  rejection: (text) =>
    new JsonDocument(text).isPlainJson && !text.startsWith("\uFEFF") ? undefined : {
      certain: true,
      reason: "dsh runs no hooks until it is plain JSON. Take out any comments, trailing commas and byte-order mark.",
    },
  activation: mount,
  caveats:
    () => ["tlc's hooks, and so your gates' commands, run outside dsh's sandbox. The agent's calls stay inside it."],
  probe: shellProbe("PreToolUse", "bash"),
  verdictIn: (reply) => asObject(reply.hookSpecificOutput).permissionDecision,
};
