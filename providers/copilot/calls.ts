// Copilot CLI's tools, and what they report. They arrive under Claude Code's names, with Copilot's own arguments.
import { asObject, asText, asTexts, type JsonObject, parseObject } from "../../core/lib/json.ts";
import type { ToolCall, ToolResult } from "../../core/session/event.ts";
import { patchAction } from "../../core/session/patch.ts";
import * as tools from "../shared/tools.ts";

const writeTool: tools.ToolReader = ({ path, file_text }) => tools.writeTool({ path, content: file_text });

/** One name stands for a replacement, a patch, and an editor whose `command` says what it does. */
const editTool: tools.ToolReader = (input) => {
  if (input.command === "view") return tools.readTool(input);
  if (input.command === "create") return writeTool(input);
  return tools.editTool({ path: input.path, old_string: input.old_str, new_string: input.new_str }) ??
    patchAction(input.input ?? input.patch);
};

/** It lists file names unless it is asked for content. */
const searchTool: tools.ToolReader = ({ pattern, path, paths, glob, output_mode, ...rest }) => {
  if (output_mode !== "content") return { kind: "other" };
  const places = asTexts([paths, path].flat());
  if (places.length < 2) return tools.searchTool({ ...rest, pattern, path: places[0], glob });
  const filter = asTexts([glob]).flatMap((each) => ["--glob", each]);
  const { context = 0 } = tools.searchTool({ ...rest, pattern }) as { context?: number };
  return tools.asCommand([
    "rg",
    "--hidden",
    ...context ? [`-C${context}`] : [],
    ...filter,
    "-e",
    asText(pattern) ?? "",
    "--",
    ...places,
  ]);
};

function toolsFor(payload: JsonObject): Record<string, tools.ToolReader> {
  const inDialect = (dialect: "bash" | "powershell"): tools.ToolReader => ({ command, mode }) =>
    tools.shellTool(dialect)({ command, run_in_background: mode === "async" });
  return {
    Bash: inDialect(/^[a-z]:/i.test(asText(payload.cwd) ?? "") ? "powershell" : "bash"),
    powershell: inDialect("powershell"),
    Read: tools.readTool,
    Grep: searchTool,
    rg: searchTool,
    Write: writeTool,
    Edit: editTool,
    apply_patch: editTool,
    str_replace_editor: editTool,
    WebFetch: tools.fetchTool,
    WebSearch: tools.fetchTool,
    Agent: ({ agent_type, model, prompt }) => tools.spawnTool({ subagent_type: agent_type, model, prompt }),
    write_agent: tools.messageTool,
  };
}

export function readCall(payload: JsonObject): ToolCall | undefined {
  const tool = asText(payload.tool_name) ?? "";
  const given = payload.tool_input;
  // A patch is a bare string.
  const input = typeof given === "string" ? parseObject(given) ?? { input: given } : asObject(given);
  // Only a server's tools have a dash, as `<server>-<tool>`.
  const dash = tool.lastIndexOf("-");
  if (dash > 0) return { tool, action: tools.mcpTool(tool.slice(0, dash), tool.slice(dash + 1), input) };
  const action = tools.readAction(toolsFor(payload), tool, input);
  return action && { tool, action };
}

/** Every command is reported as a success. Only the closing line has the code, and one that still runs has none. */
export function readResult({ action }: ToolCall, result: JsonObject): ToolResult {
  const text = asText(result.text_result_for_llm) ?? "";
  if (action.kind !== "shell") return { output: text };
  const start = text.trimEnd().lastIndexOf("\n") + 1;
  const closing = /^<shellId: \S+ completed with exit code (-?\d+)>$/.exec(text.slice(start).trimEnd());
  return closing ? { exitCode: Number(closing[1]), output: text.slice(0, start), body: text } : { output: text };
}
