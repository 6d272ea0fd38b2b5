// Wiring for hosts that load a plugin. The file is wholly ours: our commands, the bridge, and the host's own part.
import { asObject, asText, parseObject } from "../../../core/lib/json.ts";
import { type HookCommands, shellProbe, timeoutSeconds, type Wiring } from "../wiring.ts";
import { SUBSCRIPTIONS } from "./envelope.ts";
import bridge from "./bridge.js" with { type: "text" };

const MARK = "// Written by `tlc install`, which replaces any change made here.";
const TABLE = "const HOOKS = ";

export interface Plugin {
  /** A module that imports the bridge on one line, and finds our commands in `HOOKS`. */
  source: string;
  /** The longest that the host waits for anything but a stop. */
  maxSeconds?: number;
}

function isOurs(text: string): boolean {
  return text.trimStart().startsWith(MARK);
}

function render({ source, maxSeconds = Infinity }: Plugin, commands: HookCommands): string {
  const hooks = SUBSCRIPTIONS.map(({ handler }) => {
    const seconds = Math.min(timeoutSeconds(handler), handler === "stop" ? Infinity : maxSeconds);
    return [handler, { command: commands.for(handler), seconds }];
  });
  return [
    MARK,
    `${TABLE}${JSON.stringify(Object.fromEntries(hooks))};\n`,
    // A host may take every export for a plugin.
    bridge.replace(/^export /gm, ""),
    source.replace(/^import .*\/bridge\.js";\r?\n/m, ""),
  ].join("\n");
}

export function pluginWiring(plugin: Plugin): Wiring {
  return {
    windowsShell: "powershell",
    add(text, commands) {
      if (text.trim() !== "" && !isOurs(text)) throw new Error("tlc did not write it, and needs its name");
      return render(plugin, commands);
    },
    remove: (text) => isOurs(text) ? "" : text,
    entries(text, commands) {
      const line = isOurs(text) ? text.split("\n").find((each) => each.startsWith(TABLE)) : undefined;
      const hooks = parseObject(line?.trimEnd().slice(TABLE.length, -1) ?? "") ?? {};
      return Object.entries(hooks)
        .map(([event, hook]) => ({ event, command: asText(asObject(hook).command) ?? "" }))
        .filter(({ command }) => commands.isOurs(command));
    },
    rejection: () => undefined,
    probe: shellProbe("tool-before", "bash"),
    verdictIn: (reply) => reply.verdict,
  };
}
