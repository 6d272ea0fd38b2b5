// Which lessons a session has been given.
import type { StateStore } from "../../session/ports.ts";
import type { Session } from "../../session/session.ts";
import { remember } from "../../session/state.ts";
import type { RulesFilePorts } from "../rules-file.ts";
import { isCounted, noteShown } from "./credit.ts";
import { ANY_GATE, type Lesson } from "./lesson.ts";
import type { LessonStores } from "./stores.ts";

const MAX_REMEMBERED = 1000;

export interface LessonPorts extends RulesFilePorts {
  lessons(): LessonStores;
}

export function shownStore(session: Session): StateStore<{ shown: string[] }> {
  return session.own("lessons", () => ({ shown: [] as string[] }));
}

/** `failed` gives the gate that a lesson was sent back for. Without it, a lesson waits for its own gate. */
export function markShown(
  session: Session,
  stores: LessonStores,
  lessons: readonly Lesson[],
  { afresh = false, failed }: { afresh?: boolean; failed?(lesson: Lesson): string } = {},
): void {
  const counted = lessons.filter(isCounted);
  const ids = lessons.flatMap(({ id, tier }) => tier === "core" ? [] : [id]);
  if (ids.length > 0 || (afresh && shownStore(session).read().shown.length > 0)) {
    shownStore(session).update((state) => state.shown = remember(afresh ? [] : state.shown, ids, MAX_REMEMBERED));
  }
  if (counted.length > 0) {
    stores.usage.update((usage) => {
      for (const lesson of counted) {
        const gate = failed?.(lesson) ?? lesson.gate;
        const awaited = { gate, exact: failed !== undefined || lesson.automatic };
        noteShown(usage, lesson, new Date(stores.present.now).toISOString(), gate === ANY_GATE ? undefined : awaited);
      }
    });
  }
  stores.setDamagedAside();
}
