// oh-my-pi's side: turns its events into tlc's, and applies the replies.
import { writeSync } from "node:fs";
import { connect, textIn, within, withText } from "../shared/plugin/bridge.js";

/** They change nothing and show no file's content, so they go on when tlc cannot be reached. */
const INERT = ["ask", "glob", "todo", "yield"];

/** The host drops a handler after 30 seconds, and takes that for no objection. */
const SLICE_SECONDS = 25;

/** A subagent loads its own copy of this file, and finds its parent here. */
const sessions = globalThis[Symbol.for("tlc.sessions")] ??= new Map();

function open({ sessionManager: log }) {
  const entries = log.getEntries();
  const agent = entries.find(({ type }) => type === "session_init");
  const known = [...sessions.values()];
  // A session that is not saved has no file to be known by.
  const parent = agent && (known.find(({ file }) => file && file === log.getHeader()?.parentSession) ?? known.at(-1));
  const session = {
    id: log.getSessionId(),
    file: log.getSessionFile(),
    resumed: entries.some(({ type }) => type === "message"),
    agentType: parent && (agent.agent ?? "task"),
    messages: [],
    usage: [],
  };
  return Object.assign(session, { root: parent?.root ?? session });
}

export default function tlc(pi) {
  const { send, check } = connect(HOOKS, tell);
  let current;
  let checking;

  function tell(message) {
    try {
      const { hasUI, ui } = current.root.ctx;
      if (hasUI) ui.notify(message, "warning");
      else writeSync(2, `${message}\n`);
    } catch {
      // There is no other way to reach the user.
    }
  }

  function on(name, handle) {
    pi.on(name, (event, ctx) => {
      const id = ctx.sessionManager.getSessionId();
      if (!sessions.has(id)) sessions.set(id, open(ctx));
      current = Object.assign(sessions.get(id), { ctx });
      return handle(current, event);
    });
  }

  function about({ root, agentType, ctx }, fields) {
    const caller = { agent_type: agentType, model: ctx.model?.id, effort: pi.getThinkingLevel() };
    return { session_id: root.id, cwd: ctx.cwd, ...caller, ...fields };
  }

  async function contextFrom(handler, fields) {
    const { context } = await send(handler, fields);
    return context ? { message: { customType: "tlc", content: context, display: false } } : undefined;
  }

  function stop(session, fields, signal) {
    session.working = false;
    const { messages, usage } = session;
    return send("stop", about(session, { ...fields, messages, usage: usage.splice(0) }), signal);
  }

  function endSubagent(session, completed, reply) {
    if (!session.started) return;
    session.started = false;
    return send("subagent-stop", about(session, { completed, reply }));
  }

  // Here and not at `session_start`, which does not fire again for a new or resumed session.
  on("before_agent_start", (session) => {
    if (session.started) return;
    session.started = true;
    const handler = session.agentType ? "subagent-start" : "session-start";
    return contextFrom(handler, about(session, { resumed: session.resumed }));
  });

  on("before_agent_start", (session, { prompt }) => {
    if (session.agentType) return;
    const automatic = Boolean(session.followUp && prompt.includes(session.followUp)) || prompt.startsWith("<system-");
    Object.assign(session, { working: true, followUp: undefined }, automatic ? {} : { messages: [] });
    return contextFrom("prompt-submit", about(session, { prompt, automatic }));
  });

  on("tool_call", async (session, { toolName, input }) => {
    const { hasUI, ui } = session.ctx;
    // One call may start several subagents, each of its own type.
    const tasks = toolName === "task" && input.tasks?.map((task) => ({ ...task, context: input.context }));
    for (const tool_input of tasks?.length > 0 ? tasks : [input]) {
      const fields = about(session, { tool_name: toolName, tool_input, can_ask: hasUI });
      const { verdict, reason } = await check(fields, INERT.includes(toolName));
      if (!verdict) continue;
      if (verdict !== "ask") return { block: true, reason };
      const call = input.command ?? input.code ?? input.path ?? "";
      // The host's clock stands still while a dialog is open.
      if (await ui.confirm(`Run this ${toolName} call?`, `${call}\n\n${reason}`) !== true) {
        return { block: true, reason: `${reason} The user declined it.` };
      }
    }
  });

  on("tool_result", async (session, { toolName, input, content, details, isError }) => {
    if (session.agentType && toolName === "yield" && !isError) {
      return void await endSubagent(
        session,
        details?.status !== "aborted",
        JSON.stringify(details?.data ?? session.said),
      );
    }
    const { exitCode, timedOut, async: job } = details ?? {};
    const result = { output: textIn(content), details: { exitCode, timedOut, async: job } };
    const fields = about(session, { tool_name: toolName, tool_input: input, ...result });
    const { context, output } = await send(isError ? "tool-failure" : "tool-after", fields);
    if (!context && !output) return;
    const blocks = output ? withText(content, output) : content;
    return { content: context ? [...blocks, { type: "text", text: context }] : blocks };
  });

  on("message_end", (session, { message: { role, content, model, usage, responseId, timestamp } }) => {
    if (role !== "assistant") return;
    if (!session.agentType) session.messages.push(textIn(content));
    else session.said = textIn(content) || session.said;
    if (!usage) return;
    const { input, output, cacheRead, cacheWrite } = usage;
    session.root.usage.push({
      id: `${responseId ?? session.id}-${timestamp}`,
      model,
      input,
      output,
      cacheRead,
      cacheWrite,
    });
  });

  on("session_stop", (session, { stop_hook_active: continued, last_assistant_message: last, signal }) => {
    const completed = !["aborted", "error"].includes(last?.stopReason);
    checking = stop(session, { completed, continued }, signal);
  });

  // Each handler has its own 30 seconds and they run in turn, so a row of them outlasts the stop hook's own timeout.
  for (let waited = 0; waited <= HOOKS.stop.seconds; waited += SLICE_SECONDS) {
    on("session_stop", async (session) => {
      const reply = checking && await within(SLICE_SECONDS, checking);
      if (!reply) return;
      checking = undefined;
      session.followUp = reply.followUp;
      return reply.followUp ? { decision: "block", reason: reply.followUp } : undefined;
    });
  }

  // An interrupted turn has no `session_stop`, and has still used tokens.
  on("agent_end", async (session, { willContinue }) => {
    if (session.working && !willContinue) await within(SLICE_SECONDS, stop(session, { completed: false }));
  });

  on("session_compact", async (session, { compactionEntry }) => {
    if (session.agentType) return;
    await send("compact-before", about(session));
    await send("compact-before", about(session, { summary: compactionEntry?.summary ?? "" }));
  });

  on("session_shutdown", async (session) => {
    sessions.delete(session.id);
    // The host allows two seconds, and the hook can finish without it.
    if (session.agentType) await within(1.5, endSubagent(session, false));
    else if (session.started) await within(1.5, send("session-end", about(session)));
  });
}
