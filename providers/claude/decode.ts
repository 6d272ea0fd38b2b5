import { asObject, asObjects, asText, asTexts, type JsonObject } from "../../core/lib/json.ts";
import { portable } from "../../core/lib/paths.ts";
import { quoteWord } from "../../core/lib/text.ts";
import type { Action, EventDetail, ToolCall, ToolResult } from "../../core/session/event.ts";
import { type Decode, type Decoded, type Delivery, eventName, type HostEnvironment } from "../shared/provider.ts";
import { whyHooksGoOff } from "./config-change.ts";
import { SUBSCRIPTIONS, UNHEARD } from "./events.ts";
import * as tools from "../shared/tools.ts";

/** A file that is sent off the machine is judged as one that is shown. */
function upload(given: unknown[]): Action {
  const paths = asTexts(given);
  if (paths.length > 1) return tools.asCommand(["cat", "--", ...paths]);
  return paths[0] === undefined ? { kind: "other" } : { kind: "read", path: paths[0] };
}

/** Without `discard_changes`, the tool itself refuses to remove a worktree that holds work. */
function exitWorktree({ action, discard_changes: discards }: JsonObject, cwd: string): Action {
  if (action !== "remove" || !discards) return { kind: "other" };
  const [, root = cwd, name] = /^(.*\/\.claude\/worktrees\/([^/]+))/.exec(portable(cwd)) ?? [];
  const branch = name === undefined ? "" : `; git branch -D ${quoteWord(`worktree-${name}`)}`;
  const command = `git worktree remove --force ${quoteWord(root)}${branch}`;
  return { kind: "shell", command, dialect: "bash", background: false };
}

const TOOLS: Record<string, tools.ToolReader> = {
  Bash: tools.shellTool("bash"),
  PowerShell: tools.shellTool("powershell"),
  Read: tools.readTool,
  // Grep lists file names unless it is asked for content.
  Grep: (input) => tools.searchTool({ output_mode: "files_with_matches", ...input }),
  Write: tools.writeTool,
  Edit: tools.editTool,
  MultiEdit: tools.editTool,
  NotebookEdit: tools.editTool,
  WebFetch: tools.fetchTool,
  WebSearch: tools.fetchTool,
  Agent: tools.spawnTool,
  Task: tools.spawnTool,
  SendMessage: tools.messageTool,
  // It goes on running after the call has returned.
  Monitor: ({ command, ws }) =>
    tools.shellTool("bash")({ command, run_in_background: true }) ?? tools.fetchTool(asObject(ws)),
  Artifact: ({ action, url, file_path: path, file_paths: paths }) =>
    action === "read" ? tools.fetchTool({ url }) : upload([path, ...asTexts(paths)]),
  Projects: ({ local_path: path }) => upload([path]),
};

/** The permission modes known to show a prompt. In any other, an ask might be taken as a yes. */
const PROMPTING_MODES = ["default", "plan", "acceptEdits", "auto"];

/** PostToolUse has no exit code: it means zero, unless the call was cut short, sent off or reinterpreted. */
function readSuccess({ action }: ToolCall, response: unknown): ToolResult {
  if (action.kind !== "shell") return { output: asText(response) ?? JSON.stringify(response ?? "") };
  const { stdout, stderr, interrupted, backgroundTaskId, returnCodeInterpretation } = asObject(response);
  const unsure = interrupted === true || action.background || backgroundTaskId || returnCodeInterpretation;
  return { exitCode: unsure ? undefined : 0, output: asTexts([stdout, stderr]).join("\n") };
}

