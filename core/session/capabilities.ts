import type { Action, HandlerName } from "./event.ts";
import type { Objection, Reply } from "./verdict.ts";

/** What some hosts report and others do not. */
export type Signal = "effort" | "agent-type" | "usage";

/** What a host's hooks can carry. Core adapts to this, never to a host's name. */
export interface Capabilities {
  signals: readonly Signal[];
  /** The events on which a refusal is honoured. */
  objectionOn: readonly HandlerName[];
  /** The events on which a message for the user is accepted. */
  noticeOn: readonly HandlerName[];
  /** The events on which text for the model is accepted. */
  contextOn: readonly HandlerName[];
  /** How much of it arrives whole, in characters. */
  contextLimit: number;
  /** Whether it always arrives at the start of a session. If not, standing text goes into the host's rules file. */
  reliableContext: boolean;
  /** Whether the session-start event fires again after a compaction. */
  restartsAfterCompaction: boolean;
  /** Whether the prompt event fires in every mode, headless too. */
  alwaysPrompts: boolean;
  /** Whether the session-start event may run beside the first prompt event, or after it. */
  startsLate?: boolean;
  /** Whether a notice sent beside a refusal stays hidden from the model. */
  privateNotice: boolean;
  /** Whether an edit arrives as a write of the file's whole new text. */
  editsAsWrites?: boolean;
  /** What the user types before a shell command to run it from the host's prompt. */
  shellEscape?: string;
  /** The events on which a call's result can be replaced before the model reads it. `only` narrows that to some tools. */
  replaces?: { on: readonly HandlerName[]; only?: readonly Action["kind"][] };
}

export function canReplace({ replaces }: Capabilities, event: HandlerName, { kind }: Action): boolean {
  return replaces !== undefined && replaces.on.includes(event) && (replaces.only?.includes(kind) ?? true);
}

/** An ask that would reach nobody becomes a deny. */
export function fitObjection(objection: Objection, canAsk: boolean): Objection {
  if (objection.verdict === "deny" || canAsk) return objection;
  return { ...objection, verdict: "deny", instead: `It needs the user's approval. ${objection.instead}` };
}

/** Cuts a reply down to what the host will honour on this event. */
export function fitReply(reply: Reply, handler: HandlerName, canAsk: boolean, capabilities: Capabilities): Reply {
  const objection = reply.objection && capabilities.objectionOn.includes(handler)
    ? fitObjection(reply.objection, canAsk)
    : undefined;
  const carriesNotice = capabilities.noticeOn.includes(handler) && (!objection || capabilities.privateNotice);
  return {
    objection,
    followUp: handler === "stop" ? reply.followUp : undefined,
    context: capabilities.contextOn.includes(handler) && reply.context ? reply.context : undefined,
    notice: carriesNotice && reply.notice ? reply.notice : undefined,
    ...reply.prompt && !objection ? { prompt: reply.prompt } : {},
    ...reply.replacement && capabilities.replaces?.on.includes(handler) ? { replacement: reply.replacement } : {},
  };
}
