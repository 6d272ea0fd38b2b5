// What the agent alone has made or changed. Each path's digest is taken before and after every call that names it, so a
// change by anyone else shows as a break between two calls.
import { ancestors, basename, isWithin, resolve } from "../lib/paths.ts";
import type { StateStore } from "../session/ports.ts";
import { ABSENT, type UnsavedFile, type World } from "../session/world.ts";
import type { Effect } from "../shell/effects.ts";
import { isKnown } from "../shell/marks.ts";
import type { Site } from "./site.ts";

export const OWN_CHANGES = "changes";
const MAX_PATHS = 200;
const MAX_DIGESTS = 30;
/** These bring in work that was the user's. */
const RESTORES = ["stash", "apply"];

export interface OwnChange {
  path: string;
  /** As the agent found it, then as each of its calls left it. */
  digests: string[];
  /** When the agent found it so. */
  since: number;
  /** A call that names it has begun, and has not been seen to end. */
  open: boolean;
}

export interface OwnChanges {
  changes: OwnChange[];
  /** What it has moved that was not its own. */
  moves: { from: string; to: string }[];
}

export const noChanges = (): OwnChanges => ({ changes: [], moves: [] });

/** Any program may make what its arguments name, as `git clone` and `python -m venv` do. */
export function pathsNamedBy(effect: Effect): string[] {
  if (effect.kind === "write" || effect.kind === "delete") return effect.target.path ? [effect.target.path] : [];
  if (effect.kind !== "run" || effect.cwd === undefined) return [];
  const { cwd, argv, subcommand } = effect;
  const words = argv.slice(1, MAX_PATHS).map((word) => word.replace(/^--[\w-]+=/, ""))
    .filter((word) => /^[^-\n][^\n]{0,250}$/.test(word) && isKnown(word));
  const cloned = subcommand === "clone" ? [basename(words.at(-1) ?? "").replace(/\.git$/, "")] : [];
  return [cwd, ...[...words, ...cloned].map((word) => resolve(cwd, word))];
}

/** The project's files that a call writes, and whatever it names outside the project. */
function pathsOf(effects: readonly Effect[], site: Site): { inside: string[]; outside: string[] } {
  const { projects, world } = site;
  const [inside, outside] = [new Set<string>(), new Set<string>()];
  for (const effect of effects) {
    const isRun = effect.kind === "run";
    for (const named of pathsNamedBy(effect)) {
      if (inside.size + outside.size >= MAX_PATHS) break;
      if (named.startsWith("/dev/") || (isRun && projects.some((root) => isWithin(root, named)))) continue;
      const path = isRun ? world.files.real(named) : named;
      const zone = site.zoneOf(path);
      if (zone === "outside") outside.add(path);
      else if (zone === "project" && effect.kind === "write" && world.files.kind(path) !== "directory") {
        inside.add(path);
      }
    }
  }
  return { inside: [...inside], outside: [...outside] };
}

function outermostMissing(path: string, { files }: World): string[] {
  return files.kind(path) ? [] : [...ancestors(path)].filter((place) => !files.kind(place)).slice(-1);
}

