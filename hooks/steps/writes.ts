import type { Change } from "../../core/checks/changes.ts";
import { resolve } from "../../core/lib/paths.ts";
import { emptyWriteLog, type WriteLog, writtenByOthers } from "../../core/session/writes.ts";
import type { Store } from "../../platform/os/store.ts";
import type { AnyHook } from "../../core/session/session.ts";

export function writeLog(hook: AnyHook): Store<WriteLog> {
  return hook.projectStore("writes", emptyWriteLog);
}

/** Leaves out what another session in this checkout is known to have changed. */
export function withoutOthers(hook: AnyHook, changes: Change[], since: number): Change[] {
  if (changes.length === 0) return changes;
  const writes = hook.attempt("read who wrote what", () => writeLog(hook).read().writes) ?? [];
  const theirs = writtenByOthers(writes, hook.key, since);
  return changes.filter(({ path }) => !theirs.has(resolve(hook.project.root, `./${path}`)));
}
