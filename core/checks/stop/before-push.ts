// Whether the agent's unsettled changes in a worktree may leave the machine.
import type { Gate } from "../../config/gates.ts";
import type { Config } from "../../config/schema.ts";
import { listed } from "../../lib/text.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import type { Session } from "../../session/session.ts";
import { commandReader } from "../../shell/analyze.ts";
import { captureTree, type WorkTree } from "../../undo/work-tree.ts";
import { describeFinding } from "../follow-up.ts";
import { knownBaseline } from "../gates/baseline.ts";
import { splitFindings } from "../gates/compare.ts";
import { stillHolds, storedVerdict } from "../gates/ledger.ts";
import { jobsFor } from "../gates/select.ts";
import { isOwing, owedBy } from "../owed.ts";
import { changesSince } from "../turn-end.ts";
import { baselineFor } from "./carry-over.ts";

export interface PushStanding {
  /** The gates that have not run on the code as it now is. */
  unrun: Gate[];
  /** What newly fails, or cannot be checked, as clauses. */
  doubts: string[];
}

/** `writesFirst` says that the same call may change files before it pushes. */
export async function standingOfPush(
  session: Session,
  work: WorkTree | undefined,
  gates: readonly Gate[],
  config: Config,
  writesFirst: "surely" | "maybe" | false,
): Promise<PushStanding> {
  const { root, world } = session;
  const entry = owedBy(session).find((each) => each.root === root && isOwing(each));
  if (writesFirst === "surely") return { unrun: [...gates], doubts: [] };
  const tree = entry && await captureTree(session, work);
  if (!entry || !work || !tree) return { unrun: [], doubts: [] };
  const { changes, isAll } = await changesSince(session, work, entry, tree);
  const jobs = jobsFor(gates, changes, config, { root, world, read: await commandReader(world) });
  const baseline = await baselineFor(work, entry, tree, changes, isAll);

  const standing: PushStanding = { unrun: [], doubts: [] };
  for (const job of jobs) {
    const { gate } = job;
    const verdict = writesFirst ? undefined : await storedVerdict(session, job, tree);
    if (!verdict || (verdict.exitCode === 0 && !stillHolds(session, gate, verdict, 0))) standing.unrun.push(gate);
    else if (verdict.fault) standing.doubts.push(`the ${gate.name} gate cannot run (${verdict.fault})`);
    else if (verdict.exitCode === undefined) standing.doubts.push(`the ${gate.name} gate timed out`);
    else if (verdict.exitCode !== 0) {
      const earlier = await knownBaseline(session, config, job, baseline);
      const fresh = earlier ? splitFindings(verdict, earlier).fresh : verdict.findings;
      if (!earlier || fresh.length > 0) {
        const names = fresh.map((finding) => excerpt(finding.name ?? describeFinding(finding), 80));
        standing.doubts.push(`the ${gate.name} gate fails${names.length > 0 ? ` (${listed(names, 3)})` : ""}`);
      }
    }
  }
  return standing;
}
