// What a hook says and does when tlc cannot start. It is shell text, because none of our code runs then.
import { quoteWord } from "../../core/lib/text.ts";
import type { HandlerName } from "../../core/session/event.ts";

const COST = "and a call that it cannot check does not run";

export const BROKEN_RUNTIME = `tlc: its runtime cannot start, ${COST}. ` +
  "In your own terminal, run 'tlc install' to repair it, or 'tlc uninstall --yes' to remove it.";

export const BROKEN_SPARE = "tlc: its runtime and the spare copy are both damaged. " +
  "Install tlc again from its source or a release. After that, 'tlc uninstall --yes' works too.";

/** Every host refuses a call on 2. On another event, 2 would drop the prompt or send the agent back without end. */
export function failureCode(handler: HandlerName): number {
  return handler === "tool-before" ? 2 : 1;
}

/**
 * The start of a hook entry. This shell reads the launcher, so it costs no more than running it, and its trap is left
 * to answer if the launcher is gone, empty or cut short. A host may use any shell, so outside the quotes are only words.
 */
export function guardedLauncher(launcher: string, handler: HandlerName): string {
  // The `tlc` that the user types is a link to what is missing.
  const line = `tlc: its launcher is missing or damaged, ${COST}. ` +
    'In your own terminal, run \\"$0-spare/tlc\\" install, or the same with uninstall --yes. ' +
    "If that is gone too, install tlc again or delete its hook entries.";
  const script = `tlc_lost() { printf "%s\\n" "${line}" >&2; exit ${failureCode(handler)}; }; ` +
    'trap tlc_lost EXIT; test -f "$0" && . "$0"';
  return `/bin/sh -c ${quoteWord(script)} ${quoteWord(launcher)}`;
}
