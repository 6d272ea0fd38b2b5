// What every host's payload is decoded into.
import type { JsonObject } from "../lib/json.ts";

export const HANDLERS = [
  "session-start",
  "session-end",
  "prompt-submit",
  "tool-before",
  "tool-after",
  "tool-failure",
  "subagent-start",
  "subagent-stop",
  "stop",
  "compact-before",
  "response-after",
  "session-change",
] as const;

export type HandlerName = typeof HANDLERS[number];

export type FileChange =
  | { kind: "replace"; path: string; text: string }
  | { kind: "edit"; path: string; before: string; after: string }
  | { kind: "delete"; path: string };

/** A tool call, free of any host's tool names. Paths are as the host sent them. */
export type Action =
  | { kind: "shell"; command: string; dialect: "bash" | "powershell"; background: boolean }
  | { kind: "read"; path: string }
  /** A search that shows matching lines, and `context` lines around each. One that lists only file names is `other`. */
  | { kind: "search"; path: string; pattern: string; glob?: string; context?: number }
  | { kind: "write"; changes: FileChange[] }
  /** A web search has no address. */
  | { kind: "fetch"; url: string }
  | { kind: "mcp"; server: string; tool: string; input?: JsonObject }
  | {
    kind: "spawn";
    agentType?: string;
    model?: string;
    /** All that the call tells the subagent. */
    prompt?: string;
    /** Set if the subagent also gets an earlier conversation: a sentence on how to spawn it without. */
    inherits?: string;
    /** Marks a second look at a spawn, for the model that the host chose. */
    settled?: boolean;
  }
  /** `toAgent` marks a message to a subagent that has been spawned. */
  | { kind: "other"; toAgent?: boolean };

export interface ToolCall {
  /** The host's own name for the tool, for records and for rules that the operator writes. */
  tool: string;
  action: Action;
  /** Set where the host shows one call as several, as when an edit is preceded by a read. */
  id?: string;
}

/** Lowest first. */
export const EFFORTS = ["low", "medium", "high", "xhigh", "max"] as const;

/** Who makes a call, as far as the host says. */
export interface Caller {
  /** Set inside a subagent. */
  agentType?: string;
  model?: string;
  effort?: string;
}

export interface ToolResult {
  /** Absent when the host does not say, or when the call may not have run to its end. */
  exitCode?: number;
  output: string;
  /** All that the model is given, in the host's own shape, where that is more than `output`. */
  body?: unknown;
}

/** The tokens of one request, or of one turn where a host reports no more. `input` leaves out what the cache served. */
export interface Usage {
  id: string;
  model?: string;
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** The part of `cacheWrite` that is kept for an hour, at a higher price. */
  cacheWriteHour?: number;
}

export interface Origin {
  session: string;
  /** The agent's working directory, when the host gives one. */
  cwd?: string;
  /** The folders that the session was opened on. */
  workspaces: string[];
  caller?: Caller;
  /** The file in which the host logs the conversation. */
  transcript?: string;
}

export type EventDetail =
  /** With `unattended`, a notice on this event may reach nobody. */
  | { kind: "session-start"; source: "new" | "resume" | "compact"; unattended?: boolean }
  | { kind: "session-end" }
  /** `automatic` marks a prompt that the host wrote, which starts no new user turn. */
  | { kind: "prompt-submit"; prompt: string; automatic: boolean }
  | {
    kind: "tool-before";
    call: ToolCall;
    /** Whether the host would put an ask on this very event to a person. */
    canAsk: boolean;
    /** The host will show this call again under another event, unless it is refused now. */
    preview: boolean;
  }
  | { kind: "tool-after"; call: ToolCall; result: ToolResult }
  | { kind: "tool-failure"; call: ToolCall; result: ToolResult }
  | { kind: "subagent-start"; agentType?: string; model?: string; agentTranscript?: string }
  /** `reply` is the subagent's last message. */
  | { kind: "subagent-stop"; agentType?: string; completed: boolean; reply?: string }
  | {
    kind: "stop";
    completed: boolean;
    /** The host's word that this stop follows a send-back. */
    continued: boolean;
    /** Subagents are still at work, and the agent will be woken when they finish. */
    waiting?: boolean;
    /** The agent's last message, which the transcript may not hold yet. */
    reply?: string;
    /** In milliseconds, from a host whose transcript is whole only once it has a row this new. */
    firedAt?: number;
    /** Its earlier messages in this turn, from a host that has no transcript for them. */
    messages?: string[];
    /** In tokens. */
    contextWindow?: number;
    /** From a host that reports it here, and not in a transcript. */
    usage?: Usage[];
  }
  /** A host that shows the summary reports the compaction again, once it is done. */
  | { kind: "compact-before"; trigger: string; summary?: string }
  | { kind: "response-after"; text: string }
  /** The user has added a folder to the session, or the host is about to take up settings that switch our hooks off. */
  | { kind: "session-change"; addedDir?: string; hooksOff?: string };

export type HookEvent<Kind extends HandlerName = HandlerName> = Origin & Extract<EventDetail, { kind: Kind }>;

/** The call in one line, as a person would recognise it. */
export function describeCall({ tool, action }: ToolCall): string {
  if (action.kind === "shell") return action.command;
  return [tool, ...(action.kind === "fetch" ? [action.url] : pathsOf(action))].join(" ");
}

export function pathsOf(action: Action): string[] {
  if (action.kind === "write") return action.changes.map((change) => change.path);
  return action.kind === "read" || action.kind === "search" ? [action.path] : [];
}
