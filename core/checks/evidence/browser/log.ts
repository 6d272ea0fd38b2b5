// The browser checks that were seen in a checkout. Each is bound to its tree, so it holds whichever session made it.
import type { CheckRecord } from "../result.ts";

export const BROWSER_CHECKS = "browser-checks";
const MAX_CHECKS = 40;

export interface BrowserCheck extends Pick<CheckRecord, "command" | "result" | "why" | "at" | "tree"> {
  session: string;
}

export interface BrowserLog {
  /** Oldest first. */
  checks: BrowserCheck[];
}

export function emptyBrowserLog(): BrowserLog {
  return { checks: [] };
}

/** A session keeps its newest pass, and the newest attempt after it. */
export function keepBrowserCheck(log: BrowserLog, check: BrowserCheck): void {
  const stays = ({ session, result }: BrowserCheck): boolean =>
    session !== check.session || (result === "passed" && check.result !== "passed");
  log.checks = [...log.checks.filter(stays), check].slice(-MAX_CHECKS);
}
