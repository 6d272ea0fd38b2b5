// The agent's changes stay owed until a gate has settled them: across prompts, in every worktree that it wrote to.
import type { StateStore } from "../session/ports.ts";
import type { Session } from "../session/session.ts";

const MAX_ENTRIES = 100;

/** One session's standing in one worktree. Times are in milliseconds since the epoch. */
export interface Owed {
  session: string;
  root: string;
  /** The snapshot of the tree without the agent's unsettled changes. Empty when there is none. */
  baseline: string;
  /** The commit that was checked out, and the time, when the baseline was last brought up to date. */
  head: string;
  startedAt: number;
  /** The files that are owed. Absent while the agent may have written more than has been looked at. */
  paths?: string[];
  /** The snapshot in which those files were last seen. */
  seen?: string;
  /** Since the last prompt, the agent has made a call that could write here. */
  wrote?: boolean;
  /** The last prompt came in another worktree, so the user may have changed this one since the baseline. */
  stale?: boolean;
  /** The user has heard how this work stands. */
  told?: boolean;
  /** Its turn was interrupted, or its session has ended. */
  abandoned?: boolean;
}

/** It is kept twice, since a damaged file starts again empty and the agent's failures would then count as old. */
export function owedStore(session: Session): StateStore<{ entries: Owed[] }> {
  const named = (name: string) => session.repositoryWide(name, () => ({ entries: [] as Owed[] }));
  const [store, spare] = [named("owed"), named("owed-spare")];
  return {
    read() {
      const owed = store.read();
      return owed.entries.length > 0 ? owed : spare.read();
    },
    update: (change) =>
      store.update((owed) => {
        if (owed.entries.length === 0) owed.entries = spare.read().entries;
        const value = change(owed);
        spare.update((copy) => copy.entries = owed.entries);
        return value;
      }),
  };
}

export function owedBy(session: Session): Owed[] {
  return owedStore(session).read().entries.filter((entry) => entry.session === session.key);
}

export function isOwing({ paths }: Owed): boolean {
  return paths === undefined || paths.length > 0;
}

/** With no snapshot to go by, what is uncommitted stands for the changes, but only until there is a new commit. */
export function isUntraceable(session: Session, { baseline, head }: Owed): boolean {
  return !baseline && head !== (session.head() ?? "");
}

/** Replaces this session's entry for that worktree. `revise` may change the others in the same step. */
export function keepOwed(session: Session, kept: Owed, revise = (others: Owed[]): Owed[] => others): void {
  owedStore(session).update((owed) => {
    const others = owed.entries.filter((entry) => entry.session !== kept.session || entry.root !== kept.root);
    owed.entries = [...revise(others), kept].slice(-MAX_ENTRIES);
  });
}

export function nothingOwed(session: Session, tree: string | undefined): Owed {
  const { key, root } = session;
  return { session: key, root, baseline: tree ?? "", head: session.head() ?? "", startedAt: session.now(), paths: [] };
}

/** Lets the next session here take over what the user has not been told of. */
export function abandonOwed(session: Session): void {
  if (!owedBy(session).some(isOwing)) return;
  owedStore(session).update(({ entries }) =>
    entries.forEach((entry) => entry.abandoned ||= entry.session === session.key)
  );
}

/** `carry` brings a worktree's entry up to its present tree. It is absent once the call has run. */
export async function noteWriting(
  session: Session,
  roots: readonly string[],
  carry?: (session: Session, entry?: Owed) => Promise<Owed>,
): Promise<void> {
  const entries = roots.length > 0 ? owedBy(session) : [];
  for (const root of roots) {
    const entry = entries.find((each) => each.root === root);
    if (entry?.wrote) continue;
    const there = session.at(root);
    const current = carry && (!entry || entry.stale)
      ? await carry(there, entry)
      : entry ?? nothingOwed(there, undefined);
    keepOwed(session, {
      ...current,
      paths: undefined,
      seen: undefined,
      wrote: true,
      stale: false,
      told: false,
      abandoned: false,
    });
  }
}
