// The gates that a config describes.
import { resolve } from "../lib/paths.ts";
import { quoteWord } from "../lib/text.ts";
import type { Config } from "./schema.ts";

export const GATE_KINDS = ["lint", "test", "docs", "ui"] as const;

export type GateKind = typeof GATE_KINDS[number];

/** A list is run as it is, and a string by the shell. */
export type GateCommand = string | readonly string[];

export interface Gate {
  kind: GateKind;
  /** `test`, or `test in packages/api`. */
  name: string;
  /** Where it runs, from the project root. Empty for the root itself. */
  directory: string;
  command: GateCommand;
  /** The config key that holds the command. */
  key: string;
}

/** As it would be typed in a shell. */
export function commandText(command: GateCommand): string {
  return typeof command === "string" ? command.trim() : command.map(quoteWord).join(" ");
}

/** In the order they run, whether or not they are switched on. */
export function gatesOf({ grind, docs, uiProof }: Config): Gate[] {
  const places = [
    { directory: "", commands: grind, key: undefined },
    ...Object.entries(grind.directories).map(([given, commands]) => ({
      // Resolved from a root of its own, so that no `..` leaves the project.
      directory: resolve("/", given.replaceAll("\\", "/")).slice(1),
      commands,
      key: `grind.directories.${given}`,
    })),
  ];
  const gates = (["lint", "test"] as const).flatMap((kind) =>
    places.flatMap(({ directory, commands, key }): Gate[] => {
      const command = commands[`${kind}Command`];
      const name = directory ? `${kind} in ${directory}` : kind;
      return command ? [{ kind, name, directory, command, key: key ?? `grind.${kind}Command` }] : [];
    })
  );
  if (docs.command) {
    gates.push({ kind: "docs", name: "docs", directory: "", command: docs.command, key: "docs.command" });
  }
  if (uiProof.command) {
    gates.push({ kind: "ui", name: "ui", directory: "", command: uiProof.command, key: "uiProof.command" });
  }
  return gates;
}

/** The config section whose `enabled` key switches it. The docs gate is on once it has a command. */
export function switchOf({ kind }: Gate): "grind" | "uiProof" | undefined {
  return kind === "docs" ? undefined : kind === "ui" ? "uiProof" : "grind";
}

export function isSwitchedOn(gate: Gate, config: Config): boolean {
  const section = switchOf(gate);
  return section === undefined || config[section].enabled;
}

export function directoryOf({ directory }: Gate, root: string): string {
  return resolve(root, `./${directory}`);
}

/** What a repository asks for that the operator has not trusted. */
export interface Waiting {
  waiting: readonly { gate?: Gate }[];
}

/** Those of the gates that may not run. */
export function untrustedGates(gates: readonly Gate[], { waiting }: Waiting): Gate[] {
  const identity = (gate?: Gate): string => JSON.stringify([gate?.name, gate?.command]);
  return gates.filter((gate) => waiting.some((request) => identity(request.gate) === identity(gate)));
}
