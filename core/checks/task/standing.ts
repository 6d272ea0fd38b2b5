// How a task stands on one tree, and what keeps it from being done.
import { gatesOf, isSwitchedOn, untrustedGates, type Waiting } from "../../config/gates.ts";
import type { Config } from "../../config/schema.ts";
import { listed, messageOf, printable, shortHash } from "../../lib/text.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import type { Session } from "../../session/session.ts";
import { newTurn } from "../../session/turn.ts";
import { captureTree, type WorkTree } from "../../undo/work-tree.ts";
import { describeFinding } from "../follow-up.ts";
import { type GateOptions, GateRunner } from "../gates/runner.ts";
import { nothingOwed } from "../owed.ts";
import type { CheckChange, GateReport } from "../result.ts";
import { type Review, reviewOf, scopeOf } from "../review/review.ts";
import { HOW_TO_GET_REVIEW } from "../review/reviewer.ts";
import { checkOwed, type StopGatePorts } from "../stop/at-stop.ts";
import { checkItem, type ItemResult } from "./acceptance.ts";
import { isInPaths } from "./paths.ts";
import { keepProgress, progressOf, type TaskWork, taskWork } from "./progress.ts";
import { type ActiveTask, type Task, termsOf } from "./task.ts";

export interface Standing {
  /** The snapshot that all this holds for. Null without git. */
  tree: string | null;
  /** The commit that was checked out. */
  head: string | null;
  time: string;
  /** A hash of the terms that it was checked against. */
  terms: string;
  acceptance: ItemResult[];
  /** The project's own gates, over all of the task's changes. Null where only the acceptance was run. */
  gates: GateReport[] | null;
  /** What agents have left changed outside the paths. */
  strays: string[];
  /** Why the task's changes are not known, and so were not searched for weakened checks. */
  doubt?: string;
}

export interface TaskCheck extends Pick<GateOptions, "holder" | "deadline" | "since" | "onStart"> {
  task: ActiveTask;
  policy: Waiting & { config: Config };
  work?: WorkTree;
  /** Those of a turn that has not ended. */
  strays: readonly string[];
  withGates: boolean;
}

async function gateReports(
  session: Session,
  ports: StopGatePorts,
  { policy, policy: { config }, work, deadline, since, onStart }: TaskCheck,
  tree: string | undefined,
  done: TaskWork | undefined,
): Promise<GateReport[]> {
  const gates = gatesOf(config).filter((gate) => isSwitchedOn(gate, config));
  const baseline = done?.baseline ?? "";
  const end = {
    config,
    turn: { ...newTurn(), baseline, startedAt: since },
    work,
    tree,
    changes: done?.changes,
    isAll: true,
  };
  const plan = { gates, untrusted: untrustedGates(gates, policy), mayBeLast: true, deadline, onStart };
  const checked = await checkOwed(session, ports, plan, [nothingOwed(session, baseline)], end);
  return checked.flatMap(({ results }) => results.flatMap(({ report }) => report ?? []));
}

/** Runs what is not known yet for the tree as it now is, and keeps the result. */
export async function checkTask(session: Session, ports: StopGatePorts, check: TaskCheck): Promise<Standing> {
  const { task, policy, work } = check;
  const tree = await captureTree(session, work);
  let doubt: string | undefined;
  const done = work && await taskWork(session, work, task, tree ?? "", check.strays)
    .catch((error) => void (doubt = excerpt(messageOf(error), 200)));
  const gates = check.withGates ? await gateReports(session, ports, check, tree, done) : null;
  // A gate may have written files.
  const now = gates?.length ? await captureTree(session, work) : tree;
  const runner = new GateRunner(session, ports.gatesIn(session), { ...check, config: policy.config }, now);
  const acceptance: ItemResult[] = [];
  try {
    for (const [index, item] of task.acceptance.entries()) {
      const gate = task.gates[index]!;
      acceptance.push(await checkItem(runner, item, gate, !gate || untrustedGates([gate], policy).length === 0, done));
    }
  } finally {
    runner.close();
  }
  const standing = session.storable({
    tree: runner.tree ?? null,
    head: session.head() ?? null,
    time: new Date(session.now()).toISOString(),
    terms: shortHash(termsOf(task)),
    acceptance,
    gates,
    strays: done?.changes.map(({ path }) => path).filter((path) => !isInPaths(task, path)) ?? [...check.strays],
    doubt,
  });
  session.attempt("save how the task stands", () => keepProgress(session, task, { standing }));
  return standing;
}

