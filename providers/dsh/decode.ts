import { asObject, asText, asTexts, type JsonObject } from "../../core/lib/json.ts";
import { absolute } from "../../core/lib/paths.ts";
import type { EventDetail, ToolCall } from "../../core/session/event.ts";
import { type Decode, type Decoded, eventName } from "../shared/provider.ts";
import { SUBSCRIPTIONS } from "./events.ts";
import { readPrompt } from "./prompt.ts";
import * as tools from "../shared/tools.ts";

/** Its `command` names an operation, not a shell command. */
const editorTool: tools.ToolReader = ({ command, path, file_text, old_str, new_str }) => {
  if (command === "view") return tools.readTool({ path });
  if (command === "create") return tools.writeTool({ path, content: file_text });
  return tools.editTool({ path, old_string: old_str, new_string: new_str });
};

const TOOLS: Record<string, tools.ToolReader> = {
  bash: tools.shellTool("bash"),
  pwsh: tools.shellTool("powershell"),
  read: tools.readTool,
  read_image: tools.readTool,
  grep: ({ pattern, path, include }) => tools.searchTool({ pattern, path, glob: include }),
  write: tools.writeTool,
  edit: tools.editTool,
  str_replace_editor: editorTool,
  web_fetch: tools.fetchTool,
  web_search: tools.fetchTool,
  subagent: tools.spawnTool,
  subagent_fork: tools.spawnTool,
};

const CUT_SHORT = /^\[(timed out|killed by signal|shell (exited|killed))|Full formatted result stored at:/m;
const NEVER_RAN = /^(Error: |Your command timed out)/;

/** dsh ends the text with a marker for any exit but zero. So none means zero, if the command ran to its end. */
function exitCodeOf({ action }: ToolCall, output: string): number | undefined {
  if (action.kind !== "shell" || action.background || output === "") return undefined;
  const tail = output.slice(-1000);
  if (CUT_SHORT.test(tail)) return undefined;
  const code = /\[exit code: (-?\d+)\]$/.exec(tail.trimEnd())?.[1];
  if (code !== undefined) return Number(code) || undefined;
  return NEVER_RAN.test(output) ? undefined : 0;
}

function readToolEvent(name: string, payload: JsonObject): EventDetail | Decoded {
  const call = tools.readCall(TOOLS, payload);
  if (!call) return { fault: `the ${name} payload does not say what the tool does` };
  // With nobody to answer, dsh refuses.
  if (name === "PreToolUse") return { kind: "tool-before", call, canAsk: true, preview: false };
  const output = asText(payload.tool_response) ?? "";
  // A call that was refused, or a file tool that failed, is reported here too. Neither changed anything.
  const { kind } = call.action;
  const failed = kind !== "shell" && output.startsWith("Error: ");
  if (output.startsWith("Error: tlc rule=") || (failed && (kind === "read" || kind === "write"))) {
    return { ignored: true };
  }
  if (failed) return { kind: "tool-failure", call, result: { output } };
  return { kind: "tool-after", call, result: { exitCode: exitCodeOf(call, output), output } };
}

function readDetail(name: string, payload: JsonObject): EventDetail | Decoded {
  switch (name) {
    case "PreToolUse":
    case "PostToolUse":
      return readToolEvent(name, payload);
    case "SessionStart": {
      const { source } = payload;
      return { kind: "session-start", source: source === "resume" || source === "compact" ? source : "new" };
    }
    case "UserPromptSubmit":
      return { kind: "prompt-submit", ...readPrompt(asText(payload.prompt) ?? "") };
    // `agent_type` and `stop_hook_active` are constants, so they say nothing.
    case "SubagentStart":
      return { kind: "subagent-start" };
    case "SubagentStop":
      return { kind: "subagent-stop", completed: true };
    case "Stop":
      return { kind: "stop", completed: true, continued: false };
    default:
      return { fault: `"${name}" is not an event that tlc knows` };
  }
}

export const decode: Decode = (payload, _host, { handler }) => {
  const name = eventName(payload, SUBSCRIPTIONS, handler);
  const detail = readDetail(name, payload);
  if (!("kind" in detail)) return detail;
  // `cwd` is always the session's folder. A command brings its own.
  const opened = asText(payload.cwd);
  const isShell = "call" in detail && detail.call.action.kind === "shell";
  const workdir = isShell ? asText(asObject(payload.tool_input).workdir) : undefined;
  const cwd = opened && workdir ? absolute(opened, workdir) : workdir ?? opened;
  return { event: { session: asText(payload.session_id) ?? "unknown", cwd, workspaces: asTexts([opened]), ...detail } };
};
