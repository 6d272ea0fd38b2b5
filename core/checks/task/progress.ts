// What tlc keeps of a task beside its plan: the tree that it began on, and how it last stood.
import type { StateStore } from "../../session/ports.ts";
import type { Session } from "../../session/session.ts";
import type { Change } from "../../undo/snapshots.ts";
import { captureTree, type WorkTree } from "../../undo/work-tree.ts";
import { isInPaths } from "./paths.ts";
import type { Standing } from "./standing.ts";
import type { Task } from "./task.ts";

const MAX_TASKS = 20;

export interface Progress {
  id: string;
  created: string;
  /** The snapshot that it began on. Empty without git. */
  start: string;
  /** While it is in discovery, the snapshot at which that began. */
  frozen?: string;
  /** What agents have left changed outside the paths. */
  strays: string[];
  /** What the agent was last told to put back, and so may touch. */
  toUndo: string[];
  standing?: Standing;
  /** When it was filed as done, until a stop has told the user. */
  doneAt?: number;
}

/** The task that was last worked on comes last. */
export function progressStore(session: Pick<Session, "shared">): StateStore<{ tasks: Progress[] }> {
  return session.shared("tasks", () => ({ tasks: [] as Progress[] }));
}

function entryFor(task: Task, tasks: readonly Progress[]): Progress | undefined {
  return tasks.find(({ id, created }) => id === task.id && created === task.created);
}

export function progressOf(session: Pick<Session, "shared">, task: Task): Progress | undefined {
  return entryFor(task, progressStore(session).read().tasks);
}

export function keepProgress(session: Session, task: Task, change: Partial<Progress>): void {
  progressStore(session).update((stored) => {
    const earlier = entryFor(task, stored.tasks);
    const kept = { id: task.id, created: task.created, start: "", strays: [], toUndo: [], ...earlier, ...change };
    stored.tasks = [...stored.tasks.filter(({ id }) => id !== task.id), kept].slice(-MAX_TASKS);
  });
}

/** Keeps the open tasks' snapshots for as long as the tasks last. */
export function pinSnapshots(session: Session, work: WorkTree | undefined): void {
  work?.snapshots.pin(
    progressStore(session).read().tasks.flatMap(({ start, frozen = "" }) => [start, frozen]).filter(Boolean),
  );
}

/**
 * Notes the tree when a task or its discovery has begun. A command in a host's sandbox cannot, so every hook that is
 * about to need it comes here too.
 */
export async function catchUp(session: Session, task: Task, open: () => Promise<WorkTree | undefined>): Promise<void> {
  const known = progressOf(session, task);
  const isFrozen = task.phase === "discovery";
  if (known && isFrozen === (known.frozen !== undefined)) return;
  const work = await open();
  const tree = await captureTree(session, work);
  if (work && !tree) return;
  keepProgress(session, task, { start: known?.start ?? tree ?? "", frozen: isFrozen ? tree ?? "" : undefined });
  pinSnapshots(session, work);
}

export interface TaskWork {
  /** `tree` without the task's changes. */
  baseline: string;
  changes: Change[];
}

/** All that has changed in the task's paths since it began, and what agents changed outside them. Throws if that is lost. */
export async function taskWork(
  session: Session,
  work: WorkTree,
  task: Task,
  tree: string,
  strays: readonly string[] = [],
): Promise<TaskWork> {
  const progress = progressOf(session, task);
  if (!progress?.start) throw new Error("no snapshot was taken when the task began");
  const outside = new Set([...progress.strays, ...strays]);
  const all = await work.changes(progress.start, tree);
  const changes = all.filter(({ path }) => outside.has(path) || isInPaths(task, path));
  const baseline = changes.length === all.length
    ? progress.start
    : await work.graft(tree, changes.map(({ path }) => path), progress.start);
  return { baseline, changes };
}
