import { asObject, asText, asTexts, type JsonObject } from "../../core/lib/json.ts";
import { resolve } from "../../core/lib/paths.ts";
import type { EventDetail } from "../../core/session/event.ts";
import { type Decode, type Decoded, eventName } from "../shared/provider.ts";
import { readCall, readResult, SHELL } from "./calls.ts";
import { SUBSCRIPTIONS, UNHEARD } from "./events.ts";
import { isAutomatic, wasJustCompacted, wasSentBack, withoutHookContext } from "./rows.ts";

function readToolEvent(name: string, payload: JsonObject): EventDetail | Decoded {
  const call = readCall(payload);
  if (!call) return { fault: `the ${name} payload does not say what the tool does` };
  // A headless run waits for ever on an ask, and nothing tells a hook whether the run is headless.
  if (name === "BeforeTool") return { kind: "tool-before", call, canAsk: false, preview: false };
  const response = asObject(payload.tool_response);
  return { kind: response.error ? "tool-failure" : "tool-after", call, result: readResult(call, response) };
}

function readDetail(name: string, payload: JsonObject, history: Iterable<string>): EventDetail | Decoded {
  switch (name) {
    case "BeforeTool":
    case "AfterTool":
      return readToolEvent(name, payload);
    case "SessionStart":
      return { kind: "session-start", source: payload.source === "resume" ? "resume" : "new" };
    case "SessionEnd":
      return { kind: "session-end" };
    case "BeforeAgent": {
      const prompt = withoutHookContext(asText(payload.prompt) ?? "");
      return { kind: "prompt-submit", prompt, automatic: isAutomatic(prompt) };
    }
    case "AfterAgent":
      return {
        kind: "stop",
        completed: true,
        // The host's flag is lost as soon as the agent calls a tool.
        continued: payload.stop_hook_active === true || wasSentBack(history),
        // This is all that was said in the turn, run together. The transcript keeps the messages apart.
        reply: asText(payload.transcript_path) ? undefined : asText(payload.prompt_response),
      };
    case "PreCompress":
      // It fires before every request, so it is only the occasion to look for a compaction that has happened.
      return wasJustCompacted(history) ? { kind: "compact-before", trigger: "unknown" } : { ignored: true };
    default:
      return UNHEARD.includes(name) ? { ignored: true } : { fault: `"${name}" is not an event that tlc knows` };
  }
}

export const decode: Decode = (payload, host, { handler, linesOf }) => {
  const name = eventName(payload, SUBSCRIPTIONS, handler, UNHEARD);
  const transcript = asText(payload.transcript_path);
  const detail = readDetail(name, payload, transcript ? linesOf(transcript) : []);
  if (!("kind" in detail)) return detail;
  const opened = asText(payload.cwd) ?? asText(host.env("GEMINI_PROJECT_DIR"));
  const directory = payload.tool_name === SHELL ? asText(asObject(payload.tool_input).dir_path) : undefined;
  const cwd = opened && directory ? resolve(opened, directory) : opened;
  const session = asText(payload.session_id) ?? "unknown";
  return { event: { session, cwd, workspaces: asTexts([opened]), transcript, ...detail } };
};
