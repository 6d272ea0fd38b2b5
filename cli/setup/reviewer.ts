// The reviewer's file, where each host finds the user's subagents.
import { definitionFor, stateOf } from "../../core/context/reviewer/definition.ts";
import { dirname } from "../../core/lib/paths.ts";
import { readText, remove } from "../../platform/os/files.ts";
import { removeIfEmpty, rewrite } from "../../platform/os/setup-files.ts";
import type { Machine } from "../../platform/os/system.ts";
import type { Provider } from "../../providers/shared/provider.ts";
import { backUp } from "./backup.ts";

export interface ReviewerFile {
  path: string;
  state: ReturnType<typeof stateOf>;
  /** Each returns where the file was saved, if it was not as we would write it. */
  write(): string | undefined;
  remove(): string | undefined;
}

/** Undefined for a host with no subagents of the user's. Someone else's file of the same name is left alone. */
export function reviewerFile(
  { name, agents }: Provider,
  machine: Machine,
  path = agents?.file(machine),
): ReviewerFile | undefined {
  if (!agents || !path) return undefined;
  const text = readText(path);
  const state = stateOf(agents, text);
  const save = (): string | undefined => state === "altered" ? backUp(path, name, machine) : undefined;
  return {
    path,
    state,
    write() {
      if (state === "foreign" || state === "current") return undefined;
      const backup = save();
      rewrite(path, definitionFor(agents, text));
      return backup;
    },
    remove() {
      if (state === "foreign") return undefined;
      const backup = save();
      remove(path);
      removeIfEmpty(dirname(path));
      return backup;
    },
  };
}
