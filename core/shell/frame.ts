import type { Folder } from "../session/folder.ts";
import type { Call } from "./call.ts";
import type { Read } from "./effects.ts";
import type { Masking } from "./masking.ts";
import type { ShellResult, ShellState } from "./state.ts";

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
  /** The real path of the program on disk that is being read. */
  source?: string;
  /** Where `exit`, `return`, and `break` or `continue` leave their states. */
  exits: Record<"shell" | "function" | "loop", ShellState[]>;
}

/** A program in another language than the shell's. `run` reads its code. */
export interface ProgramFile {
  given: string;
  run(call: Call, code: string): void;
}

/** Follows commands into the scripts on disk that they start. */
export interface Follower {
  trusts: boolean;
  /** Gives an outcome when that takes the place of the program's own. */
  follow(path: string, call: Call): ShellResult | undefined;
  /** Reads it only if the session made it. */
  program(file: ProgramFile, call: Call): void;
  /** Runs one script, which gives what it prints. Its effects carry the label. */
  enter(label: string, call: Call, run: () => string | void): void;
  /** Runs code in a shell of its own. */
  run(call: Call, code: string, parameters?: readonly string[]): string | void;
  label(folder: Folder, file: string, entry: string): string;
  folderAt(call: Call): Folder | undefined;
  /** From the call's directory up to the root of its repository. */
  nearest(call: Call, holds: (folder: Folder) => unknown): Folder | undefined;
  /** A file that is too long to be read whole is a gap. */
  checkSize(folder: Folder, file: string): void;
}

export function rootFrame(): Frame {
  return { depth: 0, by: [], calling: [], exits: { shell: [], function: [], loop: [] } };
}
