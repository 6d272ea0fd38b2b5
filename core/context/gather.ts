// The one loop over the sources of context.
import type { AnyHook } from "../session/session.ts";
import { constraints } from "./sources/constraints.ts";
import { contract } from "./sources/contract.ts";
import { lessons } from "./sources/lessons.ts";
import { outside } from "./sources/outside.ts";
import { project } from "./sources/project.ts";
import { resume } from "./sources/resume.ts";
import { goesInFile, writeRulesFile } from "./rules-file.ts";
import type { ContextSource, Moment, Offer } from "./source.ts";

/** In the order that the model reads them. */
const SOURCES: Record<string, ContextSource> = { contract, constraints, project, lessons, resume, outside };

export async function gather(hook: AnyHook, kind: Moment["kind"], prompt?: string): Promise<Offer[]> {
  const moment = { kind, hook, prompt, policy: await hook.policy() };
  const offers: Offer[] = [];
  for (const [name, source] of Object.entries(SOURCES)) {
    offers.push(...await hook.attemptAsync(`gather the ${name} text`, () => source(moment)) ?? []);
  }
  return offers;
}

/** Brings the host's rules files up to date, and returns the offers that are left for the reply. */
export function writeRulesFiles(hook: AnyHook, offers: readonly Offer[]): Offer[] {
  return offers.filter(({ name, text, file, delivered }) => {
    if (!file) return true;
    const inFile = goesInFile(hook.provider, file);
    if (!writeRulesFile(hook, hook.provider, name, inFile ? text : "") || !inFile) return true;
    hook.attempt(`note that the ${name} block was sent`, () => delivered?.());
    return false;
  });
}

export async function offersFor(hook: AnyHook, kind: Moment["kind"], prompt?: string): Promise<Offer[]> {
  return writeRulesFiles(hook, await gather(hook, kind, prompt));
}
