// Which unsaved files count as work, and how their loss is told.
import { ancestors, dirname, isWithin, relative } from "../../../lib/paths.ts";
import { listed, quoteWord } from "../../../lib/text.ts";
import type { UnsavedFile } from "../../../session/world.ts";
import type { Effect, Target, UnsavedKind } from "../../../shell/effects.ts";
import { indexByTarget } from "../../../shell/target-index.ts";
import { dataUnder, REGENERATED } from "../../disposable.ts";
import { isOwnEdit, workMovedInto } from "../../own-changes.ts";
import { actor, type Finding } from "../../rule.ts";
import type { Site } from "../../site.ts";

/** Git tries each pathspec on each file, so past this many it lists everything and we do the matching. */
export const MAX_PATHSPECS = 100;

export function isAtRisk(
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
export function isOwn(file: UnsavedFile, target: Target, staged: boolean, site: Site): boolean {
  const named = target.path === file.path;
  return file.untracked ? named && site.isOwnFile(file.path) : isOwnEdit(file, { named, staged }, site);
}

/**
 * Puts the data that they hold in place of the ignored entries. Git gives an ignored folder as one entry, even when a
 * command names only something inside it. A folder that holds data is listed before that data.
 */
export function withIgnoredData(
  unsaved: readonly UnsavedFile[],
  targets: readonly Target[],
  site: Site,
): UnsavedFile[] {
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

export function describeLoss(effect: Effect, files: readonly UnsavedFile[], site: Site): Finding[] {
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
