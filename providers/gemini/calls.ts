// Gemini CLI's tools, and what they report.
import { asObject, asText, type JsonObject } from "../../core/lib/json.ts";
import type { ToolCall, ToolResult } from "../../core/session/event.ts";
import { textOf } from "./rows.ts";
import * as tools from "../shared/tools.ts";

/** Gemini adds this many lines by itself when a search has few matches. */
const GREP_CONTEXT = 50;

/** The host forgives the `@` of a mention, and undoes percent-escapes. */
function pathAsOpened(path: unknown): string | undefined {
  const bare = asText(path)?.replaceAll("\0", "").replace(/^@[\\/]*(?=.)/, "");
  try {
    return bare && decodeURIComponent(bare);
  } catch {
    return bare;
  }
}

function onFile(reader: tools.ToolReader): tools.ToolReader {
  return (input) => reader({ ...input, file_path: pathAsOpened(input.file_path) });
}

/** The addresses stand among the words of a prompt. */
const fetchTool: tools.ToolReader = ({ url, prompt }) => {
  const urls = (asText(url) ?? asText(prompt) ?? "").split(/\s+/).filter((word) => /^https?:\/\//i.test(word));
  return urls.length > 1 ? tools.asCommand(["curl", ...urls]) : { kind: "fetch", url: urls[0] ?? "" };
};

const TOOLS: Record<string, tools.ToolReader> = {
  read_file: onFile(tools.readTool),
  write_file: onFile(tools.writeTool),
  replace: onFile(tools.editTool),
  grep_search: ({ pattern, dir_path, include_pattern: glob, names_only, context, before, after }) =>
    names_only === true ? { kind: "other" } : tools.searchTool({
      pattern,
      path: pathAsOpened(dir_path),
      glob,
      context: context ?? GREP_CONTEXT,
      before,
      after,
    }),
  web_fetch: fetchTool,
  google_web_search: tools.fetchTool,
  invoke_agent: ({ agent_name, prompt }) => tools.spawnTool({ subagent_type: agent_name, prompt }),
};

export const SHELL = "run_shell_command";

export function readCall(payload: JsonObject): ToolCall | undefined {
  const tool = asText(payload.tool_name) ?? "";
  const input = asObject(payload.tool_input);
  const mcp = asObject(payload.mcp_context);
  const server = asText(mcp.server_name);
  if (server) return { tool, action: tools.mcpTool(server, asText(mcp.tool_name) ?? tool, input) };
  const shell = tools.shellTool(/^[a-z]:/i.test(asText(payload.cwd) ?? "") ? "powershell" : "bash");
  const action = tool === SHELL
    ? shell({ command: input.command, run_in_background: input.is_background })
    : tools.readAction(TOOLS, tool, input);
  return action && { tool, action };
}

const TRAILER = /^(Exit Code|Signal|Background PIDs|Process Group PGID): (.*)$/;

/**
 * A command that ran to its end is reported as `Output: ...` and a few closing lines, which give the code unless it is
 * zero. Any other text is of a command that was cancelled, sent to the background or summarised.
 */
function readShellReport(report: string): ToolResult {
  const lines = report.split("\n");
  if (lines[0]!.startsWith("<untrusted_context")) lines.splice(0, 1);
  if (lines.at(-1) === "</untrusted_context>") lines.pop();
  if (!lines[0]?.startsWith("Output: ")) return { output: lines.join("\n") };
  const closing: Record<string, string> = {};
  for (let found; (found = TRAILER.exec(lines.at(-1)!)) && !(found[1]! in closing); lines.pop()) {
    closing[found[1]!] = found[2]!;
  }
  const code = Number(closing["Exit Code"] ?? ("Process Group PGID" in closing ? 0 : NaN));
  const output = lines.join("\n").slice("Output: ".length);
  return {
    exitCode: Number.isInteger(code) && !(code === 0 && "Signal" in closing) ? code : undefined,
    output: output === "(empty)" ? "" : output,
  };
}

export function readResult({ tool }: ToolCall, response: JsonObject): ToolResult {
  const text = textOf(response.llmContent);
  // After an error, the model may be given its message.
  const body = [text, asText(asObject(response.error).message) ?? []].flat().join("\n");
  if (tool !== SHELL) return { output: text, body };
  const { exitCode, output } = readShellReport(text);
  return { exitCode: response.error && exitCode === 0 ? undefined : exitCode, output, body };
}
