// Turns the results of a stop into one answer: send the agent back, or let it go and tell the user why.
import { counted } from "../lib/text.ts";
import { excerpt } from "../secrets/excerpt.ts";
import type { Turn } from "../session/turn.ts";
import { describeFinding } from "./follow-up.ts";
import { type CheckResult, type Failure, failuresIn } from "./result.ts";

export interface Settlement {
  /** What the agent is sent back for. */
  sendBack: Failure[];
  /** For the user. */
  notices: string[];
}

function summary({ headline, findings: [first] }: Failure): string {
  return excerpt(headline, 300) + (first ? ` (${describeFinding(first)})` : "");
}

export function settle(results: readonly CheckResult[], turn: Turn, maxLoops: number): Settlement {
  const failures = failuresIn(results);
  const blocking = failures.filter(({ advisory }) => !advisory);
  const sendBack = blocking.filter(({ rule, maxSendBacks = Infinity }) =>
    turn.sendBacks < maxLoops && (turn.sendBacksBy[rule] ?? 0) < maxSendBacks
  );
  if (sendBack.length > 0) return { sendBack, notices: [] };
  const notices = failures.filter(({ advisory }) => advisory).map((failure) => `warning: ${summary(failure)}.`);
  if (blocking.length > 0) {
    notices.unshift(
      `the checks still fail, and the agent was let go after ${counted(turn.sendBacks, "send-back")}: ` +
        `${blocking.map(summary).join("; ")}. Your next prompt arms them again.`,
    );
  }
  return { sendBack, notices };
}

export function countSendBack(turn: Turn, failures: readonly Failure[]): void {
  turn.sendBacks++;
  for (const rule of new Set(failures.map(({ rule }) => rule))) {
    turn.sendBacksBy[rule] = (turn.sendBacksBy[rule] ?? 0) + 1;
  }
}
