// Work that is lost by deleting or overwriting files.
import { basename, isWithin, join, relative } from "../../../lib/paths.ts";
import { type Effect, reaches, type Target, type Write } from "../../../shell/effects.ts";
import { HISTORY } from "../../../shell/marks.ts";
import { indexByTarget } from "../../../shell/target-index.ts";
import { REGENERATED } from "../../disposable.ts";
import { actor, type Finding } from "../../rule.ts";
import type { Site } from "../../site.ts";
import { describeLoss, isAtRisk, isOwn, MAX_PATHSPECS, withIgnoredData } from "./at-risk.ts";

interface Removal {
  effect: Effect;
  target: Target;
  path: string;
  recursive: boolean;
  /** Set when only these files go. */
  covers?: Write["covers"];
}

/** Rewriting a file is work. Emptying it, or putting an old version or some other file in its place, is not. */
function clobbers(
  { mode, content, target, copyOf, unreachable }: Extract<Effect, { kind: "write" }>,
  site: Site,
): boolean {
  // `[ -e file ] || cp …` writes only where there is nothing to lose.
  if (mode !== "replace" || target.path === undefined || unreachable) return false;
  const name = basename(target.path);
  const source = copyOf?.path;
  // `app.ts.bak` and `app.ts.tmp` are versions of `app.ts`.
  if (source !== undefined && /\.(bak|backup|orig|tmp|new)$/.test(source) && basename(source).startsWith(name)) {
    return false;
  }
  if (content?.trim() === "" || content?.startsWith(HISTORY) || name.startsWith(".env")) return true;
  return source !== undefined && site.world.files.kind(source) === "file" && site.zoneOf(source) === "project" &&
    !site.isOwnFile(source);
}

/** In `sort file > file` the shell empties the file before anything reads it. */
export function emptiedInputs(effects: readonly Effect[]): Set<string | undefined> {
  const reads = effects.filter((effect) => effect.kind === "read");
  return new Set(
    reads.flatMap(({ target, into }) => into && !target.select && into.path === target.path ? [into.path] : []),
  );
}

export function removalOf(effect: Effect, site: Site, emptied: ReadonlySet<string | undefined>): Removal[] {
  if (effect.kind !== "delete" && effect.kind !== "write") return [];
  site.world.checkTime?.();
  const removes = effect.kind === "delete" ? !effect.movedTo : effect.covers !== undefined || clobbers(effect, site) ||
    (effect.mode === "replace" && !effect.copyOf && emptied.has(effect.target.path));
  if (!removes) return [];
  const { target } = effect;
  const { path } = target;
  if (path === undefined || !site.world.files.kind(path) || site.zoneOf(path) !== "project") return [];
  if (REGENERATED.test(relative(site.root, path))) return [];
  if (effect.kind === "write" && effect.covers) {
    return [{ effect, target, path, recursive: true, covers: effect.covers }];
  }
  return [{ effect, target, path, recursive: target.loose === true || (effect.kind === "delete" && effect.recursive) }];
}

export function lossOfRepository({ effect, target, path, recursive, covers }: Removal, site: Site): Finding[] {
  if (covers) return [];
  site.world.checkTime?.();
  const root = site.world.git.rootOf(path);
  if (site.options.isExcepted(path)) return [];
  const instead = "Delete only the files that you mean to, or ask the user.";
  if (root === undefined) {
    const whole = recursive && !target.select && site.world.places.projects.includes(path);
    return whole
      ? [{ seen: `${actor(effect)} would delete the whole project, and git holds no copy.`, instead, atRisk: [path] }]
      : [];
  }
  const vital = ["HEAD", "objects", "objects/pack", "refs", "refs/heads"].map((name) => join(root, `.git/${name}`));
  const reftable = join(root, ".git/reftable");
  if (site.world.files.kind(reftable)) vital.push(reftable, join(reftable, "tables.list"));
  const lost = site.world.files.kind(vital[0]!) &&
    (vital.some((part) => reaches(target, recursive, part)) || (isWithin(vital[1]!, path) && !target.select));
  return lost
    ? [{
      seen: `${actor(effect)} would delete ${site.name(join(root, ".git"))}, with its history and stashes.`,
      atRisk: [join(root, ".git")],
      instead,
    }]
    : [];
}

/** Asks git once for each repository, however many paths the command names. */
export function lossByRemoval(removals: readonly Removal[], site: Site): Finding[] {
  const { git } = site.world;
  return [...Map.groupBy(removals, ({ path }) => git.rootOf(path))].flatMap(([root, group]) => {
    if (root === undefined) return [];
    const pathspecs = group.length > MAX_PATHSPECS ? [] : group.map(({ path }) => `:(literal)${relative(root, path)}`);
    const above = indexByTarget(group, ({ target }) => target);
    const unsaved = git.unsaved(root, pathspecs, {
      submodules: group.some(({ recursive, target }) => recursive || target.select),
    });
    const lost = withIgnoredData(unsaved, group.map(({ target }) => target), site).flatMap((file) => {
      site.world.checkTime?.();
      const removal = above(file.path).find(({ effect, target, recursive, covers }) =>
        reaches(target, recursive, file.path) &&
        isAtRisk(file, ["staged", "unstaged", "untracked", "ignored"], effect, site) &&
        (covers?.(file) ?? true)
      );
      // A copy picks its files one by one, as if it named them.
      const target = removal?.covers ? { given: file.path, path: file.path } : removal?.target;
      return removal && !isOwn(file, target!, true, site) ? [{ file, effect: removal.effect }] : [];
    });
    return lost[0] ? describeLoss(lost[0].effect, lost.map(({ file }) => file), site) : [];
  });
}
