// What our plugins send and read. They speak for their host, so an event goes by the name of its handler.
import { asCount, asObjects, asText, asTexts, type JsonObject } from "../../../core/lib/json.ts";
import { type EventDetail, HANDLERS, type ToolCall, type Usage } from "../../../core/session/event.ts";
import { explain, type Reply } from "../../../core/session/verdict.ts";
import { type Decode, eventName, type HostEnvironment, type Subscription } from "../provider.ts";

/** A plugin sends a turn's messages with its stop, and stays loaded whatever becomes of the settings. */
const UNUSED: readonly string[] = ["response-after", "session-change"];

export const SUBSCRIPTIONS: readonly Subscription[] = HANDLERS.filter((handler) => !UNUSED.includes(handler))
  .map((handler) => ({ event: handler, handler }));

/** The part of a payload that is in the host's own words. */
export interface Dialect {
  /** `cwd` is the call's own working directory, if it names one. */
  call(payload: JsonObject, host: HostEnvironment): (ToolCall & { cwd?: string }) | undefined;
  /** Asked of shell calls only. */
  exitCode(payload: JsonObject, failed: boolean): number | undefined;
}

function usageOf(row: JsonObject): Usage {
  return {
    id: String(row.id),
    model: asText(row.model),
    input: asCount(row.input),
    output: asCount(row.output),
    cacheRead: asCount(row.cacheRead),
    cacheWrite: asCount(row.cacheWrite),
  };
}

function readToolEvent(name: string, payload: JsonObject, call: ToolCall, dialect: Dialect): EventDetail {
  if (name === "tool-before") return { kind: name, call, canAsk: payload.can_ask === true, preview: false };
  const failed = name === "tool-failure";
  const ranToEnd = call.action.kind === "shell" && !call.action.background;
  const exitCode = ranToEnd ? dialect.exitCode(payload, failed) : undefined;
  return { kind: failed ? name : "tool-after", call, result: { exitCode, output: asText(payload.output) ?? "" } };
}

function readDetail(name: string, payload: JsonObject): EventDetail | undefined {
  const completed = payload.completed === true;
  switch (name) {
    case "session-start":
      return { kind: name, source: payload.resumed === true ? "resume" : "new" };
    case "session-end":
      return { kind: name };
    case "prompt-submit":
      return { kind: name, prompt: asText(payload.prompt) ?? "", automatic: payload.automatic === true };
    case "subagent-start":
      return { kind: name, agentType: asText(payload.agent_type) };
    case "subagent-stop":
      return { kind: name, agentType: asText(payload.agent_type), completed, reply: asText(payload.reply) };
    case "stop": {
      const messages = asTexts(payload.messages);
      return {
        kind: name,
        completed,
        continued: payload.continued === true,
        waiting: payload.waiting === true,
        reply: messages.at(-1),
        messages,
        usage: asObjects(payload.usage).map(usageOf),
      };
    }
    case "compact-before": {
      const summary = typeof payload.summary === "string" ? payload.summary : undefined;
      return { kind: name, trigger: asText(payload.trigger) ?? "unknown", summary };
    }
  }
}

export function decoderFor(dialect: Dialect): Decode {
  return (payload, host, { handler }) => {
    const name = eventName(payload, SUBSCRIPTIONS, handler);
    const isCall = /^tool-(before|after|failure)$/.test(name);
    const call = isCall ? dialect.call(payload, host) : undefined;
    if (isCall && !call) return { fault: `the ${name} payload does not say what the tool does` };
    const detail = call
      ? readToolEvent(name, payload, { tool: call.tool, action: call.action }, dialect)
      : readDetail(name, payload);
    if (!detail) return { fault: `"${name}" is not an event that tlc knows` };
    const origin = {
      session: asText(payload.session_id) ?? "unknown",
      cwd: call?.cwd ?? asText(payload.cwd),
      workspaces: asTexts([payload.cwd]),
      caller: { agentType: asText(payload.agent_type), model: asText(payload.model), effort: asText(payload.effort) },
    };
    return { event: { ...origin, ...detail } };
  };
}

export function encode({ objection, followUp, context, notice, replacement }: Reply): string {
  const reason = objection && explain(objection);
  const text = JSON.stringify({
    verdict: objection?.verdict,
    reason,
    followUp,
    context,
    notice,
    output: replacement?.body,
  });
  return text === "{}" ? "" : text;
}
