import { forSession, type LessonSettings } from "../../core/context/lessons/select.ts";
import type { LessonStores } from "../../platform/context/lesson-files.ts";
import { kindOf } from "../../platform/os/files.ts";
import { PROVIDERS } from "../../providers/registry.ts";
import { fileMode, storesOf } from "../../core/context/sources/lessons.ts";
import { goesInFile, writeRulesFile } from "../../core/context/rules-file.ts";
import type { AnyHook } from "../../core/session/session.ts";

/** A host reads its rules files before any hook runs, so the next session's lessons must be there already. */
export function refreshLessonFiles(hook: AnyHook, stores: LessonStores, settings: LessonSettings): void {
  for (const provider of PROVIDERS.filter((each) => goesInFile(each, fileMode(settings)))) {
    if (provider !== hook.provider && !kindOf(provider.configDir(hook.machine))) continue;
    const chosen = hook.attempt("choose the lessons", () => forSession(stores.read(), settings, stores.present));
    if (chosen) writeRulesFile(hook, provider, "lessons", chosen.text);
  }
}

export async function gardenLessons(hook: AnyHook): Promise<void> {
  const settings = (await hook.config()).intelligence.lessons;
  const stores = storesOf(hook);
  hook.attempt("garden the lessons", () => {
    stores.read();
    // Nobody is left to be told, so a damaged file waits for the next session.
    if (stores.damaged.length === 0) stores.garden(settings);
  });
  refreshLessonFiles(hook, stores, settings);
}
