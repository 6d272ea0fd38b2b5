import { emptyUsage, isCounted, noteShown, USAGE } from "../lessons/credit.ts";
import { ANY_GATE, type Lesson } from "../lessons/lesson.ts";
import { forPrompt } from "../lessons/search.ts";
import { forSession, type LessonSettings } from "../lessons/select.ts";
import { remember } from "../../session/state.ts";
import { LessonStores } from "../../../platform/context/lesson-files.ts";
import { DraftStore, type Store } from "../../../platform/os/store.ts";
import type { AnyHook } from "../../session/session.ts";
import { goesInFile } from "../rules-file.ts";
import type { ContextSource, Moment, Offer } from "../source.ts";

const MAX_REMEMBERED = 1000;

/** A reply to a prompt may hold both blocks, and neither has been delivered when the other is chosen. */
const restored = new WeakMap<AnyHook, string[]>();

export function storesOf(hook: AnyHook): LessonStores {
  const tell = (message: string): void => {
    hook.fault(message);
    // This event may carry no notice, and a file is set aside only once.
    if (hook.event.kind === "session-start") {
      hook.session.update((state) => state.postponed.push(`${message}.`));
    }
  };
  return new LessonStores(hook.project, hook.machine, tell, hook.projectStore(USAGE, emptyUsage));
}

export function fileMode({ syncRulesFile }: LessonSettings): NonNullable<Offer["file"]> {
  return syncRulesFile === true ? "always" : syncRulesFile || "never";
}

function shownStore(hook: AnyHook): Store<{ shown: string[] }> {
  return hook.store("lessons", () => ({ shown: [] as string[] }));
}

/** `failed` gives the gate that a lesson was sent back for. Without it, a lesson waits for its own gate. */
export function markShown(
  hook: AnyHook,
  stores: LessonStores,
  lessons: readonly Lesson[],
  { afresh = false, failed }: { afresh?: boolean; failed?(lesson: Lesson): string } = {},
): void {
  const counted = lessons.filter(isCounted);
  const ids = lessons.flatMap(({ id, tier }) => tier === "core" ? [] : [id]);
  if (ids.length > 0 || (afresh && shownStore(hook).read().shown.length > 0)) {
    shownStore(hook).update((state) => state.shown = remember(afresh ? [] : state.shown, ids, MAX_REMEMBERED));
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
  // A preview delivers too, into drafts.
  if (!(stores.usage instanceof DraftStore)) stores.setDamagedAside();
}

function readAll(hook: AnyHook, stores: LessonStores): Lesson[] {
  const all = stores.read();
  for (const path of stores.damaged) hook.warn(`${path} is damaged. Mend it, or \`tlc lessons\` will set it aside.`);
  if (stores.refused) hook.warn(stores.refused);
  return all;
}

function standing({ kind, hook }: Moment, settings: LessonSettings): Offer[] {
  const file = fileMode(settings);
  if (!settings.enabled) return [{ name: "lessons", text: "", file }];
  // A resumed session still holds the block, and only a file has to be kept current.
  if (kind === "resume" && !goesInFile(hook.provider, file)) return [{ name: "lessons", text: "", file }];
  const stores = storesOf(hook);
  const { lessons, text } = forSession(readAll(hook, stores), settings, stores.present);
  if (kind === "resume") return [{ name: "lessons", text, file }];
  restored.set(hook, lessons.map(({ id }) => id));
  // The compaction has lost them, whether or not this block goes out.
  if (kind === "compact" && shownStore(hook).read().shown.length > 0) {
    shownStore(hook).update((state) => state.shown = []);
  }
  return [{ name: "lessons", text, file, delivered: () => markShown(hook, stores, lessons, { afresh: true }) }];
}

function relevant({ hook, prompt = "" }: Moment): Offer[] {
  const stores = storesOf(hook);
  const shown = new Set(restored.get(hook) ?? shownStore(hook).read().shown);
  const { lessons, text } = forPrompt(readAll(hook, stores), prompt, shown, stores.present);
  return [{ name: "relevant-lessons", text, delivered: () => markShown(hook, stores, lessons) }];
}

export const lessons: ContextSource = (moment) => {
  const settings = moment.policy.config.intelligence.lessons;
  if (moment.kind === "prompt") return settings.enabled ? relevant(moment) : [];
  return moment.kind === "subagent" ? [] : standing(moment, settings);
};
