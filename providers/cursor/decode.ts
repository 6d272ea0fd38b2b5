import { asCount, asObject, asText, asTexts, type JsonObject, parseObject } from "../../core/lib/json.ts";
import type { EventDetail, ToolCall, ToolResult, Usage } from "../../core/session/event.ts";
import { type Decode, type Decoded, eventName } from "../shared/provider.ts";
import { SUBSCRIPTIONS, UNHEARD } from "./events.ts";
import * as tools from "../shared/tools.ts";

/**
 * Only the CLI, whose version is a date, is known to put an ask to the user. The SDK approves every one, and the app
 * ignores them in its Auto-review mode, which no payload shows.
 */
const CLI_VERSION = /^\d{4}\./;

/** With a `download_path` the resource goes into that file, and the hook is not shown its text. */
const resourceTool: tools.ToolReader = ({ uri, download_path: path }) =>
  path ? tools.writeTool({ path }) : tools.fetchTool({ url: uri });

function toolsFor(payload: JsonObject): Record<string, tools.ToolReader> {
  const onWindows = asTexts(payload.workspace_roots).some((root) => /^\/?[a-z]:/i.test(root));
  return {
    Shell: tools.shellTool(onWindows ? "powershell" : "bash"),
    Read: tools.readTool,
    Grep: tools.searchTool,
    Write: tools.writeTool,
    StrReplace: tools.editTool,
    Edit: tools.editTool,
    Delete: tools.deleteTool,
    Fetch: tools.fetchTool,
    WebFetch: tools.fetchTool,
    WebSearch: tools.fetchTool,
    FetchMcpResource: resourceTool,
    Task: tools.spawnTool,
  };
}

function readCall(name: string, payload: JsonObject): ToolCall | undefined {
  const named = asText(payload.tool_name) ?? "";
  // Here `command` is the server's launch line, not a shell call.
  if (name === "beforeMCPExecution" || named.startsWith("MCP:")) {
    const tool = named.replace(/^MCP:/, "");
    return {
      tool: `MCP:${tool}`,
      action: tools.mcpTool(asText(payload.mcp_server_name) ?? "", tool, payload.tool_input),
    };
  }
  const tool = name === "beforeShellExecution" ? "Shell" : name === "beforeReadFile" ? "Read" : named;
  const action = tools.readAction(toolsFor(payload), tool, tool === named ? asObject(payload.tool_input) : payload);
  return action && { tool, action, id: asText(payload.tool_use_id) };
}

/** Exit code 0 is also reported for a command that the user declined, with no output, and for one still running. */
function readSuccess({ action }: ToolCall, payload: JsonObject): ToolResult {
  const raw = asText(payload.tool_output) ?? "";
  if (action.kind !== "shell") return { output: raw, body: parseObject(raw) };
  const result = parseObject(raw) ?? {};
  const output = asTexts([result.output, result.stdout, result.stderr]).join("\n");
  const outlasted = Number(payload.duration) >= (asCount(asObject(payload.tool_input).timeout) || Infinity);
  const ran = typeof result.exitCode === "number" && (result.exitCode !== 0 || (output !== "" && !outlasted));
  return { exitCode: ran ? result.exitCode as number : undefined, output };
}

/** The message is the command's own output. Cursor names the exit code only if there was none, so 1 stands for any. */
function readFailure({ action }: ToolCall, payload: JsonObject): ToolResult {
  const output = asText(payload.error_message) ?? "";
  if (action.kind !== "shell" || payload.is_interrupt === true || payload.failure_type === "timeout") return { output };
  return { exitCode: Number(/^Command failed with exit code ([1-9]\d*)$/.exec(output)?.[1] ?? 1), output };
}

