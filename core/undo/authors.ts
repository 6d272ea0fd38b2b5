// Undo goes by time, so it may take back what someone else did. The log of writes tells which files those may be.
import { ancestors } from "../lib/paths.ts";
import type { Write } from "../session/writes.ts";
import type { Point } from "./snapshots.ts";

/** Whether the point's session has since been seen to write an absolute path, or a folder above it. */
export function wroteSince(
  writes: readonly Write[],
  point: Point,
  also: readonly string[] = [],
): (path: string) => boolean {
  const own = writes.filter(({ session, at }) => session === point.session && at >= point.at);
  const written = new Set([...own.map(({ path }) => path), ...also]);
  return (path) => ancestors(path).some((place) => written.has(place));
}

/** As `wroteSince`, counting what the session's commands were about to destroy. Undefined if the point has no session. */
export function authorship(
  writes: readonly Write[],
  point: Point,
  points: readonly Point[],
): ((path: string) => boolean) | undefined {
  if (point.session === undefined) return undefined;
  const asked = points.filter(({ session, at }) => session === point.session && at >= point.at);
  return wroteSince(writes, point, asked.flatMap(({ named }) => named ?? []));
}
