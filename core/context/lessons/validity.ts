// Whether a lesson is still true: its validity window and its refs.
import type { Lesson, Ref } from "./lesson.ts";

export type Validity = "active" | "pending" | "expired" | "invalid";
export type RefStatus = "present" | "path-missing" | "symbol-missing" | "unreadable";
export type Staleness = Exclude<RefStatus, "present" | "unreadable">;

export interface ValidityContext {
  now: number;
  checkRef(ref: Ref): RefStatus;
  /** The ids of the rules that hold the agent here. */
  enforced?: readonly string[];
}

function bound(value: unknown, absent: number): number {
  if (value === undefined || value === null || value === "") return absent;
  // Without a year, `Date.parse` reads "sprint 9" as a day in 2001, and the lesson would be pruned.
  return typeof value === "string" && /\d{4}/.test(value) ? Date.parse(value) : NaN;
}

export function validityOf({ stored }: Lesson, now: number): Validity {
  const [from, to] = [bound(stored.validFrom, -Infinity), bound(stored.validTo, Infinity)];
  return Number.isNaN(from) || Number.isNaN(to) ? "invalid" : to <= now ? "expired" : from > now ? "pending" : "active";
}

/** A file that cannot be read shows nothing either way. */
export function stalenessOf({ refs }: Lesson, { checkRef }: ValidityContext): Staleness | undefined {
  for (const ref of refs) {
    const status = checkRef(ref);
    if (status === "path-missing" || status === "symbol-missing") return status;
  }
  return undefined;
}

/** Why it may not be shown here and now, if so. */
export function withheldFor(
  lesson: Lesson,
  present: ValidityContext,
): Exclude<Validity, "active"> | Staleness | "enforced" | undefined {
  const validity = validityOf(lesson, present.now);
  if (validity !== "active") return validity;
  return lesson.enforcer && present.enforced?.includes(lesson.enforcer) ? "enforced" : stalenessOf(lesson, present);
}

/** A ref describes a repository, not a disk. */
export function isProjectPath(path: string): boolean {
  return path !== "" && !/^([\\/~]|[A-Za-z]:[\\/])/.test(path) && !path.split(/[\\/]/).includes("..");
}
