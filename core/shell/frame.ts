import type { Read } from "./effects.ts";
import type { Masking } from "./masking.ts";
import type { ShellState } from "./state.ts";

/** A place where paths are not this machine's. */
export interface Remote {
  kind: "host" | "container";
  /** As the command names it. */
  name: string;
  /** Container directory to the host directory that is mounted there. */
  mounts: ReadonlyMap<string, string>;
  /** For a container that is made for this command: the only directories whose data outlives it. */
  volumes?: readonly string[];
}

/** What surrounds a command, as opposed to what earlier commands changed. */
export interface Frame {
  stdin?: string;
  /** The reads whose content arrives on stdin. */
  piped?: readonly Read[];
  /** Whether a pipe or a substitution takes the output. */
  captured?: boolean;
  unreachable?: boolean;
  masking?: Masking;
  depth: number;
  /** The commands that this one runs under, innermost first. */
  by: readonly (readonly string[])[];
  /** The functions being followed. */
  calling: readonly string[];
  remote?: Remote;
  /** Where `exit`, `return`, and `break` or `continue` leave their states. */
  exits: Record<"shell" | "function" | "loop", ShellState[]>;
}

export function rootFrame(): Frame {
  return { depth: 0, by: [], calling: [], exits: { shell: [], function: [], loop: [] } };
}
