// Tool inputs whose fields several hosts share. Each reader gives undefined when the field it needs is missing.
import { asObject, asText, type JsonObject, parseObject } from "../../core/lib/json.ts";
import { quoteWord } from "../../core/lib/text.ts";
import type { Action, FileChange, ToolCall } from "../../core/session/event.ts";

export type ToolReader = (input: JsonObject) => Action | undefined;

function pathOf(input: JsonObject): string | undefined {
  return asText(input.file_path) ?? asText(input.notebook_path) ?? asText(input.path) ?? asText(input.target_file);
}

export function shellTool(dialect: "bash" | "powershell"): ToolReader {
  return ({ command, run_in_background: background }) =>
    typeof command === "string" ? { kind: "shell", command, dialect, background: background === true } : undefined;
}

export const readTool: ToolReader = (input) => {
  const path = pathOf(input);
  return path === undefined ? undefined : { kind: "read", path };
};

const CONTEXT_KEYS = ["-A", "-B", "-C", "A", "B", "C", "context", "before", "after"];

export const searchTool: ToolReader = (input) => {
  if (input.output_mode === "files_with_matches" || input.output_mode === "count") return { kind: "other" };
  const pattern = asText(input.pattern) ?? "";
  const around = CONTEXT_KEYS.map((key) => Number(input[key]) || 0);
  // A match that may span lines can show any of them.
  const context = input.multiline || pattern.includes("\\n") ? Number.MAX_SAFE_INTEGER : Math.max(...around);
  return {
    kind: "search",
    path: pathOf(input) ?? ".",
    pattern,
    glob: asText(input.glob),
    ...context ? { context } : {},
  };
};

function changeTool(changesOf: (path: string, input: JsonObject) => FileChange[]): ToolReader {
  return (input) => {
    const path = pathOf(input);
    return path === undefined ? undefined : { kind: "write", changes: changesOf(path, input) };
  };
}

export const writeTool = changeTool((path, input) => [{ kind: "replace", path, text: asText(input.content) ?? "" }]);

export const deleteTool = changeTool((path) => [{ kind: "delete", path }]);

export const editTool = changeTool((path, input) =>
  (Array.isArray(input.edits) && input.edits.length > 0 ? input.edits.map(asObject) : [input]).map((edit) => ({
    kind: "edit",
    path,
    before: asText(edit.old_string) ?? "",
    after: asText(edit.new_string) ?? asText(edit.new_source) ?? "",
  }))
);

export const fetchTool: ToolReader = ({ url }) => ({ kind: "fetch", url: asText(url) ?? "" });

export const spawnTool: ToolReader = (input) => ({
  kind: "spawn",
  agentType: asText(input.subagent_type),
  model: asText(input.model),
  prompt: asText(input.prompt),
  inherits: input.resume || input.task_id ? "Start a new one, and do not resume another." : undefined,
});

export const messageTool: ToolReader = () => ({ kind: "other", toAgent: true });

/** Some hosts send the arguments as JSON text. */
export function mcpTool(server: string, tool: string, given: unknown): Action {
  return { kind: "mcp", server, tool, input: asObject(typeof given === "string" ? parseObject(given) : given) };
}

/** A call that names several places, as the command that would do the same, so that each place is checked. */
export function asCommand(words: readonly string[]): Action {
  const command = words.map(quoteWord).join(" ");
  return { kind: "shell", command, dialect: "bash", background: false };
}

/** A tool that we do not know is read as a shell if it takes a command, so a renamed one is not waved through. */
export function readAction(readers: Record<string, ToolReader>, tool: string, input: JsonObject): Action | undefined {
  if (Object.hasOwn(readers, tool)) return readers[tool]!(input);
  return shellTool("bash")(input) ?? (tool === "" ? undefined : { kind: "other" });
}

/** For the hosts that send `tool_name` and `tool_input`, and name a server's tool `mcp__<server>__<tool>`. */
export function readCall(readers: Record<string, ToolReader>, payload: JsonObject): ToolCall | undefined {
  const tool = asText(payload.tool_name) ?? "";
  const [prefix, server, ...rest] = tool.split("__");
  if (prefix === "mcp" && server) return { tool, action: mcpTool(server, rest.join("__"), payload.tool_input) };
  const action = readAction(readers, tool, asObject(payload.tool_input));
  return action && { tool, action };
}

export function exitCodeIn(text: string): number | undefined {
  const code = /exit code:? (\d+)/i.exec(text.slice(0, 200));
  return code ? Number(code[1]) : undefined;
}