/** Returns whether it has anything to follow. */
export function noteCallStart(
  store: StateStore<OwnChanges>,
  effects: readonly Effect[],
  site: Site,
  now: number,
): boolean {
  const { world } = site;
  // What is moved to a new place is still whoever's it was.
  const moves = effects.flatMap((effect) => {
    if (effect.kind !== "delete" || !effect.movedTo?.path) return [];
    const { path: from = "" } = effect.target;
    return from === "" || (world.files.kind(from) && !isOwnPlace(from, site)) ? { from, to: effect.movedTo.path } : [];
  });
  const { inside, outside } = pathsOf(effects, site);
  const known = (outside.length > 0 ? store.read().changes : []).map(({ path }) => path)
    .filter((place) => outside.some((path) => isWithin(place, path)));
  const paths = new Set([...inside, ...known, ...outside.flatMap((path) => outermostMissing(path, world))]);
  if (paths.size + moves.length === 0) return false;
  const restores = effects.some(({ kind, subcommand }) => kind === "run" && RESTORES.includes(subcommand));
  const found = [...paths].map((path) => ({
    path,
    digest: restores || moves.some(({ to }) => isWithin(path, to)) ? undefined : world.files.digest?.(path),
  }));
  store.update((all) => {
    const opened = found.flatMap(({ path, digest }): OwnChange[] => {
      const earlier = all.changes.find((change) => change.path === path);
      if (digest !== undefined && earlier?.digests.at(-1) === digest) return [{ ...earlier, open: true }];
      // With no digests, it is nobody's that we know of.
      if (digest === undefined) return earlier ? [{ path, digests: [], since: now, open: false }] : [];
      return world.files.kind(path) === "directory" ? [] : [{ path, digests: [digest], since: now, open: true }];
    });
    all.changes = [...all.changes.filter(({ path }) => !paths.has(path)), ...opened].slice(-MAX_PATHS);
    all.moves = [...all.moves, ...moves].slice(-MAX_PATHS);
  });
  return true;
}

export function noteCallEnd(store: StateStore<OwnChanges>, effects: readonly Effect[], site: Site): void {
  const named = Object.values(pathsOf(effects, site)).flat();
  if (named.length === 0) return;
  const ended = store.read().changes.filter(({ open, path }) => open && named.some((each) => isWithin(path, each)));
  if (ended.length === 0) return;
  const left = new Map(ended.map(({ path }) => [path, site.world.files.digest?.(path)]));
  store.update((all) =>
    all.changes = all.changes.flatMap((change) => {
      if (!left.has(change.path)) return change;
      const digest = left.get(change.path);
      if (digest === undefined || digest === ABSENT) return [];
      const [first, ...later] = change.digests;
      return { ...change, digests: [first!, ...later.slice(-MAX_DIGESTS), digest], open: false };
    })
  );
}

function isAsLeft({ path, digests }: OwnChange, site: Site): boolean {
  const digest = site.digestOf(path);
  return digest !== undefined && digest !== ABSENT && digest === digests.at(-1);
}

/** Whether the agent made this file or folder, or one around it, and nobody else has changed that since. */
export function isOwnPlace(path: string, site: Site): boolean {
  const around = site.options.ownChanges().changes.filter((change) => isWithin(change.path, path));
  if (around.some((change) => change.digests[0] === ABSENT && isAsLeft(change, site))) return true;
  const isRuledOut = around.some(({ path: place, digests }) => place === path && digests.at(-1) !== ABSENT);
  return !isRuledOut && site.isOwnFile(path) && site.world.files.kind(path) === "file";
}

/**
 * Whether all that a tracked file would lose is the agent's own doing. Unless the call names the file, that must date
 * from this turn: the user has been handed the work of earlier ones.
 */
export function isOwnEdit(
  file: UnsavedFile,
  { named, staged }: { named: boolean; staged: boolean },
  site: Site,
): boolean {
  if (file.untracked || file.hiddenBy || file.submodule) return false;
  const change = site.options.ownChanges().changes.find(({ path }) => path === file.path);
  if (!change || !isAsLeft(change, site) || (!named && change.since < site.options.turnStart())) return false;
  const hasSeen = (version: "index" | "HEAD"): boolean =>
    change.digests.includes(site.world.git.digestIn?.(version, file.path) ?? "");
  return hasSeen("index") && (!staged || !file.staged || hasSeen("HEAD"));
}

/** What earlier calls moved to an ignored place, from one that git watches. */
export function workMovedInto(place: string, site: Site): string[] {
  const { files, git } = site.world;
  return site.options.ownChanges().moves.flatMap(({ from, to }) => {
    site.world.checkTime?.();
    const path = isWithin(place, to) ? to : isWithin(to, place) ? place : undefined;
    const isWork = path && files.kind(path) && isWithin(site.root, from) && !git.isIgnored(from) &&
      !git.isIgnored(`${from}/a`);
    return isWork ? path : [];
  });
}
