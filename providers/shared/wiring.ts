// The port through which a host is wired. It is text in, text out, and no hook loads it.
import { STOP_HOOK_SECONDS } from "../../core/checks/result.ts";
import type { Config } from "../../core/config/schema.ts";
import type { JsonObject } from "../../core/lib/json.ts";
import type { HandlerName, Origin } from "../../core/session/event.ts";
import type { OffSwitch } from "./off-switch.ts";
import type { HostEnvironment } from "./provider.ts";

/** How our hook commands are written and recognised. */
export interface HookCommands {
  for(handler: HandlerName): string;
  /** True for a command of any install of ours, so that a stale one is replaced. */
  isOurs(command: string): boolean;
  /** Set for entries that also run where tlc is not installed, and must stop nobody there. */
  optional?: boolean;
}

/** A shell call as the host would report it before running it. */
export interface Probe {
  event: string;
  payload: JsonObject;
}

/** What a host's own set-up steps may do on the machine. */
export interface SetupPort extends HostEnvironment {
  hooksFile: string;
  commands: HookCommands;
  read(path: string): string | undefined;
  /** Keeps a backup. Undefined removes the file. */
  write(path: string, text: string | undefined): void;
  /** Where a program is on PATH. */
  find(program: string): string | undefined;
  /** Talks to a program a line at a time, and ends it afterwards. `next` throws when it exits or takes too long. */
  converse<Value>(
    argv: readonly string[],
    talk: (send: (line: string) => Promise<void>, next: () => Promise<string>) => Promise<Value>,
  ): Promise<Value>;
}

/** Why a host will not run our entries yet. */
export interface Inactivity {
  /** With the fix. */
  reason: string;
  /** Whether `apply` would mend it, as the machine stands. */
  repairable: boolean;
}

/** For a host that needs more than our entries before it runs them. */
export interface Activation {
  /** Throws, with the cause and the fix, when it cannot. */
  apply(port: SetupPort): Promise<void>;
  /** It changes nothing. */
  missing(port: SetupPort): Promise<Inactivity | undefined>;
  /** Runs while our entries are still in place. */
  revert(port: SetupPort): Promise<void>;
}

/** For a host that shows what a command prints. The setting is in the hooks file. */
export interface StatusLine {
  /** Undefined unless it is ours. `kept` is the user's own command, which ours runs too. */
  wiredIn(text: string): { kept?: string } | undefined;
  add(text: string, command: string): string;
  remove(text: string): string;
  /** The session that the command's input is about, with the host's own figure for its cost. */
  decode(input: JsonObject): Origin & { costUsd?: number } | undefined;
  /** From a transcript's lines, newest first: when the last prompt that got an answer was sent. Zero if long ago. */
  answeredAt(lines: Iterable<string>): number | undefined;
}

/** Functions that take the hooks file's text throw when they cannot understand it. The message gives the place. */
export interface Wiring {
  /** The variable that moves the host's config directory. */
  configVariable?: string;
  /** Its value for a given config directory, where that is not the directory itself. */
  variableFor?(configDir: string): string;
  /** What runs a hook command on Windows. Elsewhere it is `sh`. */
  windowsShell: "sh" | "powershell";
  /** The text with exactly our entries in it. An absent file is empty text, and a wired one comes back unchanged. */
  add(text: string, commands: HookCommands): string;
  /** Empty text stands for no file. */
  remove(text: string, commands: HookCommands): string;
  /** Our commands, as the host would read them. */
  entries(text: string, commands: HookCommands): { event: string; command: string }[];
  /** Why the host would, or might, ignore a file that we can read, with the fix. */
  rejection(text: string): { reason: string; certain: boolean } | undefined;
  offSwitches?: readonly OffSwitch[];
  /** What the host runs without our hooks, whatever the config. Install says it too. */
  unguarded?: string;
  activation?: Activation;
  statusLine?: StatusLine;
  /** Gaps in the host's own enforcement that this config leaves open. */
  caveats?(config: Config): string[];
  probe(command: string, projectRoot: string): Probe;
  /** The verdict in a reply, if it holds one. */
  verdictIn(reply: JsonObject): unknown;
}

/** Whether a host that can should refuse the call when this entry fails or times out. */
export function blocksOnFailure(handler: HandlerName, { optional }: HookCommands): boolean {
  return handler === "tool-before" && !optional;
}

/** Some hosts let a call run when its hook times out, so these are generous. Gates and snapshots take the time. */
export function timeoutSeconds(handler: HandlerName): number {
  return handler === "stop" ? STOP_HOOK_SECONDS : /^(tool|prompt|session-start)/.test(handler) ? 30 : 10;
}

/** For the hosts whose payloads share these field names. */
export function shellProbe(event: string, tool: string): Wiring["probe"] {
  return (command, cwd) => ({
    event,
    payload: { hook_event_name: event, session_id: "self-check", cwd, tool_name: tool, tool_input: { command } },
  });
}

/** What a host shows while the hook runs. Only a stop takes long enough to need it. */
export function statusMessage(handler: HandlerName): string | undefined {
  return handler === "stop" ? "tlc is checking this turn" : undefined;
}
