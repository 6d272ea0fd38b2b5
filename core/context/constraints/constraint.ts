// What a session keeps of the user's constraints.

/** The name of the session's document, and of the flag that is up while one of them is enforced. */
export const CONSTRAINTS = "constraints";
/** Of those that are only restated. One that is enforced stays until it is lifted. */
export const MAX_UNENFORCED = 5;

/** `change` takes in `delete` and `move`, and `push` takes in `force-push`. */
export type Act = "change" | "delete" | "move" | "push" | "force-push" | "commit";

/** Something that the user forbade or allowed. */
export interface Operation {
  act: Act;
  /** A path pattern, a branch or a remote. Absent for every push or commit. */
  on?: string;
}

export interface Constraint {
  /** The user's words. */
  clause: string;
  /** What it is about, in lower case. */
  phrases: string[];
  /** Empty when it is only restated. */
  bans: Operation[];
  /** What the user has allowed since, where that is less than the whole. */
  allowed: Operation[];
}

export interface Pinned {
  /** Newest last. */
  constraints: Constraint[];
  /** When one was last pinned. */
  at: number;
}

export const nonePinned = (): Pinned => ({ constraints: [], at: 0 });

export function isEnforced({ bans }: Constraint): boolean {
  return bans.length > 0;
}

export function isOnPath(act: Act): boolean {
  return act === "change" || act === "delete" || act === "move";
}

export function takesIn(wide: Act, narrow: Act): boolean {
  return wide === narrow || (wide === "change" && isOnPath(narrow)) || (wide === "push" && narrow === "force-push");
}

/** A session's flags, with ours up only if the rail has something to enforce. */
export function flagsFor(flags: readonly string[], constraints: readonly Constraint[]): string[] {
  return [...flags.filter((flag) => flag !== CONSTRAINTS), ...constraints.some(isEnforced) ? [CONSTRAINTS] : []];
}
