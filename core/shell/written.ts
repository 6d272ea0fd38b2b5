import { isBelow } from "../lib/paths.ts";
import type { Analysis } from "./effects.ts";
import { isKnown } from "./marks.ts";

/** The files under `root` that a call is known to write or delete. */
export function writtenBy({ effects }: Analysis, root: string): string[] {
  const paths = effects.flatMap((effect) => {
    if ((effect.kind !== "write" && effect.kind !== "delete") || effect.unreachable) return [];
    const { path, select, loose } = effect.target;
    return path !== undefined && !select && !loose && isKnown(path) && isBelow(root, path) ? [path] : [];
  });
  return [...new Set(paths)];
}
