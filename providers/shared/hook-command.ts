import type { HandlerName } from "../../core/session/event.ts";

/** Follows the host's name in an entry that is committed with a project. */
export const SHARED_SUFFIX = "@project";

/** The words that end each of our hook commands. They tell our entries from other people's. */
export function hookArguments(host: string, handler: HandlerName): string {
  return `hook ${host} ${handler}`;
}
