// The port that each host implements. Providers are pure: the environment comes in as a value.
import type { JsonObject } from "../../core/lib/json.ts";
import type { HostCost } from "../../core/records/cost/host-cost.ts";
import type { HandlerName, HookEvent, Usage } from "../../core/session/event.ts";
import type { AgentHost } from "../../core/session/ports.ts";
import type { Reply } from "../../core/session/verdict.ts";
import type { Claim } from "./claims.ts";
import type { Replay } from "./history.ts";
import type { Wiring } from "./wiring.ts";

export interface HostEnvironment {
  home: string;
  env(name: string): string | undefined;
}

export type Decoded =
  | { event: HookEvent }
  /** A known event that needs no answer, such as the second report of one call. */
  | { ignored: true }
  /** Why the payload could not be understood. */
  | { fault: string };

/** One entry of ours in a host's settings. */
export interface Subscription {
  /** The host's name for the event. */
  event: string;
  handler: HandlerName;
  matcher?: string;
}

/** Reads a transcript's lines, newest first, as far back as the user's last prompt. */
export type TurnReader = (lines: Iterable<string>) => { messages: string[]; contextTokens?: number };

export interface Transcript {
  readTurn?: TurnReader;
  /** The request that a row reports. Hosts repeat rows, so the caller keeps the last of each id. */
  usageIn?(row: JsonObject): Usage | undefined;
  /** The host's own figures for the session so far, if the row holds them. */
  costsIn?(row: JsonObject): HostCost[];
  /** When a row was made, in milliseconds, or NaN. It goes with a stop's `firedAt`. */
  timeOf?(row: JsonObject): number;
  /** The folder that holds the transcripts of this one's subagents. */
  subagentFolder?(path: string, session: string): string;
}

/** How a payload reached us. */
export interface Delivery {
  handler: HandlerName;
  /** It came through another host's wiring, so none of our own entries will fire. */
  borrowed: boolean;
  /** It came through an entry that is committed with the project. */
  shared?: boolean;
  /** The lines of a file, newest first. None if it cannot be read. */
  linesOf(path: string): Iterable<string>;
}

export type Decode = (payload: JsonObject, host: HostEnvironment, via: Delivery) => Decoded;

/**
 * Every hook loads every host's descriptor, so the larger parts come by `import()`. Those that hooks use are named as
 * `../<host>/<part>.ts`, from which the installer names their bundles.
 */
export interface Provider extends AgentHost {
  subscriptions: readonly Subscription[];
  /** The host's per-user directory. Where it exists, the host counts as installed. */
  configDir(host: HostEnvironment): string;
  /** The file that holds our entries. */
  hooksFile(host: HostEnvironment): string;
  /** The file in a project that may hold entries for everyone who clones it. */
  projectHooksFile?: string;
  /** For a host that asks more of a hooks file than plain JSON: whether it runs the command with this ending. */
  runsEntry?(text: string, handler: HandlerName, ending: string): boolean;
  /** Settings that can switch hooks off: absolute, or relative to any directory. */
  settingsFiles(host: HostEnvironment): string[];
  /** Folders from which it loads hooks, plugins or managed settings, in the same form. */
  hookFolders?(host: HostEnvironment): string[];
  /** Where the host finds the user's skills. */
  skillsDir?(host: HostEnvironment): string;
  /** Where the host has its agent keep plans and memory. */
  scratchDirs(host: HostEnvironment): string[];
  /** Set for a host that also runs other hosts' hooks: whether it sent this payload. */
  borrows?(payload: JsonObject, host: HostEnvironment): boolean;
  /** The text for stdout. `event` is the host's own name for what is answered, if the payload gave one. */
  encode(reply: Reply, handler: HandlerName, event?: unknown): string;
  decoder(): Promise<{ decode: Decode }>;
  /** Set for a host whose transcript we can read. */
  transcript?(): Promise<{ transcript: Transcript }>;
  /** Set for a host whose past sessions `tlc replay` can read. */
  replay?(): Promise<{ replay: Replay }>;
  /** The version that the conformance suite runs, and the claims that it cannot reach there. Unset if it cannot run. */
  proven?: {
    /** Set where what runs is not the program that users open. */
    program?: string;
    version: string;
    except?: readonly Claim[];
  };
  wiring(): Promise<{ wiring: Wiring }>;
}

export function eventOf(handler: HandlerName, subscriptions: readonly Subscription[]): string | undefined {
  return subscriptions.find((entry) => entry.handler === handler)?.event;
}

/**
 * The payload's own event name decides; without one, the entry that ran does. A call that reached the before-tool entry
 * is checked, whatever the host now calls the event. `unheard` are the events that we know and leave unanswered.
 */
export function eventName(
  { hook_event_name: named, tool_input: input }: JsonObject,
  subscriptions: readonly Subscription[],
  handler: HandlerName,
  unheard: readonly string[] = [],
): string {
  const isKnown = (name: string): boolean =>
    unheard.includes(name) || subscriptions.some(({ event }) => event === name);
  const stands = typeof named === "string" && (handler !== "tool-before" || !input || isKnown(named));
  return stands ? named : eventOf(handler, subscriptions) ?? "";
}
