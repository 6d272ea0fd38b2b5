// A lesson that a rule enforces would only spend the budget.
import type { Config } from "../../config/schema.ts";
import type { Capabilities, Signal } from "../../session/capabilities.ts";
import type { LessonStores } from "./stores.ts";
import type { ValidityContext } from "./validity.ts";

export interface LessonPolicy {
  config: Config;
  /** The rules that are on, with what a host must report for each to work. */
  enforcers: { id: string; needs?: Signal }[];
}

/** With no host, every rule that is on counts. */
export function presentUnder(
  { enforcers }: LessonPolicy,
  { present }: LessonStores,
  host?: { capabilities: Capabilities },
): ValidityContext {
  const working = enforcers.filter(({ needs }) => !needs || !host || host.capabilities.signals.includes(needs));
  return { ...present, enforced: working.map(({ id }) => id) };
}
