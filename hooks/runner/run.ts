// The path that every hook takes: decode, handle, fit to the host, reply, record.
import { finishReply } from "../../core/events/reply.ts";
import { unchecked } from "../../core/floor/unchecked.ts";
import type { JsonObject } from "../../core/lib/json.ts";
import { messageOf } from "../../core/lib/text.ts";
import type { Policy } from "../../core/policy/policy.ts";
import { fitReply } from "../../core/session/capabilities.ts";
import type { HandlerName, HookEvent } from "../../core/session/event.ts";
import type { Session } from "../../core/session/session.ts";
import type { Reply } from "../../core/session/verdict.ts";
import { type OpenSession, openSession } from "../../platform/events/open-session.ts";
import { commandLine, exit, thisMachine, writeStderr, writeStdout } from "../../platform/os/system.ts";
import { isPruningDue } from "../../platform/session/prune-stamp.ts";
import { providerNamed } from "../../providers/registry.ts";
import { SHARED_SUFFIX } from "../../providers/shared/hook-command.ts";
import type { Provider } from "../../providers/shared/provider.ts";
import { receive } from "./receive.ts";

/** Runs an event's pipeline over its adapters. `flaw` says why part of the event may be missing. */
type Handler<Kind extends HandlerName> = (open: OpenSession<HookEvent<Kind>>, flaw?: string) => Reply | Promise<Reply>;

/** A hook's entry point. It takes the host's name, which the installer writes into the hook command. */
export type Entry = (host?: string) => Promise<void>;

async function handleSafely(name: HandlerName, session: Session, handle: () => Reply | Promise<Reply>): Promise<Reply> {
  try {
    return await handle();
  } catch (error) {
    session.fault(`the ${name} hook failed: ${messageOf(error)}`);
    return name === "tool-before" ? { objection: unchecked("tlc failed while judging it") } : {};
  }
}

/** The debug record, and the hourly pruning. */
async function keepRecords(
  name: HandlerName,
  open: OpenSession,
  fields: JsonObject,
  reply: Reply,
  policy?: Policy,
): Promise<void> {
  const { session, project, machine } = open;
  const obs = policy?.config.obs;
  if (obs?.includePayloads || machine.env("TLC_DEBUG") === "1") {
    const { trace } = await import("../../platform/records/trace.ts");
    session.attempt(
      "write the debug record",
      () => trace(open, name, reply.maskPayload?.(fields) ?? fields, reply, obs),
    );
  }
  session.flushRecords();
  // A session may last for weeks, and some hosts report no start.
  if (
    policy && (name === "session-start" || name === "stop") &&
    session.attempt("read the state", () => isPruningDue(project))
  ) {
    await (await import("../../platform/records/upkeep.ts")).keepUp(session, project, machine, policy);
  }
}

async function answer<Kind extends HandlerName>(
  name: Kind,
  handle: Handler<Kind>,
  wired: Provider,
  shared: boolean,
  asked: { event?: unknown },
): Promise<string> {
  const machine = thisMachine();
  const received = await receive(name, wired, shared, machine);
  const { provider, fields } = received;
  asked.event = fields.hook_event_name;
  if ("ignored" in received) return provider.encode({}, name);
  const open = openSession(received.event, provider, machine);
  const { session } = open;

  let draft: Reply = {};
  if ("fault" in received) {
    session.fault(
      `the ${name} hook could not read what ${provider.title} sent: ${received.fault}. If this repeats, run \`tlc install\``,
    );
    if (name === "tool-after" || name === "tool-failure") {
      session.warn("that call's output was not scanned for secrets.");
    }
    // Something was about to run, and we cannot see what.
    if (name === "tool-before" && received.hidesCall) draft = { objection: unchecked(received.fault) };
    await keepRecords(name, open, fields, draft);
  } else {
    const { flaw } = received;
    if (flaw) session.fault(`${flaw}, so the ${name} hook saw only its start`);
    draft = await handleSafely(name, session, () => handle(open as OpenSession<HookEvent<Kind>>, flaw));
    await keepRecords(name, open, fields, draft, await open.policy().catch(() => undefined));
  }

  const { reply, warnings } = finishReply(session, name, draft);
  writeStderr(warnings.map((warning) => `tlc: ${warning}\n`).join(""));
  return provider.encode(reply, name, asked.event);
}

export function defineHook<Kind extends HandlerName>(name: Kind, handle: Handler<Kind>): Entry {
  return async (host = commandLine()[0] ?? "") => {
    // A missing file is an exception, and collecting its stack is a large part of a hook's time.
    Error.stackTraceLimit = 0;
    const provider = providerNamed(host.replace(SHARED_SUFFIX, ""));
    if (!provider) throw new Error(`the hook command names an unknown host, "${host}". Run \`tlc install\` again.`);
    // A host drops a refusal that names the wrong event, so the last resort must know it too.
    const asked: { event?: unknown } = {};
    try {
      writeStdout(await answer(name, handle, provider, host.endsWith(SHARED_SUFFIX), asked));
    } catch (error) {
      // The runner itself broke, so nothing is known: an exit without a reply would let the call run unseen.
      const reply = {
        objection: unchecked("tlc failed while judging it"),
        notice: `tlc: the ${name} hook failed: ${messageOf(error)}`,
      };
      writeStdout(provider.encode(fitReply(reply, name, false, provider.capabilities), name, asked.event));
    }
    // The host waits for the process to end, and Deno's own shutdown would close and reopen its cache's logs.
    exit(0);
  };
}
