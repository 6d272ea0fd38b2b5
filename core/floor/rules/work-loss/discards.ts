// Work that is lost by a git command.
import { basename, dirname, isAbsolute, resolve } from "../../../lib/paths.ts";
import { counted, listed } from "../../../lib/text.ts";
import type { Search, UnsavedFile } from "../../../session/world.ts";
import { type Discard, type Effect, reaches, type Target } from "../../../shell/effects.ts";
import { indexByTarget } from "../../../shell/target-index.ts";
import { actor, type Finding } from "../../rule.ts";
import type { Site } from "../../site.ts";
import { describeLoss, isAtRisk, isOwn, MAX_PATHSPECS, withIgnoredData } from "./at-risk.ts";

type Discarding = Effect & Discard;

/** Where a git command runs, unless nothing can be lost there. */
function directoryOf(effect: Effect, site: Site): string | undefined {
  const { files } = site.world;
  site.world.checkTime?.();
  // Where the directory is unknown, the project is the likeliest place.
  const directory = files.real(effect.cwd ?? site.root);
  return files.kind(directory) && site.zoneOf(directory) !== "scratch" ? directory : undefined;
}

function isDiscarded(file: UnsavedFile, effect: Discarding, site: Site): boolean {
  // Git leaves a skip-worktree file alone, and moves a submodule's repository out of a folder that it removes.
  if (file.hiddenBy === "skip-worktree" && !removesFolder(file, effect)) return false;
  if (file.submodule) {
    return basename(file.path) !== ".git" && isAtRisk(file, effect.submodules?.kinds ?? [], effect, site);
  }
  return isAtRisk(file, file.hiddenBy && effect.assumedUnchanged ? ["unstaged"] : effect.kinds, effect, site);
}

/** A command that takes untracked files with tracked ones deletes the folder, whatever the index says. */
function removesFolder(file: UnsavedFile, effect: Discarding): boolean {
  return (file.submodule ? effect.submodules?.kinds : effect.kinds)?.includes("untracked") ?? false;
}

function searchOf({ submodules }: Discard): Search {
  return { submodules: submodules?.ifConfigured ? "if-configured" : submodules !== undefined };
}

/** Whether each pathspec is just a path, which we can match without git. */
function namesPaths({ pathspecs, only }: Discard, site: Site): boolean {
  return pathspecs.length > 0 && !only && !site.world.env("GIT_ICASE_PATHSPECS") &&
    pathspecs.every((pathspec) => !/^:|^$|[*?[\\]/.test(pathspec));
}

/** For discards that one question to git serves: all name plain paths, or all have the same pathspecs. */
function lossInGroup(directory: string, group: readonly Discarding[], site: Site): Finding[] {
  const { files, git } = site.world;
  const first = group[0]!;
  const plain = namesPaths(first, site);
  const located = (given: string): Target => ({
    given,
    path: isAbsolute(given) ? resolve(files.real(dirname(given)), basename(given)) : resolve(directory, given),
  });
  const everything = { given: ".", path: git.rootOf(directory) };
  const claims = group.flatMap((effect) =>
    (plain ? effect.pathspecs.map(located) : effect.only ?? [everything]).map((target) => ({ effect, target }))
  );
  const named = plain && claims.length <= MAX_PATHSPECS ? claims.map(({ target }) => target.given) : [];
  const above = indexByTarget(claims, ({ target }) => target);
  const unsaved = git.unsaved(directory, plain ? named : first.pathspecs, searchOf(first));
  const takesIgnored = group.some(({ kinds, submodules }) =>
    [...kinds, ...submodules?.kinds ?? []].includes("ignored")
  );
  const candidates = takesIgnored ? withIgnoredData(unsaved, claims.map(({ target }) => target), site) : unsaved;
  const lost = candidates.flatMap((file) => {
    site.world.checkTime?.();
    const claim = above(file.path).find(({ effect, target }) =>
      reaches(target, true, file.path) && isDiscarded(file, effect, site) &&
      !isOwn(file, target, effect.kinds.includes("staged"), site)
    );
    return claim ? [{ file, effect: claim.effect }] : [];
  });
  return [...Map.groupBy(lost, ({ effect }) => effect)].flatMap(([effect, each]) =>
    describeLoss(effect, each.map(({ file }) => file), site)
  );
}

/** A loop that discards one file at a time costs no more than one command that names them all. */
export function lossByDiscard(effects: readonly Effect[], site: Site): Finding[] {
  const discards = effects.filter((effect) => effect.kind === "discard");
  const groups = Map.groupBy(
    discards,
    (effect) => JSON.stringify([effect.cwd, searchOf(effect), namesPaths(effect, site) || effect.pathspecs]),
  );
  return [...groups.values()].flatMap((group) => {
    const directory = directoryOf(group[0]!, site);
    return directory === undefined ? [] : lossInGroup(directory, group, site);
  });
}

/** `git merge --squash topic && git commit && git branch -D topic`. */
function squashesFirst(drop: Effect & { branch: string }, effects: readonly Effect[]): boolean {
  const earlier = effects.slice(0, effects.indexOf(drop));
  const at = earlier.findIndex((effect) =>
    effect.kind === "run" && effect.cwd === drop.cwd && effect.argv.join(" ") === `git merge --squash ${drop.branch}`
  );
  return at >= 0 && drop.saved.includes("staged") && earlier.slice(at).some(({ kind }) => kind === "commit");
}

/** The commits that only this branch has, and that it would no longer have. */
function commitsLeft(
  drop: Effect & { kind: "drop-branch" },
  effects: readonly Effect[],
  directory: string,
  site: Site,
): number {
  const { branch, movedTo } = drop;
  if (movedTo === undefined) return site.world.git.unsharedCommits(directory, branch);
  const earlier = effects.slice(0, effects.indexOf(drop)).filter(({ cwd }) => cwd === drop.cwd);
  // An earlier step may have put the commits somewhere else, as `git branch old && git branch -f topic main` does.
  const mayKeep = ({ kind, subcommand }: Effect): boolean =>
    kind === "new-branch" || (kind === "run" && /^(push|tag|merge|rebase|cherry-pick)$/.test(subcommand));
  if (earlier.some(mayKeep)) return 0;
  const head = earlier.findLast((effect) => effect.kind === "switch-branch")?.branch ?? "HEAD";
  return site.world.git.unsharedCommits(directory, branch, movedTo.replace(/^HEAD\b/, () => head));
}

export function lossByDrop(effect: Effect, effects: readonly Effect[], site: Site): Finding[] {
  if (effect.kind !== "drop-stash" && effect.kind !== "drop-branch") return [];
  const { git } = site.world;
  const directory = directoryOf(effect, site);
  if (directory === undefined) return [];
  if (effect.kind === "drop-branch") {
    const commits = commitsLeft(effect, effects, directory, site);
    const seen = `${actor(effect)} would drop ${
      counted(commits, "commit")
    } of ${effect.branch} that no other branch or remote has.`;
    return commits > 0 && !squashesFirst(effect, effects)
      ? [{ seen, instead: "Merge or push the branch first, or leave it." }]
      : [];
  }
  const index = /\d+/.exec(effect.entry)?.[0];
  const stashes = git.stashes(directory).filter((_, position) => index === undefined || position === Number(index));
  const lost = effect.madeHere ? ["the work that it has just stashed"] : stashes;
  return lost.length === 0 ? [] : [{
    seen: `${actor(effect)} would drop ${listed(lost, 3)}.`,
    instead: "Use `git stash pop`, or leave the stash where it is.",
  }];
}
