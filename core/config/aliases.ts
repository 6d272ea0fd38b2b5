// harness-toolkit's spellings of our settings. They are translated once, at load, so that no rule knows them.
import { setValue, valueAt } from "./keys.ts";
import type { Config } from "./schema.ts";

const LESSONS_FILE = "intelligence.lessons.syncRulesFile";

/** While `alias` holds `given`, `key` holds `means`. */
const ALIASES = [
  { alias: "shell.catastrophicAsk", given: false, key: "floor.rules.infra-destruction.enabled", means: false },
  { alias: LESSONS_FILE, given: true, key: LESSONS_FILE, means: "always" },
  { alias: LESSONS_FILE, given: false, key: LESSONS_FILE, means: "never" },
];

export interface Translated {
  config: Config;
  /** The keys that an alias has set, with what they held before. */
  aliased?: { key: string; alias: string; was: unknown }[];
}

export function translateAliases(written: Config): Translated {
  const config = structuredClone(written);
  const aliased = ALIASES.flatMap(({ alias, given, key, means }) => {
    const was = valueAt(written, key);
    if (valueAt(written, alias) !== given || was === means) return [];
    setValue(config, key, means);
    return { key, alias, was };
  });
  return { config, aliased };
}

/** The config in the operator's own spelling: to show, and to compare with another file. */
export function asWritten({ config, aliased = [] }: Translated): Config {
  const written = structuredClone(config);
  for (const { key, was } of aliased) setValue(written, key, was);
  return written;
}

/** The key that an alias stands for, or else the key itself. */
export function keyMeantBy(key: string): string {
  return ALIASES.find(({ alias }) => alias === key)?.key ?? key;
}
