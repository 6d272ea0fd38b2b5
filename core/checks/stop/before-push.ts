// Whether the agent's unsettled changes in a worktree may leave the machine.
import type { Gate } from "../../config/gates.ts";
import type { Config } from "../../config/schema.ts";
import { listed } from "../../lib/text.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import type { Session } from "../../session/session.ts";
import { commandReader } from "../../shell/analyze.ts";
import { withoutIncoming } from "../../undo/incoming.ts";
import type { Change } from "../../undo/snapshots.ts";
import { captureTree, type WorkTree } from "../../undo/work-tree.ts";
import { describeFinding } from "../follow-up.ts";
import { knownBaseline } from "../gates/baseline.ts";
import { splitFindings } from "../gates/compare.ts";
import { stillHolds, storedVerdict } from "../gates/ledger.ts";
import { jobsFor } from "../gates/select.ts";
import { isOwing, isUntraceable, type Owed, owedBy } from "../owed.ts";
import { changesSince } from "../turn-end.ts";
import { mayBeWeakened } from "../weakening/index.ts";
import { baselineFor } from "./carry-over.ts";
import { knownWeakened } from "./weakened.ts";

export interface PushStanding {
  /** The gates that have not run on the code as it now is. */
  unrun: Gate[];
  /** Those whose checks may have been weakened, and whose earlier checks have not been tried. */
  untried: Gate[];
  /** What newly fails, was weakened or cannot be checked, as clauses. */
  doubts: string[];
}

export interface PushedWork {
  baseline?: string;
  /** Absent when that cannot be known. */
  changes?: Change[];
  authored: Change[];
}

export async function pushedWork(session: Session, work: WorkTree, entry: Owed, tree: string): Promise<PushedWork> {
  const found = isUntraceable(session, entry) ? undefined : await session.attemptAsync(
    "tell what the agent changed",
    () => changesSince(session, work, entry, tree, entry.session),
  );
  if (!found) return { authored: [] };
  const { changes, incoming, isAll } = found;
  const baseline = await baselineFor(work, entry, tree, changes, isAll);
  return { baseline, changes, authored: incoming ? withoutIncoming(changes, incoming) : changes };
}

/** Whether a push has to wait until the gate's earlier checks have been tried. */
export async function awaitsEarlierChecks(
  session: Session,
  work: WorkTree,
  gate: Gate,
  { baseline, authored }: PushedWork,
  tree: string,
): Promise<boolean> {
  if (!baseline || gate.kind === "docs" || knownWeakened(session, gate, baseline, tree)) return false;
  return await mayBeWeakened({
    gate,
    changes: authored,
    before: (paths) => work.read(baseline, paths),
    after: (paths) => work.read(tree, paths),
  });
}

/** What the same call does before it pushes: whether it may change files, and which gates it waits for. */
export interface BeforePush {
  writesFirst: "surely" | "maybe" | false;
  runsFirst: readonly Gate[];
}

export async function standingOfPush(
  session: Session,
  work: WorkTree | undefined,
  gates: readonly Gate[],
  config: Config,
  { writesFirst, runsFirst }: BeforePush,
): Promise<PushStanding> {
  const { root, world } = session;
  const entry = owedBy(session).find((each) => each.root === root && isOwing(each));
  const others = gates.filter((gate) => !runsFirst.includes(gate));
  if (writesFirst === "surely" && others.length > 0) return { unrun: others, untried: [], doubts: [] };
  const standing: PushStanding = { unrun: [], untried: [], doubts: [] };
  const tree = entry && await captureTree(session, work);
  if (!entry || !work || !tree) return standing;
  const pushed = await pushedWork(session, work, entry, tree);
  const { changes, baseline } = pushed;

  for (const job of jobsFor(gates, changes, config, { root, world, read: await commandReader(world) })) {
    const { gate } = job;
    const weakened = baseline && knownWeakened(session, gate, baseline, tree)?.[0];
    if (weakened && !standing.doubts.includes(weakened)) standing.doubts.push(weakened);
    const awaits = await awaitsEarlierChecks(session, work, gate, pushed, tree);
    if (runsFirst.includes(gate)) {
      if (awaits) standing.untried.push(gate);
      continue;
    }
    const verdict = writesFirst ? undefined : await storedVerdict(session, job, tree);
    if (awaits && verdict?.exitCode !== undefined && !verdict.fault) standing.untried.push(gate);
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
