// The hook that lets an agent's `tlc init` or `tlc task` through leaves word, so that the command knows who ran it.
import type { AgentCommand } from "../../core/shell/effects.ts";
import { Store } from "../os/store.ts";
import { now } from "../os/system.ts";
import type { Project } from "./project.ts";

/** The user may take a while to approve the call. */
const LIFETIME_MINUTES = 30;

function store({ privateDir }: Project, command: AgentCommand): Store<{ at: number }> {
  return new Store(`${privateDir}/agent-${command}.json`, () => ({ at: 0 }));
}

export function expectAgent(project: Project, command: AgentCommand, expected = true): void {
  store(project, command).update((word) => word.at = expected ? now().getTime() : 0);
}

export function isAgentExpected(project: Project, command: AgentCommand): boolean {
  return now().getTime() - store(project, command).read().at < LIFETIME_MINUTES * 60_000;
}
