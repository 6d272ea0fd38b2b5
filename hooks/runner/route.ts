// One event can reach us by several entries: the user's, the project's, and another host's. Only one may answer.
import type { HandlerName, Origin } from "../../core/session/event.ts";
import { readHead } from "../../platform/os/files.ts";
import type { Machine } from "../../platform/os/system.ts";
import { hookArguments, SHARED_SUFFIX } from "../../providers/shared/hook-command.ts";
import type { Provider } from "../../providers/shared/provider.ts";

export interface Route {
  /** The host that sent the event, and the one whose entry it came by. */
  provider: Provider;
  wired: Provider;
  shared: boolean;
}

/** A host's own entries come before those that it borrows, and the user's before the project's. */
export function isAnsweredElsewhere(
  { provider, wired, shared }: Route,
  handler: HandlerName,
  origin: Origin | undefined,
  machine: Machine,
): boolean {
  const holds = (file: string, host: string): boolean =>
    readHead(file)?.includes(hookArguments(host, handler)) ?? false;
  const borrowed = provider !== wired;
  if ((borrowed || shared) && holds(provider.hooksFile(machine), provider.name)) return true;
  if (!borrowed) return false;
  const { projectHooksFile, name, borrowsUserHooks } = provider;
  const inProject = projectHooksFile !== undefined &&
    origin?.workspaces.some((root) => holds(`${root}/${projectHooksFile}`, name + SHARED_SUFFIX));
  return inProject || (shared && borrowsUserHooks === true && holds(wired.hooksFile(machine), wired.name));
}
