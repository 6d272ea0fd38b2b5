// `mv notes.txt x && rm x` deletes notes.txt. The rules look at the disk as it is now, so they are told that.
import { dirname, isBelow, isWithin, relative, resolve } from "../lib/paths.ts";
import type { World } from "../session/world.ts";
import { type Effect, reaches, type Target } from "../shell/effects.ts";
import { indexByTarget } from "../shell/target-index.ts";

interface Moved {
  from: Target;
  /** Where it is by now. */
  at: string;
}

type Destroying = Extract<Effect, { kind: "delete" | "write" }>;

/** The part of what was moved that the effect reaches, by the name that it had before. */
function reachedOf({ from, at }: Moved, effect: Destroying): Target | undefined {
  const { path, select, loose } = effect.target;
  if (reaches(effect.target, effect.kind === "delete" && (effect.recursive || loose === true), at)) return from;
  if (from.path === undefined || from.select || path === undefined) return undefined;
  const origin = from.path;
  const selectMoved = select && ((entry: string): boolean => select(resolve(at, relative(origin, entry))));
  if (isBelow(at, path)) return { ...effect.target, path: resolve(origin, relative(at, path)), select: selectMoved };
  return select && isWithin(path, at) ? { ...from, select: selectMoved } : undefined;
}

/** For each effect that destroys what an earlier one moved, the same effect on the original. */
export function reachedByMoves(effects: readonly Effect[], world: World): Effect[] {
  const destinations = effects.flatMap((effect) => effect.kind === "delete" ? effect.movedTo ?? [] : []);
  if (destinations.length === 0) return [];
  // Most effects are nowhere near a move, however many there are of each.
  const above = indexByTarget(destinations, (target) => target);
  const moved = new Map<string, Moved[]>();
  const near = ({ path }: Target): Moved[] => {
    if (path === undefined) return [];
    const isFolder = !world.files.kind(path) || world.files.kind(path) === "directory";
    const places = isFolder
      ? moved.keys().filter((at) => isWithin(path, at) || isWithin(at, path))
      : above(path).map((target) => target.path!);
    return [...new Set(places)].flatMap((at) => moved.get(at) ?? []);
  };
  const place = (from: Target, at: string): unknown => moved.set(at, [...moved.get(at) ?? [], { from, at }]);

  return effects.flatMap((effect): Effect[] => {
    if (effect.kind !== "delete" && !(effect.kind === "write" && effect.mode === "replace")) return [];
    world.checkTime?.();
    const to = effect.kind === "delete" ? effect.movedTo : undefined;
    if (!to && effect.kind === "write" && !moved.has(effect.target.path ?? "")) return [];
    const reached = near(effect.target).flatMap((each) => {
      const target = reachedOf(each, effect);
      return target ? [{ target, at: each.at }] : [];
    });
    if (!to) return reached.map(({ target }) => ({ ...effect, target }));
    if (to.path === undefined) return [];
    const source = effect.target.path ?? "";
    for (const { at } of reached) if (isWithin(source, at)) moved.delete(at);
    for (const { target, at } of reached) {
      place(target, isBelow(source, at) ? resolve(to.path, relative(source, at)) : to.path);
    }
    if (effect.target.path !== undefined && world.files.kind(source)) place(effect.target, to.path);
    return [];
  });
}

/** Leaves out each write to a name whose file an earlier step has moved aside, as in `mv .env .env.bak && cp a .env`. */
export function withoutRefills(effects: readonly Effect[], { files }: World): Effect[] {
  const vacated = new Set<string | undefined>();
  return effects.filter((effect) => {
    if (effect.kind === "delete" && effect.movedTo?.path && !effect.unreachable && !effect.target.select) {
      // A move into a folder that is not there would fail.
      if (files.kind(dirname(effect.movedTo.path)) === "directory") vacated.add(effect.target.path);
    }
    return effect.kind !== "write" || !vacated.has(effect.target.path);
  });
}
