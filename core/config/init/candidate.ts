import type { Folder } from "../../session/folder.ts";

export const CHECK_KINDS = ["lint", "test"] as const;

export type CheckKind = typeof CHECK_KINDS[number];

export interface Candidate {
  /** A type check joins the lint gate. */
  kind: CheckKind | "types";
  command: string[];
  /** What in the folder suggests it. */
  source: string;
  /** The project's own script, task or target, as opposed to a tool's usual command. */
  declared?: boolean;
  /** What a declared entry comes down to. */
  steps?: string[];
  /** Why it cannot be a gate. */
  flaw?: string;
}

export interface Ecosystem {
  /** JSON files that it reads, so that a broken one can be named. */
  manifests?: readonly string[];
  /** The name of a file that makes a folder a project of this kind. */
  marker?: RegExp;
  /** Whether a command of this kind in `folder` also checks the project at `path` below it. */
  includes?(folder: Folder, path: string, kind: Candidate["kind"], steps: readonly string[]): boolean;
  /** Best first. */
  candidates(folder: Folder): Candidate[];
}

/** A tool's usual command, if something in the folder suggests it. */
export function usual(kind: CheckKind, command: string[], source: string | undefined): Candidate[] {
  return source === undefined ? [] : [{ kind, command, source }];
}
