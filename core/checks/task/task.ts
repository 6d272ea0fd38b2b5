// A piece of work that tlc holds an agent to: where it may write, and what must pass before it is done.
import type { Gate, GateCommand } from "../../config/gates.ts";

export const PHASES = ["discovery", "implementation", "verification"] as const;

export type Phase = typeof PHASES[number];

export interface AcceptanceItem {
  text: string;
  /** Without one, only a person's tick in the file passes it. */
  command?: string;
  ticked: boolean;
}

export interface Task {
  /** The plan's file name, without `.md`. */
  id: string;
  file: string;
  title: string;
  goal: string;
  isOpen: boolean;
  /** It was closed without being done. */
  isDropped: boolean;
  phase: Phase;
  /** Tells it from an earlier task with the same id. */
  created: string;
  branch?: string;
  /** Patterns from the project root. Empty is anywhere. */
  paths: string[];
  acceptance: AcceptanceItem[];
  review: boolean;
  state: string;
  next: string;
}

/** The task as a session holds it. */
export interface ActiveTask extends Task {
  /** For each acceptance item that has a command, by position. */
  gates: (Gate | null)[];
  /** What is wrong with its file, each with its line. */
  problems: string[];
  /** Its file has changed under the session, which holds the earlier terms. */
  diverged?: boolean;
}

/** What only the user may change. */
export function termsOf({ isOpen, paths, acceptance, review }: Task): string {
  return JSON.stringify([
    isOpen,
    paths,
    acceptance.map(({ text, command, ticked }) => command ?? [text, ticked]),
    review,
  ]);
}

export const ACCEPTANCE_KEY = "task.acceptance";

export function acceptanceGate(command: GateCommand, index: number): Gate {
  return { kind: "test", name: `acceptance ${index + 1}`, directory: "", command, key: ACCEPTANCE_KEY };
}

/** The ids that records and messages give: for its acceptance, and for its paths. */
export const TASK_RULE = "task";
export const PLAN_GATE = "plan-gate";