function readToolEvent(name: string, payload: JsonObject, borrowed: boolean): EventDetail | Decoded {
  const call = readCall(name, payload);
  if (!call) return { fault: `the ${name} payload does not say what the tool does` };
  if (name === "postToolUse") {
    return { kind: "tool-after", call, result: readSuccess(call, payload) };
  }
  if (name === "postToolUseFailure") {
    if (payload.failure_type === "permission_denied") return { ignored: true };
    return { kind: "tool-failure", call, result: readFailure(call, payload) };
  }
  const hasOwnEvent = name === "preToolUse" && !borrowed;
  // Shell and MCP calls are left to their own events, which say more.
  if (hasOwnEvent && (call.tool === "Shell" || call.action.kind === "mcp")) return { ignored: true };
  // Cursor runs an MCP call that a hook asks about.
  const canAsk = name === "beforeShellExecution" && CLI_VERSION.test(String(payload.cursor_version));
  return { kind: "tool-before", call, canAsk, preview: hasOwnEvent && call.action.kind === "read" };
}

/** For the whole turn, with the cache counted in the input. */
function usageIn(payload: JsonObject): Usage[] {
  if (payload.input_tokens === undefined) return [];
  const [cacheRead, cacheWrite] = [asCount(payload.cache_read_tokens), asCount(payload.cache_write_tokens)];
  const input = Math.max(0, asCount(payload.input_tokens) - cacheRead - cacheWrite);
  const id = `${payload.generation_id}:${payload.loop_count}`;
  return [{ id, model: asText(payload.model), input, output: asCount(payload.output_tokens), cacheRead, cacheWrite }];
}

function readDetail(name: string, payload: JsonObject, borrowed: boolean): EventDetail | Decoded {
  switch (name) {
    case "preToolUse":
    case "beforeShellExecution":
    case "beforeMCPExecution":
    case "beforeReadFile":
    case "postToolUse":
    case "postToolUseFailure":
      return readToolEvent(name, payload, borrowed);
    case "sessionStart":
      return { kind: "session-start", source: "new" };
    case "sessionEnd":
      return { kind: "session-end" };
    case "beforeSubmitPrompt":
      return { kind: "prompt-submit", prompt: asText(payload.prompt) ?? "", automatic: false };
    case "subagentStart":
      return {
        kind: "subagent-start",
        agentType: asText(payload.subagent_type),
        model: asText(payload.subagent_model),
      };
    case "subagentStop":
      return {
        kind: "subagent-stop",
        agentType: asText(payload.subagent_type),
        completed: (payload.status ?? "completed") === "completed",
        reply: asText(payload.summary),
      };
    case "stop":
      return {
        kind: "stop",
        completed: payload.status === "completed",
        continued: Number(payload.loop_count) > 0,
        usage: usageIn(payload),
      };
    case "preCompact":
      return { kind: "compact-before", trigger: asText(payload.trigger) ?? "unknown" };
    case "afterAgentResponse":
      return { kind: "response-after", text: asText(payload.text) ?? "" };
    default:
      return UNHEARD.includes(name) ? { ignored: true } : { fault: `"${name}" is not an event that tlc knows` };
  }
}

export const decode: Decode = (payload, host, { handler, borrowed }) => {
  const name = eventName(payload, SUBSCRIPTIONS, handler, UNHEARD);
  const known = payload.hook_event_name === name &&
    (UNHEARD.includes(name) || SUBSCRIPTIONS.some((entry) => entry.event === name));
  // A call that reached the before-tool entry is checked, whatever the host now calls the event.
  const detail = !known && handler === "tool-before"
    ? readToolEvent(
      payload.tool_name ? "preToolUse" : payload.command ? "beforeShellExecution" : "beforeReadFile",
      payload,
      true,
    )
    : readDetail(name, payload, borrowed);
  if (!("kind" in detail)) return detail;
  const input = asObject(payload.tool_input);
  const roots = asTexts(payload.workspace_roots);
  return {
    event: {
      session: asText(payload.conversation_id) ?? asText(payload.session_id) ?? "unknown",
      // The hook's own directory is the host's config folder, so it says nothing about the project.
      cwd: asText(input.cwd) ?? asText(input.working_directory) ?? asText(payload.cwd),
      workspaces: roots.length > 0 ? roots : asTexts([host.env("CURSOR_PROJECT_DIR")]),
      caller: { model: asText(payload.model) },
      ...detail,
    },
  };
};
