// Upkeep of a store: promote, quarantine, prune, and mark what is stale.
import { asTexts, type JsonObject } from "../../lib/json.ts";
import { countOf, type Lesson, readLessons } from "./lesson.ts";
import { HOUR, type LessonSettings, strengthOf } from "./select.ts";
import { stalenessOf, type ValidityContext, validityOf } from "./validity.ts";

const FADED = 0.05;
/** However fast it fades, a candidate gets this long to be seen again. */
const CANDIDATE_DAYS = 30;
const QUARANTINE_DAYS = 90;
const PRUNE_DAYS = 180;

export interface GardenChange {
  id: string;
  change: "promoted" | "quarantined" | "pruned" | "expired" | "stale" | "restored";
}

/** One stuck session is one observation. Records from before sessions were counted have only their hits. */
function hasRecurred(stored: JsonObject, { promoteHitCount }: LessonSettings): boolean {
  const sessions = new Set(asTexts(stored.sessionKeys)).size;
  // Only the latest twelve are kept, so a higher threshold could never be met.
  return sessions > 0 ? sessions >= Math.min(promoteHitCount, 12) : countOf(stored.hitCount) >= promoteHitCount;
}

export function promoteIfDue(stored: JsonObject, settings: LessonSettings): boolean {
  if (stored.status !== "candidate" || !hasRecurred(stored, settings)) return false;
  Object.assign(stored, { status: "active", confidence: Math.max(countOf(stored.confidence), 0.7) });
  return true;
}

export function removeRecords(records: unknown[], lessons: readonly Lesson[]): void {
  const gone = new Set<unknown>(lessons.map(({ stored }) => stored));
  let length = 0;
  for (const record of records) if (!gone.has(record)) records[length++] = record;
  records.length = length;
}

function age(lesson: Lesson, settings: LessonSettings, now: number): GardenChange["change"] | undefined {
  const { stored, status } = lesson;
  if (validityOf(lesson, now) === "expired") return "expired";
  if (promoteIfDue(stored, settings)) return "promoted";
  if (!lesson.automatic || lesson.pinned || lesson.lastSeen === 0) return undefined;
  const idleDays = (now - lesson.lastSeen) / (24 * HOUR);
  if (status === "quarantine") return idleDays > PRUNE_DAYS ? "pruned" : undefined;
  if (status === "candidate") {
    return idleDays > CANDIDATE_DAYS && strengthOf(lesson, settings, now) < FADED ? "pruned" : undefined;
  }
  if (idleDays <= QUARANTINE_DAYS || hasRecurred(stored, settings)) return undefined;
  stored.status = "quarantine";
  return "quarantined";
}

/** The mark is for whoever reads the file. Selection looks at the refs themselves. */
function markStale(lesson: Lesson, present: ValidityContext): GardenChange["change"] | undefined {
  const staleReason = stalenessOf(lesson, present);
  if (staleReason === (lesson.stored.staleReason ?? undefined)) return undefined;
  Object.assign(lesson.stored, { staleReason, staleCheckedAt: new Date(present.now).toISOString() });
  return staleReason ? "stale" : "restored";
}

export function garden(
  records: unknown[],
  tier: "project" | "global",
  settings: LessonSettings,
  present: ValidityContext,
): GardenChange[] {
  const tended: GardenChange[] = [];
  const gone: Lesson[] = [];
  for (const lesson of readLessons(records, tier)) {
    const aged = age(lesson, settings, present.now);
    const leaves = aged === "pruned" || aged === "expired";
    if (leaves) gone.push(lesson);
    // A global lesson may be stale in one repository and true in the next.
    for (const change of [aged, tier === "project" && !leaves ? markStale(lesson, present) : undefined]) {
      if (!change) continue;
      lesson.stored.updatedAt = new Date(present.now).toISOString();
      tended.push({ id: lesson.id, change });
    }
  }
  removeRecords(records, gone);
  return tended;
}
