// The hook that lets an agent's `tlc init` through leaves word, so that the command knows who ran it.
import { Store } from "../os/store.ts";
import { now } from "../os/system.ts";
import type { Project } from "./project.ts";

/** The user may take a while to approve the call. */
const LIFETIME_MINUTES = 30;

function store({ privateDir }: Project): Store<{ at: number }> {
  return new Store(`${privateDir}/agent-init.json`, () => ({ at: 0 }));
}

export function expectAgentInit(project: Project, expected = true): void {
  store(project).update((word) => word.at = expected ? now().getTime() : 0);
}

export function isAgentInit(project: Project): boolean {
  return now().getTime() - store(project).read().at < LIFETIME_MINUTES * 60_000;
}
