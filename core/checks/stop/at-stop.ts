import type { Gate } from "../../config/gates.ts";
import { resolve } from "../../lib/paths.ts";
import type { Session } from "../../session/session.ts";
import { worktreeHolding } from "../../session/worktrees.ts";
import { commandReader } from "../../shell/analyze.ts";
import { withoutIncoming } from "../../undo/incoming.ts";
import type { Change } from "../../undo/snapshots.ts";
import { captureTree, type WorkTreePort } from "../../undo/work-tree.ts";
import { PAUSED, UNTRUSTED } from "../gates/result.ts";
import { type GateOptions, type GatePorts, GateRunner } from "../gates/runner.ts";
import { type GateJob, jobsFor } from "../gates/select.ts";
import { isUntraceable, type Owed } from "../owed.ts";
import { type CheckResult, STOP_HOOK_SECONDS } from "../result.ts";
import { changesSince, type TurnEnd } from "../turn-end.ts";
import { isCheckFile } from "../weakening/index.ts";
import { assess, type Assessed, uncheckedGate } from "./assess.ts";
import { baselineFor } from "./carry-over.ts";
import { remembered } from "./history.ts";
import { installedEdits } from "./installed.ts";

/** Left for the snapshot before the gates and the checks after them. */
const SPARE_SECONDS = 60;

export interface StopGatePorts extends WorkTreePort {
  gatesIn(session: Session): GatePorts;
}

/** The agent's unsettled work in one worktree, as the gates left it. */
export interface CheckedWork {
  session: Session;
  tree?: string;
  baseline?: string;
  /** Absent when that cannot be known. */
  changes?: Change[];
  /** The installed files that the agent edited. */
  installed: string[];
  results: CheckResult[];
}

async function owedWork(
  session: Session,
  ports: WorkTreePort,
  entry: Owed,
  end: TurnEnd,
  isHome: boolean,
): Promise<Omit<TurnEnd, "config" | "turn">> {
  if (isHome && entry.baseline === end.turn.baseline) return end;
  const work = isHome ? end.work : await ports.workTree(session);
  const tree = isHome ? end.tree : await captureTree(session, work);
  // In a worktree that was first seen after a call, some of the work may be committed already.
  if (!work || !tree || (!entry.baseline && !isHome) || isUntraceable(session, entry)) return { work, tree };
  return {
    work,
    tree,
    ...await session.attemptAsync("tell what the agent changed", () => changesSince(session, work, entry, tree)),
  };
}

/** `home` is the session in the worktree where it stops. */
async function checkWorktree(
  home: Session,
  ports: StopGatePorts,
  plan: GatePlan,
  entry: Owed,
  end: TurnEnd,
): Promise<CheckedWork> {
  const session = home.at(entry.root);
  const { root, world } = session;
  const { config } = end;
  const { work, tree, incoming, isAll, changes: all } = await owedWork(session, ports, entry, end, session === home);
  // Another worktree may lie inside this one.
  const changes = all?.filter(({ path }) => worktreeHolding(resolve(root, `./${path}`), root, world.git) === root);
  let baseline = work && tree && changes && await baselineFor(work, entry, tree, changes, isAll);
  const installed = session.attempt("read who wrote what", () => installedEdits(session, work, changes ?? [])) ?? [];
  if (changes?.length === 0) return { session, tree, baseline, changes, installed, results: [] };

  const place = { root, world, read: await commandReader(world) };
  const authored = changes && incoming ? withoutIncoming(changes, incoming) : changes ?? [];
  // A run on the changed tests alone could not be compared with the earlier tests.
  const editsChecks = authored.some(({ path, status }) => status !== "added" && isCheckFile(path));
  const jobsOf = (some: Change[] | undefined): GateJob[] =>
    jobsFor(plan.gates, some, config, place).map((job) =>
      editsChecks && job.gate.kind === "test" && !job.packages ? { ...job, command: job.gate.command } : job
    );
  const earlierJobs = changes?.some(({ status }) => status === "added")
    ? jobsOf(changes.filter(({ status }) => status !== "added"))
    : undefined;
  const runner = new GateRunner(session, ports.gatesIn(session), {
    config,
    work,
    holder: `a ${session.host.title} session (${session.event.session.slice(0, 8)})`,
    deadline: plan.deadline,
    onStart: plan.onStart,
    since: end.turn.startedAt,
  }, tree);
  let seen = tree;
  const check = async (given: Assessed): Promise<CheckResult> => {
    const attempt = await runner.run(given.job);
    // Another session may have written meanwhile.
    if (work && baseline && runner.tree && runner.tree !== seen) {
      seen = runner.tree;
      const now = await changesSince(session, work, entry, seen);
      baseline = await baselineFor(work, entry, seen, now.changes, now.isAll);
    }
    return assess({ ...given, baseline }, attempt);
  };
  const results: CheckResult[] = [];
  try {
    for (const job of jobsOf(changes)) {
      const earlierJob = !earlierJobs || job.packages
        ? job
        : earlierJobs.find(({ gate }) => gate === job.gate) ?? { ...job, command: job.gate.command };
      const given = { runner, job, earlierJob, baseline, authored, installed, mayBeLast: plan.mayBeLast };
      const excuse = config.grind.paused ? PAUSED : plan.untrusted.includes(job.gate) ? UNTRUSTED : undefined;
      const result = excuse
        ? uncheckedGate(given, excuse)
        : await session.attemptAsync(`run the ${job.gate.name} gate`, () => check(given)) ??
          uncheckedGate(given, "tlc failed");
      results.push(await session.attemptAsync("keep the gate's history", () => remembered(runner, result)) ?? result);
    }
  } finally {
    runner.close();
  }
  const placed = (result: CheckResult): CheckResult =>
    result.status === "fail" && session !== home
      ? { ...result, headline: `${result.headline} in the worktree ${root}` }
      : result;
  return { session, tree: runner.tree, baseline, changes, installed, results: results.map(placed) };
}

interface GatePlan extends Pick<GateOptions, "deadline" | "onStart"> {
  gates: readonly Gate[];
  untrusted: readonly Gate[];
  mayBeLast: boolean;
}

/** When the gates of a stop that begins now must have ended. */
export function stopDeadline(session: Session): number {
  return session.now() + (STOP_HOOK_SECONDS - SPARE_SECONDS) * 1000;
}

/** Runs the gates in each worktree where the agent has unsettled work. */
export async function checkOwed(
  session: Session,
  ports: StopGatePorts,
  plan: GatePlan,
  owed: readonly Owed[],
  end: TurnEnd,
): Promise<CheckedWork[]> {
  const checked: CheckedWork[] = [];
  for (const entry of owed) checked.push(await checkWorktree(session, ports, plan, entry, end));
  return checked;
}
