// When the agent last ran a command. That can mend what no snapshot shows, such as a missing dependency.
import { modifiedAt, stamp } from "../../platform/os/files.ts";
import type { AnyHook } from "../../core/session/session.ts";

function stampOf({ project, key }: AnyHook): string {
  return `${project.privateDir}/sessions/${key}.last-command`;
}

export function noteCommand(hook: AnyHook, at: number): void {
  stamp(stampOf(hook), at);
}

export function lastCommandAt(hook: AnyHook): number {
  return modifiedAt(stampOf(hook)) ?? 0;
}
