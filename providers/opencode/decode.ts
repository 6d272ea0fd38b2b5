import { asObject, asText, asTexts, type JsonObject } from "../../core/lib/json.ts";
import type { Action } from "../../core/session/event.ts";
import { patchAction } from "../../core/session/patch.ts";
import { decoderFor, type Dialect } from "../shared/plugin/envelope.ts";
import type { Decode, HostEnvironment } from "../shared/provider.ts";
import * as tools from "../shared/tools.ts";

const TOOLS: Record<string, tools.ToolReader> = {
  bash: tools.shellTool("bash"),
  read: ({ filePath }) => tools.readTool({ path: filePath }),
  grep: ({ path, pattern, include }) => tools.searchTool({ path, pattern, glob: include }),
  write: ({ filePath, content }) => tools.writeTool({ path: filePath, content }),
  // With nothing to look for, an edit writes the whole file.
  edit: ({ filePath: path, oldString, newString }) =>
    oldString === ""
      ? tools.writeTool({ path, content: newString })
      : tools.editTool({ path, old_string: oldString, new_string: newString }),
  apply_patch: ({ patchText }) => patchAction(patchText),
  webfetch: tools.fetchTool,
  websearch: tools.fetchTool,
  task: tools.spawnTool,
};

/** Nothing marks an MCP tool but its server's name in front. */
function mcpAction(tool: string, servers: string[], input: unknown): Action | undefined {
  if (Object.hasOwn(TOOLS, tool)) return undefined;
  const server = servers.sort((a, b) => b.length - a.length)
    .find((name) => tool.startsWith(`${name.replace(/[^\w-]/g, "_")}_`));
  return server === undefined ? undefined : tools.mcpTool(server, tool.slice(server.length + 1), input);
}

/** The tool is called bash on Windows too. There it runs PowerShell, unless `SHELL` names another shell. */
function runsPowerShell({ cwd }: JsonObject, { env }: HostEnvironment): boolean {
  return /^([a-z]:[\\/]|\\\\)/i.test(asText(cwd) ?? "") && !/(^|[\\/])(ba|z|da)?sh(\.exe)?$/i.test(env("SHELL") ?? "");
}

const dialect: Dialect = {
  call(payload, host) {
    const tool = asText(payload.tool_name) ?? "";
    const input = asObject(payload.tool_input);
    const action = mcpAction(tool, asTexts(payload.mcp_servers), input) ?? tools.readAction(TOOLS, tool, input);
    if (action?.kind === "shell" && runsPowerShell(payload, host)) action.dialect = "powershell";
    return action && { tool, action, cwd: action.kind === "shell" ? asText(input.workdir) : undefined };
  },
  exitCode({ details }) {
    const { exit } = asObject(details);
    return typeof exit === "number" ? exit : undefined;
  },
};

export const decode: Decode = decoderFor(dialect);
