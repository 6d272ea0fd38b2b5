// The point before a call that would destroy files, and what the person who decides is told of it.
import { relative } from "../lib/paths.ts";
import { clip, printable } from "../lib/text.ts";
import type { Session } from "../session/session.ts";
import { LIMITS, MEGABYTE } from "./retention.ts";
import type { Mark, Shortfall } from "./snapshots.ts";
import { captureTree, type WorkTreePort } from "./work-tree.ts";

export const UNDO_IS_OFF = "This cannot be undone: undo is switched off.";
export const NOT_SAVED = "This cannot be undone: tlc could not save a copy in time.";
export const NOT_FILES = "This cannot be undone: tlc keeps only files, not commits or stashes.";

const SHORTFALLS: Record<Shortfall["reason"], string> = {
  "too-large": `is too large to keep (over ${LIMITS.heldBytes / MEGABYTE} MB or ${LIMITS.heldFiles} files in all)`,
  "repository": "is a repository's history, which tlc does not keep",
  "harness": "is tlc's own, which it never puts back",
  "unreadable": "could not be copied",
};

/** Returns one sentence on whether `paths` can be brought back. */
export async function saveWork(
  session: Session,
  ports: WorkTreePort,
  label: string,
  paths: readonly string[],
): Promise<string> {
  const work = await ports.workTree(session);
  if (!work) return "This cannot be undone: tlc keeps copies only in a git repository.";
  const tree = await captureTree(session, work);
  if (!tree) return NOT_SAVED;
  const mark: Mark = { reason: "work-loss", label, host: session.host.name, session: session.key };
  const [lacking] = await work.snapshots.hold(tree, mark, paths);
  if (!lacking) return "If it runs, `tlc undo` can bring it back.";
  const name = printable(clip(relative(session.root, lacking.path), 80));
  return `This cannot be undone: ${name} ${SHORTFALLS[lacking.reason]}.`;
}
