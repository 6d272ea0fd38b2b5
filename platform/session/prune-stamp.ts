// When a project's records were last pruned. Kept apart, so that a hook can look without loading the pruning.
import { HOUR_MS } from "../../core/lib/time.ts";
import { Store } from "../os/store.ts";
import { now } from "../os/system.ts";
import type { Project } from "./project.ts";

export function stampStore(directory: string): Store<{ at: number; root: string; days: number }> {
  return new Store(`${directory}/pruned.json`, () => ({ at: 0, root: "", days: 0 }));
}

export function isPruningDue({ privateDir }: Project): boolean {
  return Math.abs(now().getTime() - stampStore(privateDir).read().at) >= HOUR_MS;
}
