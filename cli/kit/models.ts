// What the commands that ask a model have in common.
import { resolveConfig } from "../../core/config/layers.ts";
import type { Config } from "../../core/config/schema.ts";
import { decodeText, printable } from "../../core/lib/text.ts";
import { ModelClient } from "../../platform/assist/models/client.ts";
import { type Machine, readStdin } from "../../platform/os/system.ts";
import { stdinIsTerminal } from "../../platform/os/terminal.ts";
import { machineConfigFile, readSource } from "../../platform/policy/config.ts";
import { AGENT_CLIS } from "../../providers/agent-clis.ts";
import { CommandError, countArgument, type Flag, type Invocation, UsageError } from "./command.ts";
import { shortPath } from "./format.ts";

export const MAX_INPUT_BYTES = 1024 * 1024;
const MAX_SECONDS = 24 * 3600;

export function timeoutFlag(seconds: number): Record<string, Flag> {
  return { timeout: { value: "seconds", help: `How long a model may take. ${seconds} if unset.` } };
}

export function secondsFrom({ flags }: Invocation, fallback: number): number {
  return Math.min(countArgument(flags.timeout as string | undefined, fallback), MAX_SECONDS);
}

export function machineConfig(machine: Machine): { config: Config; problems: string[] } {
  const source = readSource("config", machineConfigFile(machine));
  return resolveConfig(source ? [source] : []);
}

/** The client, or why the operator's config forbids it. `key` is the command's own switch. */
export function clientFor(
  machine: Machine,
  key: string,
  isOn: (models: Config["models"]) => boolean,
): ModelClient | string {
  const { config: { models }, problems } = machineConfig(machine);
  // What was ignored may have been the switch that stops the call, or the server that was to get it.
  const problem = problems.find((text) => /"models\b|none of it applies/.test(text));
  if (problem) return problem;
  const client = ModelClient.open(models, machine, AGENT_CLIS);
  if (client && isOn(models)) return client;
  return `"models.${client ? key : "enabled"}" is false in ${shortPath(machineConfigFile(machine), machine)}.`;
}

export function required<Value extends object>(value: Value | string): Value {
  if (typeof value === "string") throw new CommandError(value);
  return value;
}

/** Empty when stdin is a terminal, so that a command with no input explains itself and does not hang. */
export function pipedText(): string {
  if (stdinIsTerminal()) return "";
  const { bytes, overflowed } = readStdin(MAX_INPUT_BYTES);
  if (overflowed) throw new UsageError("the input is over 1 MB. Send less.");
  return decodeText(bytes);
}

/** A model's text, in which nothing can act on the terminal. */
export function shown(text: string): string {
  return text.split(/\r?\n/).map((line) => line.split("\t").map(printable).join("\t")).join("\n");
}