function readToolEvent(name: string, payload: JsonObject, { env }: HostEnvironment): EventDetail | Decoded {
  const cwd = asText(payload.cwd) ?? ".";
  const readers = { ...TOOLS, ExitWorktree: (input: JsonObject) => exitWorktree(input, cwd) };
  const call = tools.readCall(readers, payload);
  if (!call) return { fault: `the ${name} payload does not say what the tool does` };
  if (name === "PostToolUse") {
    const body = payload.tool_response;
    return { kind: "tool-after", call, result: { ...readSuccess(call, body), body } };
  }
  if (name === "PostToolUseFailure") {
    const output = asText(payload.error) ?? "";
    const exitCode = payload.is_interrupt === true ? undefined : tools.exitCodeIn(output);
    return { kind: "tool-failure", call, result: { exitCode, output } };
  }
  // On a skill's command, an ask opens no prompt.
  const canAsk = name === "PreToolUse" && PROMPTING_MODES.includes(asText(payload.permission_mode) ?? "default") &&
    env("CLAUDE_CODE_SESSION_ATTENDED") !== "0";
  return { kind: "tool-before", call, canAsk, preview: false };
}

function readDetail(name: string, payload: JsonObject, host: HostEnvironment, via: Delivery): EventDetail | Decoded {
  const agentType = asText(payload.agent_type);
  switch (name) {
    case "PreToolUse":
    case "PreSkillShellCommand":
    case "PostToolUse":
    case "PostToolUseFailure":
      return readToolEvent(name, payload, host);
    case "SessionStart": {
      const { source } = payload;
      return {
        kind: "session-start",
        source: source === "resume" || source === "compact" ? source : "new",
        unattended: host.env("CLAUDE_CODE_SESSION_ATTENDED") !== "1",
      };
    }
    case "SessionEnd":
      return { kind: "session-end" };
    case "UserPromptSubmit": {
      const prompt = asText(payload.prompt) ?? "";
      return { kind: "prompt-submit", prompt, automatic: prompt.startsWith("<task-notification>") };
    }
    case "SubagentStart":
      return { kind: "subagent-start", agentType };
    case "SubagentStop":
      // Compaction ends with a SubagentStop that has no type and had no start.
      return agentType
        ? { kind: "subagent-stop", agentType, completed: true, reply: asText(payload.last_assistant_message) }
        : { ignored: true };
    case "Stop": {
      // A background shell may be a server that never ends, so only subagents and workflows are waited for.
      const tasks = asObjects(payload.background_tasks);
      const waiting = tasks.some(({ type, status }) =>
        (type === "subagent" || type === "workflow") && status === "running"
      );
      return {
        kind: "stop",
        completed: true,
        continued: payload.stop_hook_active === true,
        waiting,
        reply: asText(payload.last_assistant_message),
        contextWindow: Number(asObject(payload.context_window).context_window_size) || undefined,
      };
    }
    case "PreCompact":
    case "PostCompact": {
      const summary = name === "PostCompact" ? asText(payload.compact_summary) ?? "" : undefined;
      return { kind: "compact-before", trigger: asText(payload.trigger) ?? "unknown", summary };
    }
    case "DirectoryAdded":
      return { kind: "session-change", addedDir: asText(payload.directory) };
    case "ConfigChange":
      return { kind: "session-change", hooksOff: whyHooksGoOff(payload, host, via) };
    default:
      return UNHEARD.includes(name) ? { ignored: true } : { fault: `"${name}" is not an event that tlc knows` };
  }
}

export const decode: Decode = (payload, host, via) => {
  const name = eventName(payload, SUBSCRIPTIONS, via.handler, UNHEARD);
  const detail = readDetail(name, payload, host, via);
  if (!("kind" in detail)) return detail;
  // `cwd` follows the agent's `cd`; only the variable says where the session was opened.
  const workspaces = asTexts([host.env("CLAUDE_PROJECT_DIR")]);
  const caller = {
    agentType: asText(payload.agent_type),
    model: asText(payload.model),
    effort: asText(asObject(payload.effort).level),
  };
  const origin = { cwd: asText(payload.cwd), workspaces, caller, transcript: asText(payload.transcript_path) };
  return {
    event: { session: asText(payload.session_id) ?? "unknown", ...origin, ...detail },
  };
};
