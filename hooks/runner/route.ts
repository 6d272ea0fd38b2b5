// One event can reach us by several entries: the user's, the project's, and another host's. An entry stays silent only
// when another is known to answer: two answers cost a repeated record, and none leaves the agent unguarded.
import { attempt } from "../../core/lib/attempt.ts";
import { parseObject } from "../../core/lib/json.ts";
import { decodeExactly } from "../../core/lib/text.ts";
import type { HandlerName, Origin } from "../../core/session/event.ts";
import { readBytes } from "../../platform/os/files.ts";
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
  const runs = (file: string, host: string): boolean => {
    const text = attempt(() => decodeExactly(readBytes(file) ?? new Uint8Array())) ?? "";
    const ending = hookArguments(host, handler);
    return provider.runsEntry?.(text, handler, ending) ??
      (text.includes(ending) && parseObject(text.replace(/^\uFEFF/, "")) !== undefined);
  };
  const borrowed = provider !== wired;
  if ((borrowed || shared) && runs(provider.hooksFile(machine), provider.name)) return true;
  // A project's file never silences the user's entry: the host may not trust the project, and neither do we.
  const { projectHooksFile, name } = provider;
  return borrowed && shared && projectHooksFile !== undefined &&
    (origin?.workspaces ?? []).some((root) => runs(`${root}/${projectHooksFile}`, name + SHARED_SUFFIX));
}
