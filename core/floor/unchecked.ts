import type { Objection } from "../session/verdict.ts";

/** The answer when a call could not be examined: too large, too deep, cut off, or a fault of ours. */
export function unchecked(why: string): Objection {
  return {
    rule: "unjudged-call",
    verdict: "ask",
    seen: `This call could not be checked: ${why}.`,
    instead: "Send it again as smaller, plainer calls.",
  };
}
