import { ancestors, basename, dirname, isAbsolute, isWithin, join, relative, resolve } from "../../lib/paths.ts";
import { counted, listed, quoteWord } from "../../lib/text.ts";
import type { Search, UnsavedFile } from "../../session/world.ts";
import { type Discard, type Effect, reaches, type Target, type UnsavedKind } from "../../shell/effects.ts";
import { HISTORY } from "../../shell/marks.ts";
import { indexByTarget } from "../../shell/target-index.ts";
import { dataUnder, REGENERATED } from "../disposable.ts";
import { reachedByMoves, withoutRefills } from "../moves.ts";
import { isOwnEdit, workMovedInto } from "../own-changes.ts";
import { actor, type Finding, type FloorRule } from "../rule.ts";
import type { Site } from "../site.ts";

/** Git tries each pathspec on each file, so past this many it lists everything and we do the matching. */
const MAX_PATHSPECS = 100;

type Discarding = Effect & Discard;

interface Removal {
  effect: Effect;
  target: Target;
  path: string;
  recursive: boolean;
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
function emptiedInputs(effects: readonly Effect[]): Set<string | undefined> {
  const reads = effects.filter((effect) => effect.kind === "read");
  return new Set(
    reads.flatMap(({ target, into }) => into && !target.select && into.path === target.path ? [into.path] : []),
  );
}

function removalOf(effect: Effect, site: Site, emptied: ReadonlySet<string | undefined>): Removal[] {
  if (effect.kind !== "delete" && effect.kind !== "write") return [];
  site.world.checkTime?.();
  const removes = effect.kind === "delete"
    ? !effect.movedTo
    : clobbers(effect, site) || (effect.mode === "replace" && !effect.copyOf && emptied.has(effect.target.path));
  if (!removes) return [];
  const { target } = effect;
  const { path } = target;
  if (path === undefined || !site.world.files.kind(path) || site.zoneOf(path) !== "project") return [];
  if (REGENERATED.test(relative(site.root, path))) return [];
  return [{ effect, target, path, recursive: target.loose === true || (effect.kind === "delete" && effect.recursive) }];
}

function isAtRisk(
  file: UnsavedFile,
  kinds: readonly UnsavedKind[],
  { saved, committed = [] }: Effect,
  site: Site,
): boolean {
  const held: UnsavedKind[] = file.untracked ? [file.untracked === "plain" ? "untracked" : "ignored"] : [];
  if (file.staged) held.push("staged");
  if (file.unstaged) held.push("unstaged");
  // A stash or a commit takes in neither a hidden edit nor a submodule's files.
  const isSaved = (kind: UnsavedKind): boolean =>
    !file.hiddenBy && !file.submodule &&
    (saved.includes(kind) || committed.some(({ kinds, under }) => kinds.includes(kind) && isWithin(under, file.path)));
  if (!held.some((kind) => kinds.includes(kind) && !isSaved(kind)) || site.options.isExcepted(file.path)) {
    return false;
  }
  return !file.untracked || !REGENERATED.test(relative(site.root, file.path));
}

/** The agent may tidy away its own edit, and a file of its own that it names. `staged` says whether the index goes too. */
function isOwn(file: UnsavedFile, target: Target, staged: boolean, site: Site): boolean {
  const named = target.path === file.path;
  return file.untracked ? named && site.isOwnFile(file.path) : isOwnEdit(file, { named, staged }, site);
}

/**
 * Puts the data that they hold in place of the ignored entries. Git gives an ignored folder as one entry, even when a
 * command names only something inside it. A folder that holds data is listed before that data.
 */
function withIgnoredData(unsaved: readonly UnsavedFile[], targets: readonly Target[], site: Site): UnsavedFile[] {
  const above = indexByTarget(targets, (target) => target);
  return unsaved.flatMap((file) => {
    if (file.untracked !== "ignored") return file;
    site.world.checkTime?.();
    const root = site.world.git.rootOf(dirname(file.path)) ?? site.root;
    const isFolder = site.world.files.kind(file.path) === "directory";
    const starts = !isFolder || above(file.path).some(() => true)
      ? [file.path]
      : targets.flatMap(({ path }) => path && isWithin(file.path, path) ? path : []);
    return starts.flatMap((start) => {
      const data = [...dataUnder(start, root, site.world), ...workMovedInto(start, site)].filter((path) =>
        !site.options.isExcepted(path)
      );
      const holdsWork = isFolder && data.some((path) => !site.isOwnFile(path));
      return isFolder && !holdsWork
        ? []
        : [...new Set([...holdsWork ? [start] : [], ...data])].map((path) => ({ ...file, path }));
    });
  });
}

/** The rule's own advice does not save these. */
function adviceFor(files: readonly UnsavedFile[], site: Site): Pick<Finding, "instead"> {
  if (files.some(({ untracked }) => untracked === "ignored")) {
    return {
      instead: "Git does not commit or stash an ignored file. Name only what is safe to lose, or ask the user.",
    };
  }
  const { hiddenBy, path } = files.find((file) => file.hiddenBy) ?? {};
  if (hiddenBy) {
    const unhide = `git update-index --no-${hiddenBy} ${quoteWord(site.name(path!))}`;
    return { instead: `Git is set to overlook that edit. Run \`${unhide}\`, then commit or stash it.` };
  }
  const submodule = files.find((file) => file.submodule)?.submodule;
  return submodule
    ? { instead: `Commit or stash it in the submodule first (\`git -C ${quoteWord(site.name(submodule))} stash -u\`).` }
    : {};
}

function describeLoss(effect: Effect, files: readonly UnsavedFile[], site: Site): Finding[] {
  if (files.length === 0) return [];
  const all = new Set(files.map(({ path }) => path));
  const lost = files.filter(({ path }) => !ancestors(dirname(path)).some((folder) => all.has(folder)));
  const namesOf = (ignored: boolean): string[] => [
    ...new Set(
      lost.filter(({ untracked }) => (untracked === "ignored") === ignored).map(({ path }) => site.name(path)),
    ),
  ];
  const [work, data] = [namesOf(false), namesOf(true)];
  const losses = [
    ...work.length > 0 ? [`discard uncommitted work in ${listed(work)}`] : [],
    ...data.length > 0 ? [`destroy ${listed(data)}, which git ignores and has no copy of`] : [],
  ];
  const seen = `${actor(effect)} would ${losses.join(", and ")}.`;
  return [{ seen, atRisk: [...new Set(lost.map(({ path }) => path))], ...adviceFor(files, site) }];
}

function lossOfRepository({ effect, target, path, recursive }: Removal, site: Site): Finding[] {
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
function lossByRemoval(removals: readonly Removal[], site: Site): Finding[] {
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
      const removal = above(file.path).find(({ effect, target, recursive }) =>
        reaches(target, recursive, file.path) &&
        isAtRisk(file, ["staged", "unstaged", "untracked", "ignored"], effect, site)
      );
      return removal && !isOwn(file, removal.target, true, site) ? [{ file, effect: removal.effect }] : [];
    });
    return lost[0] ? describeLoss(lost[0].effect, lost.map(({ file }) => file), site) : [];
  });
}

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
function lossByDiscard(effects: readonly Effect[], site: Site): Finding[] {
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

function lossByDrop(effect: Effect, effects: readonly Effect[], site: Site): Finding[] {
  if (effect.kind !== "drop-stash" && effect.kind !== "drop-branch") return [];
  const { git } = site.world;
  const directory = directoryOf(effect, site);
  if (directory === undefined) return [];
  if (effect.kind === "drop-branch") {
    const commits = git.unsharedCommits(directory, effect.branch);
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

export const workLoss: FloorRule = {
  id: "work-loss",
  verdict: "ask",
  summary:
    "Discarding uncommitted edits, untracked files, ignored data such as a database, a stash, unshared commits or `.git`. Silent when git says that nothing is at risk.",
  instead: "Commit or stash it first (`git stash -u`), or name only what is safe to lose.",
  check(effects, site) {
    const emptied = emptiedInputs(effects);
    const removals = [...withoutRefills(effects, site.world), ...reachedByMoves(effects, site.world)].flatMap((
      effect,
    ) => removalOf(effect, site, emptied));
    const repository = removals.flatMap((removal) => lossOfRepository(removal, site));
    return [
      ...repository,
      ...lossByRemoval(removals, site),
      ...lossByDiscard(effects, site),
      ...effects.flatMap((effect) => lossByDrop(effect, effects, site)),
    ];
  },
  examples: {
    catches: [
      "git reset --hard",
      "rm notes.txt",
      ": > src/app.ts",
      "cd missing; rm -rf *",
      "find . -name '*.ts' -delete",
      "git ls-files -m | xargs rm",
      "git clean -fdX",
      "cp .env.example .env",
      "git branch -D feature/x",
      "mv notes.txt x && rm x",
      "mv notes.txt missing/x; : > notes.txt",
      "mv notes.txt x && mv x notes.txt && : > notes.txt",
      "mv notes.txt a && mv a b && : > b",
      "mv notes.txt dist/ && rm dist/*",
      "mv src build/old && rm -rf build",
      "mv src lib && rm lib/app.ts",
      "mv src lib && find lib -name '*.ts' -delete",
      "mkdir out && mv notes.txt out && mv out /tmp/out && rm -rf /tmp/out",
    ],
    passes: [
      "rm README.md",
      "mv README.md x && rm x",
      "mv .env .env.bak && cp .env.example .env && npm test; mv .env.bak .env",
      "rm -f x && mv notes.txt x",
      "mv notes.txt x && mv x notes.txt && rm -f x",
      "mv src lib && rm lib/other.ts",
      "git switch main && git merge --squash feature/x && git commit -m x && git branch -D feature/x",
      "git stash -u && git reset --hard && git clean -fd",
      "git add -A && git commit -m wip && git reset --hard HEAD",
      "git stash apply && git stash drop",
      "cd missing && rm -rf *",
      "echo 'export {}' > src/app.ts",
      "git clean -fd -e notes.txt",
      "rm .git/index.lock",
    ],
  },
};