/** The last check, if it still holds. */
export function standingOn(session: Session, task: Task, tree: string | undefined): Standing | undefined {
  const { standing } = progressOf(session, task) ?? {};
  return tree && standing?.tree === tree && standing.terms === shortHash(termsOf(task)) ? standing : undefined;
}

export function changedChecksIn({ acceptance, gates }: Standing): CheckChange[] {
  const all = [...acceptance, ...gates ?? []].flatMap(({ changedChecks }) => changedChecks);
  const byPlace = Map.groupBy(all, ({ file, test, what }) => JSON.stringify(test ? [file, test] : what));
  return [...byPlace.values()].map((changes) => changes.find(({ kind }) => kind !== "changed") ?? changes[0]!);
}

export function reviewFor(session: Session, task: Task, { tree }: Pick<Standing, "tree">): Review {
  return reviewOf(session, scopeOf(task, "", 0), tree ?? "");
}

/** "1 of 2 acceptance items pass" */
export function tally({ acceptance }: Standing): string {
  if (acceptance.length === 0) return "it has no acceptance items";
  const passing = acceptance.filter(({ status }) => status === "pass").length;
  return `${passing} of ${acceptance.length} acceptance items pass`;
}

export interface Cause {
  /** One line. */
  text: string;
  /** Only the user can settle it. */
  needsUser?: boolean;
  /** It is a matter of judgement, so the user may file the task over it. */
  canWaive?: boolean;
}

function gateCauses({ gate, outcome, findings, reason }: GateReport): Cause[] {
  if (outcome === "unchecked") {
    return [{ text: `The ${gate} gate does not count, because ${reason}.`, needsUser: true, canWaive: true }];
  }
  const shown = findings[0] ? describeFinding(findings[0]) : reason;
  return outcome === "failed" ? [{ text: `The ${gate} gate fails${shown ? `: ${shown}` : "."}` }] : [];
}

function itemCauses({ text, command, status, reason, doubt }: ItemResult, index: number): Cause[] {
  const name = `Acceptance ${index + 1} (${excerpt(command ?? text, 120)})`;
  if (doubt) {
    return [{ text: `${name} passes, but the checks were edited and ${doubt}.`, needsUser: true, canWaive: true }];
  }
  if (status === "pass") return [];
  const verb = status === "fail" ? "fails" : "has no result";
  return [{ text: `${name} ${verb}: ${reason}`, needsUser: status === "waiting" }];
}

function reviewCauses({ state, isSpent, summary, findings }: Review, obstacle: string | undefined): Cause[] {
  if (state === "approved") return [];
  const found = state === "changes" && findings.length > 0 ? `: ${excerpt(findings.join("; "), 600)}` : "";
  const text = `The task needs a review, and ${summary}${found.replace(/\.$/, "")}.`;
  const way = obstacle ? `None can be had: ${obstacle}.` : isSpent ? "No round is left." : undefined;
  return [{ text: `${text} ${way ?? HOW_TO_GET_REVIEW}`, needsUser: way !== undefined, canWaive: true }];
}

/** `noReviewer` says why this host has no reviewer to spawn. */
export function causesOf(session: Session, task: ActiveTask, standing: Standing, noReviewer?: string): Cause[] {
  const { acceptance, gates, strays, doubt } = standing;
  const causes: Cause[] = [
    ...task.problems.map((text) => ({ text, needsUser: true })),
    ...acceptance.flatMap(itemCauses),
    ...(gates ?? []).flatMap(gateCauses),
    ...changedChecksIn(standing).filter(({ kind }) => kind !== "changed").map(({ what }) => ({
      text: `A check was weakened: ${what}. Restore it, or tell the user why it had to change.`,
      canWaive: true,
    })),
    ...strays.length > 0
      ? [{ text: `Changed outside the task's paths: ${excerpt(listed(strays), 400)}. Put that back.` }]
      : [],
    ...doubt ? [{ text: `Weakened checks cannot be ruled out: ${doubt}.`, needsUser: true, canWaive: true }] : [],
  ];
  const review = task.review ? reviewCauses(reviewFor(session, task, standing), noReviewer) : [];
  // A round spent on work that is still to change would be wasted.
  const isEarly = causes.some(({ canWaive }) => !canWaive);
  const later = { text: "It also needs a review, once the rest passes.", needsUser: true };
  return [...causes, ...review.map((cause) => isEarly ? later : cause)]
    .map((cause) => ({ ...cause, text: printable(cause.text) }));
}
