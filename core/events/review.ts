// A round of review: the brief when the reviewer is spawned, and the verdict when the host reports its stop.
import { MAX_ROUNDS, reviewOf, type Round, roundStore, scopeOf } from "../checks/review/review.ts";
import { verdictIn } from "../checks/review/verdict.ts";
import { progressOf, taskWork } from "../checks/task/progress.ts";
import { CONSTRAINTS, nonePinned } from "../context/constraints/constraint.ts";
import { briefOf, type Revision } from "../context/reviewer/brief.ts";
import { isCredentialFile } from "../floor/credentials.ts";
import { join } from "../lib/paths.ts";
import { shortHash } from "../lib/text.ts";
import type { PolicyPort } from "../policy/policy.ts";
import { requirementsOf } from "../rails/operator-rule.ts";
import { mask } from "../secrets/mask.ts";
import type { Session } from "../session/session.ts";
import type { Change } from "../undo/snapshots.ts";
import { captureTree, type WorkTree, type WorkTreePort } from "../undo/work-tree.ts";
import { knownSecrets, type VariablesPort } from "./masking/known.ts";

const MAX_KEPT_ROUNDS = 50;
const MAX_READ_FILES = 200;
/** The hook must answer in time. Files that it does not reach are listed for the reviewer to read. */
const DIFF_MS = 5000;

export interface ReviewPorts extends PolicyPort, WorkTreePort, VariablesPort {
  /** Puts the brief where a subagent can read it with no prompt, and returns its path. */
  keepBrief(text: string): string;
}

/** `before` gives the files' text without the changes. */
async function revisionsOf(
  session: Session,
  ports: ReviewPorts,
  now: { work: WorkTree; tree: string },
  changes: readonly Change[],
  before: (paths: string[]) => Map<string, string> | Promise<Map<string, string>>,
): Promise<Revision[]> {
  const { root, world } = session;
  const open = changes.slice(0, MAX_READ_FILES).filter(({ path }) => !isCredentialFile(join(root, path), world));
  const except = (skipped: Change["status"]): string[] =>
    open.filter(({ status }) => status !== skipped).map(({ path }) => path);
  const [old, current] = [await before(except("added")), await now.work.read(now.tree, except("deleted"))];
  const deadline = session.now() + DIFF_MS;
  const known = knownSecrets(world, ports, [session.cwd]);
  return changes.map((change) => ({
    ...change,
    async hunks() {
      const { path, status } = change;
      if (session.now() > deadline) return undefined;
      const sides = [status === "added" ? "" : old.get(path), status === "deleted" ? "" : current.get(path)];
      if (sides.some((text) => text === undefined || text.includes("\0"))) return undefined;
      // Whole files are masked: a hunk from the middle of a key has nothing by which to know it.
      const [before, after] = sides.map((text) => mask(text!, known).text);
      return await now.work.hunks(before!, after!);
    },
  }));
}

/** The spawn is about to go ahead. Returns the brief. */
export async function openRound(session: Session, ports: ReviewPorts): Promise<string | undefined> {
  const work = await ports.workTree(session);
  const tree = await captureTree(session, work);
  if (!work || !tree) return undefined;
  const { rules, task } = await ports.policy();
  const turn = session.turn.read();
  const scope = scopeOf(task, session.key, turn.startedAt);
  const isLost = task && !progressOf(session, task)?.start;
  const isWhole = !task || isLost || requirementsOf(rules).some(({ kind }) => kind === "review");
  const revisions = new Map<string, Revision>();
  const add = async (changes: Change[], before: Parameters<typeof revisionsOf>[4]): Promise<void> => {
    for (const each of await revisionsOf(session, ports, { work, tree }, changes, before)) {
      revisions.set(each.path, each);
    }
  };
  if (task && !isLost) {
    const { baseline, changes } = await taskWork(session, work, task, tree);
    await add(changes, (paths) => work.read(baseline, paths));
  }
  if (isWhole) {
    const { base, changes } = work.unmerged(turn.firstStartedAt);
    await add(changes, (paths) => work.readCommitted(paths, base));
  }
  const code = shortHash(`${session.key} ${session.now()} ${tree}`).slice(0, 8);
  const text = await briefOf({
    code,
    task: task && session.storable(task),
    constraints: session.own(CONSTRAINTS, nonePinned).read().constraints,
    findings: reviewOf(session, scope, tree).findings,
    revisions: [...revisions.values()],
  });
  const brief = ports.keepBrief(text);
  const round: Round = { code, scope, session: session.key, tree, isWhole, brief, findings: [] };
  roundStore(session).update((stored) => stored.rounds = [...stored.rounds, round].slice(-MAX_KEPT_ROUNDS));
  return text;
}

function openRounds(session: Session): Round[] {
  return roundStore(session).read().rounds.filter((round) => round.session === session.key && !round.verdict);
}

function amend(session: Session, { code }: Round, change: Partial<Round>): void {
  roundStore(session).update(({ rounds }) => Object.assign(rounds.find((round) => round.code === code) ?? {}, change));
}

/** The author's words may have reached a reviewer that is at work. */
export function noteMessage(session: Session): void {
  for (const round of openRounds(session)) {
    amend(session, round, { flaw: "a subagent was sent a message while the reviewer worked" });
  }
}

/** Returns what the reviewer is told. One that no spawn of ours accounts for was resumed, or given another prompt. */
export function noteReviewerStart(session: Session): string {
  const round = openRounds(session).findLast(({ started }) => !started);
  if (!round) {
    noteMessage(session);
    return "tlc has no brief for you, so a verdict would not count. Say that a new reviewer must be spawned, and stop.";
  }
  amend(session, round, { started: true });
  return `Your brief from tlc is ${round.brief}`;
}

async function flawOf(session: Session, ports: WorkTreePort, round: Round): Promise<string | undefined> {
  const { whyNoReviewer } = await import("../context/reviewer/impostors.ts");
  const tree = await captureTree(session, await ports.workTree(session));
  return round.flaw ?? whyNoReviewer(session.host, session.world, session.cwd) ??
    (tree === round.tree ? undefined : "files changed while the reviewer worked");
}

/** `reply` is the reviewer's last message, as the host reports it. Unless `isFinal`, it may still be at work. */
export async function closeRound(session: Session, ports: WorkTreePort, reply: string, isFinal = true): Promise<void> {
  const stated = verdictIn(reply);
  const named = roundStore(session).read().rounds.find(({ code }) => code === stated?.code);
  const round = named ?? (isFinal ? openRounds(session).at(-1) : undefined);
  if (!round || round.verdict) return;
  const flaw = named ? await flawOf(session, ports, round) : "the reviewer gave no verdict with its brief's code";
  const outcome = flaw ? { verdict: "void" as const, findings: [] } : session.storable(stated!);
  amend(session, round, { ...outcome, flaw });
  const { rounds, isSpent, summary } = reviewOf(session, round.scope, round.tree);
  session.record("review.outcome", {
    verdict: outcome.verdict,
    round: rounds,
    findings: outcome.findings.length,
    tree: round.tree,
    seen: flaw,
  });
  if (isSpent) session.warnSurely(`${summary}, and its ${MAX_ROUNDS} rounds are used. What happens next is up to you.`);
}
