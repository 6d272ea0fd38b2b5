import type { WorkTree } from "../../undo/work-tree.ts";
import { isByProduct, isProse } from "../changes.ts";

/** The files that differ between two snapshots and could bear on a check. None where there are no snapshots. */
export async function codeChangedBetween(work: WorkTree | undefined, from?: string, to?: string): Promise<string[]> {
  if (!work || !from || !to) return [];
  return (await work.changes(from, to)).map(({ path }) => path).filter((path) => !isProse(path) && !isByProduct(path));
}
