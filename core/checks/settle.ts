// Turns the results of a stop into one answer: send the agent back, or let it go and tell the user why.
import { counted } from "../lib/text.ts";
import { excerpt } from "../secrets/excerpt.ts";
import type { Turn } from "../session/turn.ts";
import { describeFinding } from "./follow-up.ts";
import { type CheckResult, type Failure, failuresIn } from "./result.ts";

/** An agent that changes nothing has said all that it is going to. */
const MAX_UNCHANGED = 2;

/** `tree` is the project as it now is. */
export function isCapped(turn: Turn, maxLoops: number, tree: string | undefined): boolean {
  return turn.sendBacks >= maxLoops || (tree === turn.sentBackOn && turn.sentBackUnchanged >= MAX_UNCHANGED);
}

/** What the agent is sent back for. */
export function failuresToSendBack(
  results: readonly CheckResult[],
  turn: Turn,
  maxLoops: number,
  tree: string | undefined,
): Failure[] {
  if (isCapped(turn, maxLoops, tree)) return [];
  return failuresIn(results).filter(({ rule, advisory, maxSendBacks = Infinity }) =>
    !advisory && (turn.sendBacksBy[rule] ?? 0) < maxSendBacks
  );
}

export function stillFail(sendBacks: number): string {
  return `the checks still fail${sendBacks > 0 ? ` after ${counted(sendBacks, "send-back")}` : ""}`;
}

function summary({ headline, findings: [first] }: Failure): string {
  return excerpt(headline, 300) + (first ? ` (${describeFinding(first)})` : "");
}

/** For the user, when the agent is let go: the failures that the outcome's own lines do not cover. */
export function otherNotices(results: readonly CheckResult[], turn: Turn): string[] {
  const failures = failuresIn(results).filter(({ report }) => !report);
  const blocking = failures.filter(({ advisory }) => !advisory).map(summary).join("; ");
  return [
    ...blocking ? [`${stillFail(turn.sendBacks)}: ${blocking}.`] : [],
    ...failures.filter(({ advisory }) => advisory).map((failure) => `warning: ${summary(failure)}.`),
  ];
}

export function countSendBack(turn: Turn, failures: readonly Failure[], tree: string | undefined): void {
  turn.sendBacks++;
  turn.sentBackUnchanged = tree === turn.sentBackOn ? turn.sentBackUnchanged + 1 : 1;
  turn.sentBackOn = tree ?? "";
  for (const rule of new Set(failures.map(({ rule }) => rule))) {
    turn.sendBacksBy[rule] = (turn.sendBacksBy[rule] ?? 0) + 1;
  }
}
