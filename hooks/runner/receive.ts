// From a host's payload to our event.
import type { JsonObject } from "../../core/lib/json.ts";
import type { HandlerName, HookEvent } from "../../core/session/event.ts";
import { linesBackwards } from "../../platform/os/lines.ts";
import type { Machine } from "../../platform/os/system.ts";
import { PROVIDERS } from "../../providers/registry.ts";
import type { Provider } from "../../providers/shared/provider.ts";
import { readPayload } from "./payload.ts";
import { isAnsweredElsewhere } from "./route.ts";

export type Received =
  & { provider: Provider; fields: JsonObject }
  /** Another entry answers it, or it needs no answer. */
  & (
    | { ignored: true }
    /** `flaw` says why part of the event may be missing. */
    | { event: HookEvent; flaw?: string }
    /** The event only stands in, so that the fault has a project and a session to be told in. */
    | { event: HookEvent; fault: string; hidesCall: boolean }
  );

function* linesOf(path: string): Generator<string> {
  try {
    yield* linesBackwards(path);
  } catch {
    // What a transcript would have said stays unknown.
  }
}

export async function receive(
  handler: HandlerName,
  wired: Provider,
  shared: boolean,
  machine: Machine,
): Promise<Received> {
  const { fields, flaw } = readPayload();
  const provider = PROVIDERS.find((other) => other.borrows?.(fields, machine)) ?? wired;
  const { decode } = await provider.decoder();
  const decoded = decode(fields, machine, { handler, borrowed: provider !== wired, shared, linesOf });
  const event = "event" in decoded ? decoded.event : undefined;
  if ("ignored" in decoded || isAnsweredElsewhere({ provider, wired, shared }, handler, event, machine)) {
    return { provider, fields, ignored: true };
  }
  // Some hosts have one event for a call that has ended, however it went.
  const isExpected = event?.kind === handler || (event?.kind === "tool-failure" && handler === "tool-after");
  if (event && isExpected && (!flaw || flaw.hidesInput)) return { provider, fields, event, flaw: flaw?.message };

  const { hook_event_name: _name, ...rest } = fields;
  const origin = decode(rest, machine, { handler: "session-end", borrowed: false, linesOf });
  return {
    provider,
    fields,
    event: "event" in origin ? origin.event : { kind: "session-end", session: "unknown", workspaces: [] },
    fault: flaw?.message ?? ("fault" in decoded ? decoded.fault : `it is wired to the ${decoded.event.kind} event`),
    hidesCall: flaw?.hidesInput || ("fault" in decoded && "tool_name" in fields),
  };
}
