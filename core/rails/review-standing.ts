// How the work stands with the reviewer, for the rails that ask.
import { type Review, reviewOf, type Round, scopeOf } from "../checks/review/review.ts";
import type { Session } from "../session/session.ts";
import { captureTree, type WorkTree } from "../undo/work-tree.ts";
import type { RailContext } from "./rail.ts";

export interface Standing extends Review {
  /** Why no review can be had here, as a clause. */
  obstacle?: string;
}

/** A verdict on all the unpushed work holds in any turn and any session, for as long as the files are the same. */
export async function standingIn(
  facts: RailContext,
  { session, work, tree: known }: { session: Session; work?: WorkTree; tree?: string },
): Promise<Standing> {
  const { whyNoReviewer } = await import("../context/reviewer/impostors.ts");
  const tree = known ?? await captureTree(session, work);
  const scope = scopeOf(facts.task, facts.session, facts.turnStartedAt());
  const counts = ({ isWhole }: Round): boolean => isWhole;
  return {
    ...reviewOf(session, scope, tree ?? "", counts),
    obstacle: whyNoReviewer(session.host, session.world, session.cwd) ??
      (tree ? undefined : "without a git snapshot, tlc cannot show the reviewer what changed"),
  };
}
