import { emptyHandoff, openEntries } from "../../../checks/handoff.ts";
import { failuresIn } from "../../../checks/result.ts";
import type { TurnFacts } from "../../stop-rail.ts";

/** What still fails: at this stop, or as this session or one before it left it. A neighbour's work is its own. */
export function openWork({ shared, results, now, session, sessionStartedAt }: TurnFacts): string[] {
  const left = openEntries(shared("handoff", emptyHandoff).read(), now)
    .filter((entry) => entry.session === session || Date.parse(entry.time) < sessionStartedAt)
    .flatMap(({ gaps }) => gaps.filter((gap) => !results.some(({ check }) => check === gap.check)));
  const failing = failuresIn(results).filter(({ advisory, leavesNoGap }) => !advisory && !leavesNoGap);
  const earlier = left.map(({ blocker }) => blocker.replace("this turn", "an earlier turn"));
  return [...failing.map(({ headline }) => headline), ...earlier];
}

/** An example's way to leave work open. */
export const FAILING_GATE = { enabled: true, testCommand: "test ! -e broken" };
