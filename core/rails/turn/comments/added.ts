// Which comments a turn added, as against those that it moved, wrapped again, shortened or corrected.
import type { Comment } from "./comments.ts";

export interface Revision {
  path: string;
  before: Comment[];
  after: Comment[];
}

export interface Added extends Comment {
  path: string;
  /** The comment that this one is an edit of. */
  was?: Comment;
}

/** Bounds the search for the comment that an edit began from. */
const MAX_COMPARED = 500;
const SHARE_KEPT = 0.6;

export function textOf({ lines }: Comment): string {
  return lines.join(" ");
}

/** Cancels equal comments, one against one, and returns what is left of each side. */
function unmatched<New extends Comment>(before: Comment[], after: New[]): { gone: Comment[]; fresh: New[] } {
  const pool = Map.groupBy(before, textOf);
  const fresh = after.filter((comment) => !pool.get(textOf(comment))?.pop());
  return { gone: [...pool.values()].flat(), fresh };
}

function wordsOf(comment: Comment): Set<string> {
  return new Set(textOf(comment).toLowerCase().match(/[\p{L}\p{N}]+/gu)?.slice(0, 200));
}

export function addedComments(revisions: readonly Revision[]): Added[] {
  const byFile = revisions.map(({ path, before, after }) =>
    unmatched(before, after.map((comment) => ({ ...comment, path })))
  );
  const { gone, fresh } = unmatched(byFile.flatMap(({ gone }) => gone), byFile.flatMap(({ fresh }) => fresh));
  const goneLines = new Set(gone.flatMap(({ lines }) => lines));
  const origins = gone.slice(0, MAX_COMPARED).map((comment) => ({ comment, words: wordsOf(comment) }));
  return fresh.filter(({ lines }) => !lines.every((line) => goneLines.has(line))).map((comment) => {
    const words = wordsOf(comment);
    const index = origins.findIndex((origin) => origin.words.intersection(words).size >= words.size * SHARE_KEPT);
    return index < 0 ? comment : { ...comment, was: origins.splice(index, 1)[0]!.comment };
  });
}
