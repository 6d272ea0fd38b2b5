// What going back to a snapshot does to the work tree, and what it must leave alone.
import { isWithin } from "../lib/paths.ts";
import { foldersOf } from "./names.ts";
import type { Difference } from "./snapshots.ts";

export interface Step extends Difference {
  /** `restore` brings back a file that is absent, and `revert` replaces one. */
  action: "restore" | "revert" | "delete";
}

export const REASONS = {
  "not-stored": "it was too big or unreadable, so its content was not stored",
  "not-saved": "what is there now is ignored, too big or unreadable, so it could not be brought back",
  "blocked": "a file that undo may not delete is in its way",
  "was-ignored": "it was ignored then, so it may have been there already",
  "moved": "it was moved here from a place that the point does not cover, so this may be the only copy",
  "bad-name": "its name is not UTF-8",
} as const;

export interface Skip {
  path: string;
  reason: keyof typeof REASONS;
}

export interface Plan {
  steps: Step[];
  skipped: Skip[];
}

/** The present work tree, seen without following symlinks. */
export interface DiskListing {
  kind(path: string): "folder" | "other" | undefined;
  names(folder: string): string[];
}

/** Undo must not be a way to turn policy back. */
export function isHarness(path: string): boolean {
  return `/${path}/`.includes("/.tlc/harness/");
}

/** With no paths, or the path `.`, everything is chosen. */
export function chosen(differences: readonly Difference[], paths: readonly string[]): Difference[] {
  const all = paths.length === 0 || paths.includes(".");
  return differences.filter(({ path }) => !isHarness(path) && (all || paths.some((given) => isWithin(given, path))));
}

/** Where a file would have been, if it came along in the move of a folder. `renames` lead from the present back. */
export function originsOf(paths: readonly string[], renames: ReadonlyMap<string, string>): [string, string][] {
  const moves = new Map<string, Set<string>>();
  for (const [now, then] of renames) {
    for (const [here, there] = [now.split("/"), then.split("/")]; here.length > 1 && here.pop() === there.pop();) {
      const folder = here.join("/");
      moves.set(folder, (moves.get(folder) ?? new Set<string>()).add(there.map((name) => `${name}/`).join("")));
    }
  }
  return paths.flatMap((path) =>
    foldersOf(path).flatMap((folder) =>
      [...moves.get(folder) ?? []].map((origin): [string, string] => [path, origin + path.slice(folder.length + 1)])
    )
  );
}

/** `differences` lead from the present to the snapshot. `spared` are files that only look new. */
export function planUndo(
  differences: readonly Difference[],
  spared: ReadonlyMap<string, Skip["reason"]>,
  present: DiskListing,
): Plan {
  const byContent = ({ path, from, to }: Difference): Skip["reason"] | undefined => {
    if (to === "stub") return "not-stored";
    if (to === undefined && spared.has(path)) return spared.get(path);
    if (from === "stub") return "not-saved";
    return to === undefined && !path.isWellFormed() ? "bad-name" : undefined;
  };
  const deleted = new Set(differences.filter((one) => !one.to && !byContent(one)).map(({ path }) => path));
  const clears = (path: string): boolean =>
    present.kind(path) === "folder"
      ? present.names(path).every((name) => clears(`${path}/${name}`))
      : deleted.has(path);
  const byPlace = ({ path, from }: Difference): Skip["reason"] | undefined => {
    if (from !== undefined) return undefined;
    if (foldersOf(path).some((folder) => present.kind(folder) === "other" && !deleted.has(folder))) return "blocked";
    const kind = present.kind(path);
    return kind === "other" ? "not-saved" : kind === "folder" && !clears(path) ? "blocked" : undefined;
  };

  const plan: Plan = { steps: [], skipped: [] };
  for (const difference of differences) {
    const reason = byContent(difference) ?? byPlace(difference);
    const action = !difference.to ? "delete" : difference.from ? "revert" : "restore";
    if (reason) plan.skipped.push({ path: difference.path, reason });
    else plan.steps.push({ ...difference, action });
  }
  return plan;
}
