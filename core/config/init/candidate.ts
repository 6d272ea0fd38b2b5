import type { Folder } from "./folder.ts";

export const CHECK_KINDS = ["lint", "test"] as const;

export type CheckKind = typeof CHECK_KINDS[number];

export interface Candidate {
  kind: CheckKind;
  command: string[];
  /** What in the folder suggests it. */
  source: string;
  /** The project's own script, task or target, as opposed to a tool's usual command. */
  declared?: boolean;
  /** Why it cannot be a gate. */
  flaw?: string;
}

export interface Ecosystem {
  /** JSON files that it reads, so that a broken one can be named. */
  manifests?: readonly string[];
  /** Best first. */
  candidates(folder: Folder): Candidate[];
}

/** A tool's usual command, if something in the folder suggests it. */
export function usual(kind: CheckKind, command: string[], source: string | undefined): Candidate[] {
  return source === undefined ? [] : [{ kind, command, source }];
}
