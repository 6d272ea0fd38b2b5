// opencode's side: turns its hooks and events into tlc's, and applies the replies.
import { writeSync } from "node:fs";
import { argv } from "node:process";
import { isMainThread } from "node:worker_threads";
import { connect, textIn, within, withText } from "../shared/plugin/bridge.js";

/** They change nothing and show no file's content, so they go on when tlc cannot be reached. */
const INERT = ["glob", "question", "todowrite"];

/** `opencode run` exits at the first stop, but waits for `dispose`, so the agent is sent back from there. */
const ONE_SHOT = isMainThread && argv.includes("run");
const EXIT_WAIT_SECONDS = 5;

/** The hooks of a run that is exiting. A prompt sent then loads the plugin again, and must find the same sessions. */
let exiting;

function newSession(id, parent, resumed) {
  const session = { id, resumed, prompts: 0, held: [], calls: new Set(), replies: new Map(), texts: new Map() };
  return Object.assign(session, parent ? { root: parent.root } : { root: session, usage: new Map(), busy: new Set() });
}

function usageOf({ id, modelID: model, tokens: { input, output, reasoning = 0, cache } }) {
  return { id, model, input, output: output + reasoning, cacheRead: cache?.read, cacheWrite: cache?.write };
}

/** `opencode run` puts a prompt in quotes, and quoted words would not count as the user's own. */
function unquoted(prompt) {
  return prompt.replace(/^"((?:\\"|[^"])*)"(?=\n|$)/, (_, words) => words.replaceAll('\\"', '"'));
}

/** The text of the agent's messages, or of its summaries. */
function textsOf({ texts, replies }, { summaries }) {
  return [...texts.values()]
    .filter(({ messageID }) => replies.has(messageID) && Boolean(replies.get(messageID).summary) === summaries)
    .map(({ text }) => text);
}

export function tlc({ client, directory }) {
  if (exiting) return Promise.resolve(exiting);
  const { send, check } = connect(HOOKS, tell);
  const sessions = new Map();
  /** The host waits for no event handler, so `dispose` waits for them. */
  const pending = new Set();
  let servers = [];
  let closing = false;
  const closed = Promise.withResolvers();

  async function tell(message) {
    try {
      // The terminal interface runs plugins in a worker, and stderr would write over it.
      if (isMainThread) writeSync(2, `${message}\n`);
      if (!closing) await client.tui.showToast({ body: { message, variant: "warning", duration: 15_000 } });
    } catch {
      // There is no other way to reach the user.
    }
  }

  async function open(id, created) {
    const info = created ?? (await client.session.get({ path: { id } }).catch(() => {}))?.data;
    return newSession(id, info?.parentID && await sessionOf(info.parentID), !created);
  }

  function sessionOf(id, created) {
    if (!sessions.has(id)) sessions.set(id, open(id, created));
    return sessions.get(id);
  }

  function about(session, fields) {
    const agent_type = session.root === session ? undefined : session.message?.agent ?? "subagent";
    return {
      session_id: session.root.id,
      cwd: directory,
      agent_type,
      model: session.message?.model?.modelID,
      ...fields,
    };
  }

  function aboutCall(session, tool_name, tool_input, fields) {
    return about(session, { tool_name, tool_input, mcp_servers: servers, ...fields });
  }

  /** Context waits in the session until there is a prompt or a result to carry it. */
  async function forward(session, handler, fields) {
    const reply = await send(handler, fields);
    if (reply.context) session.held.push(reply.context);
    return reply;
  }

  async function prompted(session, parts) {
    const prompt = textIn(parts.filter(({ synthetic }) => !synthetic));
    session.continued = prompt === session.followUp;
    const automatic = session.continued || parts.every(({ synthetic }) => synthetic);
    if (!automatic) {
      session.followUp = undefined;
      session.texts.clear();
      session.replies.clear();
    }
    if (session.prompts++ === 0) await forward(session, "session-start", about(session, { resumed: session.resumed }));
    await forward(session, "prompt-submit", about(session, { prompt: unquoted(prompt), automatic }));
  }

  async function sendBack(session, followUp) {
    session.followUp = followUp;
    // A run may be interactive, and then it does not exit.
    if (ONE_SHOT) await within(EXIT_WAIT_SECONDS, closed.promise);
    else if (closing) return;
    // Left out, the agent and model would be the defaults, and a planning agent would become one that edits.
    const { agent, model, variant = model?.variant } = session.message;
    const body = { agent, model, variant, parts: [{ type: "text", text: followUp }] };
    const waits = closing;
    if (waits) tell("tlc: the checks fail, so the agent goes back to work.");
    const sent = await client.session[waits ? "prompt" : "promptAsync"]({ path: { id: session.id }, body })
      .catch((error) => ({ error }));
    if (sent?.error) reportUnfixed(session, "opencode did not take the follow-up");
    // The run has stopped printing.
    else if (waits) tell(textIn(sent.data?.parts));
  }

  function reportUnfixed(session, why) {
    tell(`tlc: the checks fail, and the agent has not fixed them: ${why}.\n${session.followUp}`);
    session.followUp = undefined;
  }

  async function idle(session) {
    // It goes idle twice after an error, and after work that no prompt began.
    if (!session.working) return;
    session.working = false;
    const { root, continued, prompts } = session;
    // A turn that ends on a tool call was ended by the user, who refused that call.
    const { finish, error } = [...session.replies.values()].findLast(({ summary }) => !summary) ?? {};
    const completed = Boolean(finish) && finish !== "tool-calls" && !error;
    if (root !== session) {
      root.busy.delete(session);
      // The parent's next call or stop may depend on what this one said.
      return await (root.reported = send(
        "subagent-stop",
        about(session, { completed, reply: textsOf(session, { summaries: false }).at(-1) }),
      ));
    }
    if (completed) session.followUp = undefined;
    const usage = [...session.usage.values()];
    session.usage.clear();
    const fields = { completed, continued, waiting: session.busy.size > 0, usage };
    await Promise.all([session.failure, session.reported]);
    const { followUp } = await send(
      "stop",
      about(session, { ...fields, messages: textsOf(session, { summaries: false }) }),
    );
    if (!followUp) return;
    if (session.prompts === prompts) return await sendBack(session, followUp);
    tell(`tlc: the last turn's checks failed while you were starting this one.\n${followUp}`);
  }

  const EVENTS = {
    "session.created"() {},
    "session.idle": idle,
    // A run that is exiting answers no request, and would wait for ever.
    "permission.asked"({ id }, { id: permissionID }) {
      if (!exiting) return;
      return client.postSessionIdPermissionsPermissionId({ path: { id, permissionID }, body: { response: "reject" } });
    },
    "session.compacted"(session) {
      const summary = textsOf(session, { summaries: true }).at(-1) ?? "";
      return session.root === session && send("compact-before", about(session, { summary }));
    },
    "message.updated"(session, { info }) {
      if (info.role !== "assistant") return;
      const counted = session.replies.get(info.id)?.time?.completed;
      session.replies.set(info.id, structuredClone(info));
      if (info.time?.completed && info.tokens && !counted) session.root.usage.set(info.id, usageOf(info));
    },
    "message.part.updated"(session, { part }) {
      if (part.type === "text" && session.replies.has(part.messageID)) session.texts.set(part.id, part);
      // The after hook does not fire for an error. A call that we refused ends as one too, and is not in `calls`.
      if (part.state?.status !== "error" || !session.calls.delete(part.callID)) return;
      const fields = aboutCall(session, part.tool, part.state.input, { output: part.state.error });
      return session.failure = forward(session, "tool-failure", fields);
    },
  };

  const hooks = {
    config(config) {
      servers = Object.keys(config.mcp ?? {});
    },

    event({ event: { type, properties } }) {
      if (!Object.hasOwn(EVENTS, type)) return;
      const work = sessionOf(properties.sessionID, type === "session.created" ? properties.info : undefined)
        .then((session) => EVENTS[type](session, properties))
        .catch((error) => tell(`tlc: its plugin failed on ${type}: ${error.message}`))
        .finally(() => pending.delete(work));
      pending.add(work);
    },

    async "chat.message"({ sessionID }, { message, parts }) {
      const session = Object.assign(await sessionOf(sessionID), { message, working: true });
      if (session.root === session) await prompted(session, parts);
      else {
        session.root.busy.add(session);
        await forward(session, "subagent-start", about(session));
      }
      if (session.held.length === 0) return;
      // Parts are sorted by id, and this one belongs after the user's.
      const id = `${parts.at(-1)?.id ?? `prt_${message.id}`}tlc`;
      const text = session.held.splice(0).join("\n\n");
      parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
    },

    async "tool.execute.before"({ tool, sessionID, callID }, { args }) {
      const session = await sessionOf(sessionID);
      await Promise.all([session.failure, session.reported]);
      const { verdict, reason } = await check(aboutCall(session, tool, args), INERT.includes(tool));
      if (verdict) throw new Error(reason);
      session.calls.add(callID);
    },

    async "tool.execute.after"({ tool, sessionID, callID, args }, result) {
      // A subagent that was started by a command and failed has no result.
      if (!result) return;
      const session = await sessionOf(sessionID);
      session.calls.delete(callID);
      // An MCP tool's result is still a list of blocks here.
      const blocks = Array.isArray(result.content) ? result.content : undefined;
      const fields = { output: blocks ? textIn(blocks) : result.output, details: { exit: result.metadata?.exit } };
      const { output } = await forward(session, "tool-after", aboutCall(session, tool, args, fields));
      if (output && blocks) blocks.splice(0, blocks.length, ...withText(blocks, output));
      else if (output) result.output = output;
      for (const text of session.held.splice(0)) {
        if (blocks) blocks.push({ type: "text", text });
        else result.output += `\n\n${text}`;
      }
    },

    async "experimental.session.compacting"({ sessionID }) {
      const session = await sessionOf(sessionID);
      if (session.root === session) await send("compact-before", about(session));
    },

    async dispose() {
      closing = true;
      // This copy still hears every event.
      if (ONE_SHOT) exiting = { ...hooks, event() {}, dispose() {} };
      closed.resolve();
      while (pending.size > 0) await Promise.all(pending);
      for (const session of await Promise.all(sessions.values())) {
        if (session.followUp) reportUnfixed(session, "opencode is exiting");
        if (session.prompts > 0) await send("session-end", about(session));
      }
    },
  };
  return Promise.resolve(hooks);
}
