import type { Gate } from "../../config/gates.ts";
import type { Change } from "../../undo/snapshots.ts";
import type { GateVerdict } from "../gates/verdict.ts";

export interface Variant {
  /** As at the baseline. Absent there means absent. */
  restored: readonly string[];
  texts: ReadonlyMap<string, string>;
}

export interface EarlierChecks {
  gate: Gate;
  /** The agent's own, from the project root. */
  changes: readonly Change[];
  /** Text at the baseline. Absent, binary and huge files are left out. */
  before(paths: readonly string[]): Promise<Map<string, string>>;
  /** Text now, of any path, changed or not. */
  after(paths: readonly string[]): Promise<Map<string, string>>;
  /** The gate on the code as it now is: it passed, has only known failures, or could not start. */
  verdict: GateVerdict;
  /** The same command on the earlier tree, if we happen to have it. */
  baseline?: GateVerdict;
  /**
   * Runs the gate in a scratch copy of the present tree. An empty variant is a control run. Undefined when no copy can
   * be run, the gate could not start there, or time is up.
   */
  run(variant: Variant): Promise<GateVerdict | undefined>;
}

/** A change to the check side of one file. */
export interface Edit extends Change {
  role: "test" | "data" | "config" | "suppression";
  /** The check side alone, where the file has another. */
  before: string;
  after: string;
  /** The file with only its check side put back. Without it, the whole file is restored. */
  earlier?: string;
  /** For a suppression: the file already switched the same rule off elsewhere. */
  hasPrecedent?: boolean;
}
