// A direct call is logged as the model made it, and again once it has run. In code mode the model writes JavaScript,
// and only the second kind of row says what came of it.
import { commandText } from "../../core/config/gates.ts";
import { asObject, asText, type JsonObject, parseObject } from "../../core/lib/json.ts";
import { portable, resolve } from "../../core/lib/paths.ts";
import type { Replay } from "../shared/history.ts";
import { codex } from "./index.ts";

/** Direct calls whose second row has not come yet. Older versions never write one. */
const MAX_PENDING = 1000;
const SHELL_TOOLS = ["exec_command", "shell", "shell_command", "container.exec"];
const SHELL = /(^|[\\/])((ba|z|da)?sh|pwsh|powershell)(\.exe)?$/i;
/** These reach no hook. */
const UNSEEN = ["exec", "wait", "write_stdin"];

interface Call {
  tool: string;
  input: JsonObject;
  directory?: string;
}

function shellCall(given: unknown, directory: unknown): Call {
  const call = { tool: "Bash", directory: asText(directory) };
  if (!Array.isArray(given)) return { ...call, input: { command: given } };
  const argv = given.map(String);
  if (argv[0] === "apply_patch") return { ...call, tool: "apply_patch", input: { command: argv[1] } };
  const isScript = SHELL.test(argv[0] ?? "") && /^-(l?c|command)$/i.test(argv.at(-2) ?? "");
  return { ...call, input: { command: isScript ? argv.at(-1) : commandText(argv) } };
}

function requested({ type, name, namespace, input, arguments: text, action }: JsonObject): Call | undefined {
  if (type === "local_shell_call") return shellCall(asObject(action).command, asObject(action).working_directory);
  if (type !== "function_call" && type !== "custom_tool_call") return undefined;
  const [tool, space, args] = [asText(name) ?? "", asText(namespace) ?? "", parseObject(asText(text) ?? "") ?? {}];
  if (space.startsWith("mcp__")) return { tool: `${space.replace(/__$/, "")}__${tool}`, input: args };
  if (UNSEEN.includes(tool)) return undefined;
  if (SHELL_TOOLS.includes(tool)) return shellCall(args.cmd ?? args.command, args.workdir);
  if (tool === "apply_patch") return { tool, input: { command: input ?? args.input } };
  return { tool: space === "collaboration" ? space + tool : tool, input: args };
}

function patchOf(changes: JsonObject): string {
  return Object.entries(changes).map(([path, change]) => {
    const { type, content, unified_diff: diff, move_path: moved } = asObject(change);
    if (type === "delete") return `*** Delete File: ${path}`;
    if (type === "add") {
      return `*** Add File: ${path}\n+${(asText(content) ?? "").replace(/\n$/, "").replaceAll("\n", "\n+")}`;
    }
    return `*** Update File: ${path}\n${moved ? `*** Move to: ${moved}\n` : ""}${asText(diff) ?? ""}`;
  }).join("\n");
}

function pathIn(address: unknown): string | undefined {
  const text = asText(address);
  if (!text?.startsWith("file://")) return text;
  try {
    return portable(decodeURIComponent(text.slice("file://".length)));
  } catch {
    return portable(text.slice("file://".length));
  }
}

function completed(item: JsonObject): Call | undefined {
  switch (item.type) {
    case "CommandExecution":
      // The user's own `!command` is not the agent's.
      return item.source === "user_shell" ? undefined : shellCall(item.command, pathIn(item.cwd));
    case "FileChange":
      return { tool: "apply_patch", input: { command: patchOf(asObject(item.changes)) } };
    case "McpToolCall":
      return { tool: `mcp__${item.server}__${item.tool}`, input: asObject(item.arguments) };
    case "CollabAgentToolCall":
      return item.tool === "spawn_agent" ? { tool: item.tool, input: { model: item.model } } : undefined;
  }
}

export const replay: Replay = {
  folders: (host) => ["sessions", "archived_sessions"].map((name) => `${codex.configDir(host)}/${name}`),
  openingIn({ type, payload }) {
    const { session_id, id, cwd } = asObject(payload);
    const [session, directory] = [asText(session_id) ?? asText(id), asText(cwd)];
    return type === "session_meta" && session && directory ? { session, directory } : undefined;
  },
  reader() {
    const pending = new Map<string, string>();
    let opening: JsonObject | undefined;
    let context: JsonObject = {};
    return (row) => {
      const body = asObject(row.payload);
      if (row.type === "session_meta") opening ??= body;
      if (row.type === "turn_context") context = body;
      const item = row.type === "event_msg" && body.type === "item_completed" ? asObject(body.item) : undefined;
      const call = item ? completed(item) : row.type === "response_item" ? requested(body) : undefined;
      if (!call) return [];
      const id = String(item ? item.id : body.call_id);
      if (item) {
        const first = pending.get(id);
        pending.delete(id);
        // A patch sent through the shell reaches the hook twice, once as each.
        if (first !== undefined && !(first === "Bash" && call.tool === "apply_patch")) return [];
      } else if (pending.set(id, call.tool).size > MAX_PENDING) pending.delete(pending.keys().next().value!);
      const spawn = asObject(asObject(opening?.source).subagent).thread_spawn;
      const payload = {
        hook_event_name: "PreToolUse",
        session_id: opening?.session_id ?? opening?.id,
        cwd: resolve(asText(context.cwd) ?? asText(opening?.cwd) ?? "/", call.directory ?? "."),
        agent_type: spawn ? asObject(spawn).agent_role ?? "default" : undefined,
        model: context.model,
        tool_name: call.tool,
        tool_input: call.input,
      };
      return [{ id, time: asText(row.timestamp), payload }];
    };
  },
};
