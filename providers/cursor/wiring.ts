import { hookTableWiring } from "../shared/settings/hook-table.ts";
import { timeoutSeconds, type Wiring } from "../shared/wiring.ts";
import { SUBSCRIPTIONS } from "./events.ts";
import { rejection } from "./rejection.ts";

export const wiring: Wiring = {
  windowsShell: "powershell",
  ...hookTableWiring({
    subscriptions: SUBSCRIPTIONS,
    grouped: false,
    required: { version: 1, hooks: {} },
    entry: ({ handler, matcher }, command, blocks) => ({
      command,
      matcher,
      timeout: timeoutSeconds(handler),
      failClosed: blocks || undefined,
      // We cap send-backs ourselves, per turn. Cursor's own cap counts over the whole conversation.
      loop_limit: handler === "stop" ? null : undefined,
    }),
  }),
  rejection,
  caveats: ({ floor }) =>
    floor.onAsk === "deny" ? [] : [
      `The desktop app's Auto-review mode runs a command that tlc asks about. Set floor.onAsk to "deny" to close that gap.`,
    ],
  probe: (command, cwd) => ({
    event: "beforeShellExecution",
    payload: {
      hook_event_name: "beforeShellExecution",
      conversation_id: "self-check",
      cursor_version: "self-check",
      workspace_roots: [cwd],
      cwd,
      command,
    },
  }),
  verdictIn: (reply) => reply.permission,
};
