import { emptyHandoff, type Handoff } from "../../core/checks/handoff.ts";
import { Store } from "../os/store.ts";
import type { Project } from "../session/project.ts";

/** It is read to the model, so it is kept where a repository cannot plant one. */
export function handoffStore({ privateDir }: Project, onDamage?: (message: string) => void): Store<Handoff> {
  return new Store(`${privateDir}/handoff.json`, emptyHandoff, onDamage);
}
