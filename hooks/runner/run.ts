// The path that every hook takes: decode, handle, fit to the host, reply, record.
import { unjudged } from "../../core/floor/unjudged.ts";
import { messageOf } from "../../core/lib/text.ts";
import { fitReply } from "../../core/session/capabilities.ts";
import type { HandlerName, HookEvent } from "../../core/session/event.ts";
import type { Reply } from "../../core/session/verdict.ts";
import { commandLine, exit, type Machine, thisMachine, writeStderr, writeStdout } from "../../platform/os/system.ts";
import { linesBackwards } from "../../platform/records/records.ts";
import { isPruningDue } from "../../platform/session/prune-stamp.ts";
import { providerNamed, PROVIDERS } from "../../providers/registry.ts";
import type { Decode, Provider } from "../../providers/shared/provider.ts";
import { type AnyHook, Hook } from "../../core/session/session.ts";
import { type Payload, readPayload } from "./payload.ts";
import { isAnsweredElsewhere, SHARED_SUFFIX } from "./route.ts";

/** `flaw` says why part of the event may be missing. */
export type Handler<Kind extends HandlerName> = (hook: Hook<Kind>, flaw?: string) => Reply | Promise<Reply>;

/** A hook's entry point. It takes the host's name, which the installer writes into the hook command. */
export type Entry = (host?: string) => Promise<void>;

function* linesOf(path: string): Generator<string> {
  try {
    yield* linesBackwards(path);
  } catch {
    // What a transcript would have said stays unknown.
  }
}

/** Stands in for a payload that named no call, so that the fault has a project and a session to be told in. */
function placeholder(decode: Decode, { fields }: Payload, machine: Machine): HookEvent {
  const { hook_event_name: _name, ...rest } = fields;
  const decoded = decode(rest, machine, { handler: "session-end", borrowed: false, linesOf });
  return "event" in decoded ? decoded.event : { kind: "session-end", session: "unknown", workspaces: [] };
}

async function handleSafely<Kind extends HandlerName>(
  hook: Hook<Kind>,
  step: () => ReturnType<Handler<Kind>>,
): Promise<Reply> {
  try {
    return await step();
  } catch (error) {
    const { kind }: HookEvent = hook.event;
    hook.fault(`the ${kind} hook failed: ${messageOf(error)}`);
    return kind === "tool-before" ? { objection: unjudged("tlc failed while judging it") } : {};
  }
}

async function answer<Kind extends HandlerName>(
  name: Kind,
  handle: Handler<Kind>,
  wired: Provider,
  shared: boolean,
): Promise<string> {
  const machine = thisMachine();
  const payload = readPayload();
  const { fields, flaw } = payload;
  const provider = PROVIDERS.find((other) => other.borrows?.(fields, machine)) ?? wired;
  const borrowed = provider !== wired;
  const { decode } = await provider.decoder();
  const decoded = decode(fields, machine, { handler: name, borrowed, linesOf });
  const origin = "event" in decoded ? decoded.event : undefined;
  if ("ignored" in decoded || isAnsweredElsewhere({ provider, wired, shared }, name, origin, machine)) {
    return provider.encode({}, name);
  }

  // Some hosts have one event for a call that has ended, however it went.
  const kinds: HandlerName[] = name === "tool-after" ? [name, "tool-failure"] : [name];
  const understood = "event" in decoded && kinds.includes(decoded.event.kind) && (!flaw || flaw.hidesInput);
  const hook = new Hook<Kind>(
    (understood ? decoded.event : placeholder(decode, payload, machine)) as HookEvent<Kind>,
    provider,
    machine,
  );
  let reply: Reply = {};
  if (understood) {
    if (flaw) hook.fault(`${flaw.message}, so the ${name} hook saw only its start`);
    reply = await handleSafely(hook, () => handle(hook, flaw?.message));
  } else {
    const why = flaw?.message ??
      ("fault" in decoded ? decoded.fault : `it is wired to the ${decoded.event.kind} event`);
    hook.fault(
      `the ${name} hook could not read what ${provider.title} sent: ${why}. If this repeats, run \`tlc install\``,
    );
    // Something was about to run, and we cannot see what.
    if (name === "tool-before" && (flaw?.hidesInput || "fault" in decoded && "tool_name" in fields)) {
      reply = { objection: unjudged(why) };
    }
  }

  const fit = (draft: Reply): Reply => fitReply(draft, name, understood && canAsk(hook.event), provider.capabilities);
  // The config says how to record, and some handlers have had no need of it.
  const obs = understood ? (await hook.config().catch(() => undefined))?.obs : undefined;
  if (obs?.includePayloads || machine.env("TLC_DEBUG") === "1") {
    await hook.attemptAsync(
      "write the debug record",
      async () => (await import("../../platform/records/trace.ts")).trace(hook as AnyHook, name, fields, reply, obs),
    );
  }
  hook.flushRecords();
  // A session may last for weeks, and some hosts report no start.
  if (
    understood && (name === "session-start" || name === "stop") &&
    hook.attempt("read the state", () => isPruningDue(hook.project))
  ) {
    await (await import("../../platform/records/upkeep.ts")).keepUp(hook as AnyHook);
  }
  const carriesNotice = fit({ ...reply, notice: "?" }).notice !== undefined;
  // What a stop has to tell the user does not come up again, so it waits for the next prompt.
  const postpones = !carriesNotice && name === "stop";
  const { event } = hook as AnyHook;
  const isHeard = carriesNotice && !(event.kind === "session-start" && event.unattended);
  const warnings = hook.takeWarnings(isHeard || postpones).map((line) => `tlc: ${line}`);
  hook.flushRecords();
  // Hosts keep stderr in their hook log, which is all there is on an event that carries no notice.
  if (warnings.length > 0) writeStderr(`${warnings.join("\n")}\n`);
  const notice = [...(reply.notice ? [`tlc: ${reply.notice}`] : []), ...warnings].join("\n");
  if (postpones && notice) {
    hook.attempt(
      "keep a notice",
      () => hook.session.update((state) => state.postponed = [notice.slice("tlc: ".length)]),
    );
  }
  return provider.encode(fit({ ...reply, notice }), name);
}

function canAsk(event: HookEvent): boolean {
  return event.kind === "tool-before" && event.canAsk;
}

export function defineHook<Kind extends HandlerName>(name: Kind, handle: Handler<Kind>): Entry {
  return async (host = commandLine()[0] ?? "") => {
    // A missing file is an exception, and collecting its stack is a large part of a hook's time.
    Error.stackTraceLimit = 0;
    const provider = providerNamed(host.replace(SHARED_SUFFIX, ""));
    if (!provider) throw new Error(`the hook command names an unknown host, "${host}". Run \`tlc install\` again.`);
    try {
      writeStdout(await answer(name, handle, provider, host.endsWith(SHARED_SUFFIX)));
    } catch (error) {
      // The runner itself broke, so nothing is known: an exit without a reply would let the call run unseen.
      const reply = {
        objection: unjudged("tlc failed while judging it"),
        notice: `tlc: the ${name} hook failed: ${messageOf(error)}`,
      };
      writeStdout(provider.encode(fitReply(reply, name, false, provider.capabilities), name));
    }
    // The host waits for the process to end, and Deno's own shutdown would close and reopen its cache's logs.
    exit(0);
  };
}
