// What an agent with a task changed in the repository's other worktrees.
import { counted, listed, printable } from "../../lib/text.ts";
import type { Session } from "../../session/session.ts";
import { isByProduct } from "../changes.ts";
import type { CheckedWork } from "../stop/at-stop.ts";
import { isInPaths } from "./paths.ts";
import { progressStore } from "./progress.ts";
import type { Task } from "./task.ts";

/** A line for the user, and no send-back: another worktree is also where work beside the task belongs. */
export function straysElsewhere(home: Session, task: Task, checked: readonly CheckedWork[]): string[] {
  return checked.filter(({ session }) => session !== home).flatMap(({ session, changes = [] }) => {
    const paths = changes.map(({ path }) => path)
      .filter((path) => !isByProduct(path) && (task.phase === "discovery" || !isInPaths(task, path)));
    const hasTask = session.attempt(
      "read the tasks",
      () => progressStore(session).read().tasks.some(({ start }) => start),
    );
    return paths.length === 0 || hasTask ? [] : printable(
      `in the worktree ${session.root}, the agent changed ${
        counted(paths.length, "file")
      } that its task does not allow (${listed(paths, 3)})`,
    );
  });
}
