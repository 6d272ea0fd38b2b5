// Whether the checks that the agent ran show that this turn's code works.
import { commandText, type Gate } from "../../config/gates.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import type { CheckResult } from "../result.ts";
import type { Observation } from "./observe.ts";

const MAX_SEND_BACKS = 2;

export interface CheckRecord extends Observation {
  at: number;
  /** The snapshot that it ran on. Empty without git. */
  tree: string;
}

export interface CheckLog {
  /** Oldest first. */
  checks: CheckRecord[];
}

export function emptyCheckLog(): CheckLog {
  return { checks: [] };
}

export interface Evidence {
  /** This turn's checks, oldest first. One is `fresh` while no code has changed since it ran. */
  checks: (CheckRecord & { fresh: boolean })[];
  /** The project's own test commands that this turn's changes call for, and that have not passed as gates. */
  required: Gate[];
  /** Whether a test gate has just passed on this tree. */
  gatePassed: boolean;
}

/** The newest failure that no later pass of its kind has settled. */
export function unsettledFailure<Check extends Observation>(checks: readonly Check[]): Check | undefined {
  return checks.findLast(({ result, kind }, index) =>
    result === "failed" &&
    !checks.slice(index + 1).some((later) =>
      later.result === "passed" && (later.kind === kind || later.kind === "test")
    )
  );
}

function typed({ command, directory }: Gate): string {
  return `\`${excerpt(commandText(command), 200)}\`${directory && ` in ${excerpt(directory, 100)}`}`;
}

function whyNotEnough(checks: Evidence["checks"]): string | undefined {
  const newest = checks.at(-1);
  if (!newest) return "this turn changed code, and no check has run on it";
  if (checks.findLast(({ fresh, result }) => fresh && result !== "unknown")?.result === "passed") return undefined;
  if (!newest.fresh) return `\`${newest.command}\` is stale: the code has changed since it ran`;
  return newest.why ? `\`${newest.command}\` does not count as a pass: ${newest.why}` : `\`${newest.command}\` failed`;
}

function shortfall({ checks, required, gatePassed }: Evidence): { headline: string; run: string } | undefined {
  const failed = unsettledFailure(checks);
  if (failed?.fresh) return { headline: `\`${failed.command}\` failed, and nothing has passed since`, run: "it again" };
  for (const gate of required) {
    const own = checks.filter(({ covers }) => covers.includes(gate.name));
    const why = whyNotEnough(own);
    if (why === undefined) continue;
    const narrower = own.length === 0 && checks.length > 0;
    return {
      headline: narrower ? `\`${checks.at(-1)!.command}\` does not stand in for ${typed(gate)}` : why,
      run: typed(gate),
    };
  }
  if (gatePassed || required.length > 0) return undefined;
  if (failed) {
    return { headline: `\`${failed.command}\` failed, and has not run since the last change`, run: "it again" };
  }
  const why = whyNotEnough(checks);
  return why === undefined ? undefined : { headline: why, run: "the project's tests" };
}

export function checkEvidence(evidence: Evidence): CheckResult {
  const checked = { rule: "evidence", check: "evidence" };
  const missing = shortfall(evidence);
  if (!missing) return { ...checked, status: "pass" };
  return {
    ...checked,
    status: "fail",
    category: "verification",
    headline: missing.headline,
    findings: [],
    need: `Run ${missing.run} as the last command of a call, with no pipe or \`||\` after it, and mend what fails. ` +
      "If that cannot be done, tell the user that the change is unverified.",
    maxSendBacks: MAX_SEND_BACKS,
  };
}
