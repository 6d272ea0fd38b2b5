import { asObjects, asText, asTexts, type JsonObject } from "../../core/lib/json.ts";
import type { EventDetail, ToolCall, ToolResult } from "../../core/session/event.ts";
import { patchAction } from "../../core/session/patch.ts";
import { type Decode, type Decoded, eventName } from "../shared/provider.ts";
import { SUBSCRIPTIONS, UNHEARD } from "./events.ts";
import { contextWindowIn, exitCodeOf } from "./rollout.ts";
import * as tools from "../shared/tools.ts";

/** For newer models the service encrypts the message, and only its length shows. This one is about a sentence. */
const SHORT_CIPHERTEXT = /^gAAAAA[\w=-]{1,300}$/;

function spawnTool(inherits: (input: JsonObject) => string | undefined): tools.ToolReader {
  return (input) => ({
    kind: "spawn",
    agentType: asText(input.agent_type),
    model: asText(input.model),
    prompt: SHORT_CIPHERTEXT.test(`${input.message}`)
      ? undefined
      : asTexts([input.message, ...asObjects(input.items).map((item) => item.text ?? JSON.stringify(item))]).join(
        "\n",
      ),
    inherits: inherits(input),
  });
}

const TOOLS: Record<string, tools.ToolReader> = {
  Bash: tools.shellTool("bash"),
  apply_patch: ({ command }) => patchAction(command),
  view_image: tools.readTool,
  spawn_agent: spawnTool(({ fork_context: forks }) => forks ? "Leave fork_context out." : undefined),
  multi_agent_v1send_input: tools.messageTool,
  // Newer models call it in a namespace, which Codex joins on with no separator.
  collaborationspawn_agent: spawnTool(({ fork_turns: turns }) =>
    turns === "none" ? undefined : 'Set fork_turns to "none".'
  ),
  collaborationsend_message: tools.messageTool,
  collaborationfollowup_task: tools.messageTool,
};

function isOnWindows({ cwd }: JsonObject): boolean {
  return /^[a-z]:[\\/]/i.test(asText(cwd) ?? "");
}

/** The tool is called Bash on Windows too, where the shell is PowerShell. */
function readCall(payload: JsonObject): ToolCall | undefined {
  const call = tools.readCall(TOOLS, payload);
  if (call?.action.kind === "shell" && isOnWindows(payload)) call.action.dialect = "powershell";
  return call;
}

/** A command that failed is reported like one that passed. Only the transcript tells them apart. */
function readResult({ action }: ToolCall, payload: JsonObject, lines: Iterable<string>): ToolResult {
  const { tool_response: response, tool_use_id: id } = payload;
  const output = typeof response === "string" ? response : JSON.stringify(response ?? "");
  return { output, body: response, exitCode: action.kind === "shell" ? exitCodeOf(asText(id), lines) : undefined };
}

function readDetail(name: string, payload: JsonObject, lines: () => Iterable<string>): EventDetail | Decoded {
  const agentType = asText(payload.agent_type);
  switch (name) {
    case "PreToolUse":
    case "PostToolUse": {
      const call = readCall(payload);
      if (!call) return { fault: `the ${name} payload does not say what the tool does` };
      return name === "PreToolUse"
        ? { kind: "tool-before", call, canAsk: false, preview: false }
        : { kind: "tool-after", call, result: readResult(call, payload, lines()) };
    }
    case "SessionStart": {
      const { source } = payload;
      return { kind: "session-start", source: source === "resume" || source === "compact" ? source : "new" };
    }
    case "SessionEnd":
      return { kind: "session-end" };
    case "UserPromptSubmit": {
      // A subagent's task arrives as a prompt in its parent's session.
      const automatic = asText(payload.agent_id) !== undefined;
      return { kind: "prompt-submit", prompt: asText(payload.prompt) ?? "", automatic };
    }
    case "SubagentStart":
      return { kind: "subagent-start", agentType, agentTranscript: asText(payload.transcript_path) };
    case "SubagentStop":
      return { kind: "subagent-stop", agentType, completed: true, reply: asText(payload.last_assistant_message) };
    case "Stop":
      return {
        kind: "stop",
        completed: true,
        continued: payload.stop_hook_active === true,
        reply: asText(payload.last_assistant_message),
        contextWindow: contextWindowIn(lines()),
      };
    case "PreCompact":
      return { kind: "compact-before", trigger: asText(payload.trigger) ?? "unknown" };
    default:
      return UNHEARD.includes(name) ? { ignored: true } : { fault: `"${name}" is not an event that tlc knows` };
  }
}

export const decode: Decode = (payload, host, { handler, linesOf }) => {
  const name = eventName(payload, SUBSCRIPTIONS, handler, UNHEARD);
  const transcript = asText(payload.transcript_path);
  const detail = readDetail(name, payload, () => transcript === undefined ? [] : linesOf(transcript));
  if (!("kind" in detail)) return detail;
  // `cwd` is wherever the model sent this call. The hook itself is started in the folder that the session is in.
  const workspaces = asTexts([payload.workspace_cwd ?? (isOnWindows(payload) ? undefined : host.env("PWD"))]);
  const caller = { agentType: asText(payload.agent_type), model: asText(payload.model) };
  const origin = { cwd: asText(payload.cwd), workspaces, caller, transcript };
  return { event: { session: asText(payload.session_id) ?? "unknown", ...origin, ...detail } };
};
