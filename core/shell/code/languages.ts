// The languages other than Bash. Each is loaded when a command first holds some of it.
import type { Call } from "../call.ts";
import type { Analysis } from "../effects.ts";

type Run = (call: Call, code: string) => void;

const LOADERS = {
  Python: async (): Promise<Run> => (await import("../code/python.ts")).run,
  JavaScript: async (): Promise<Run> => (await import("../code/javascript.ts")).run,
  script: async (): Promise<Run> => (await import("../code/script.ts")).run,
  PowerShell: async (): Promise<Run> => (await import("../code/windows.ts")).runPowerShell,
  cmd: async (): Promise<Run> => (await import("../code/windows.ts")).runCmd,
  // Not languages, but needed as seldom: what a command line asks of a service.
  "listed tool": async (): Promise<Run> => (await import("./services/tools.ts")).runListedTool,
  "unlisted tool": async (): Promise<Run> => (await import("./services/tools.ts")).runUnlistedTool,
  make: async (): Promise<Run> => (await import("../scripts/recipes.ts")).runMake,
  just: async (): Promise<Run> => (await import("../scripts/recipes.ts")).runJust,
};

export type Language = keyof typeof LOADERS;

const LANGUAGES = Object.keys(LOADERS) as Language[];
const loaded = new Map<Language, Run>();

export const gapFor = (language: Language): string => `its ${language} code was not read`;

/** Code in a language that is not loaded is a gap. */
export function runLanguage(call: Call, language: Language, code: string): void {
  const run = loaded.get(language);
  if (run) run(call, code);
  else call.trace.gaps.push(gapFor(language));
}

export function missingLanguages({ gaps }: Analysis): Language[] {
  return LANGUAGES.filter((language) => gaps.includes(gapFor(language)));
}

export async function loadLanguages(languages: readonly Language[] = LANGUAGES): Promise<void> {
  for (const language of languages) loaded.set(language, await LOADERS[language]());
}
