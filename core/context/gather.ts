// The one loop over the sources of context.
import type { Offer } from "./compose.ts";
import { writeRulesFiles } from "./rules-file.ts";
import type { ContextRequest, ContextSource } from "./source.ts";
import { constraints } from "./sources/constraints.ts";
import { contract } from "./sources/contract.ts";
import { lessons } from "./sources/lessons.ts";
import { outside } from "./sources/outside.ts";
import { project } from "./sources/project.ts";
import { resume } from "./sources/resume.ts";
import { task } from "./sources/task.ts";

/** In the order that the model reads them. */
const SOURCES: Record<string, ContextSource> = { contract, constraints, task, project, lessons, resume, outside };

export async function gather(request: ContextRequest): Promise<Offer[]> {
  const offers: Offer[] = [];
  for (const [name, source] of Object.entries(SOURCES)) {
    offers.push(...await request.session.attemptAsync(`gather the ${name} text`, () => source(request)) ?? []);
  }
  return offers;
}

/** What is left for the reply once the host's rules files have their part. */
export async function offersFor(request: ContextRequest): Promise<Offer[]> {
  return writeRulesFiles(request.session, request.ports, await gather(request));
}
