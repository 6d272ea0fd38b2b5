// Whether an effect changes, deletes or moves a path that the user has ruled out.
import { isWithin } from "../../lib/paths.ts";
import { type Effect, reaches, type Target } from "../../shell/effects.ts";
import { indexByTarget } from "../../shell/target-index.ts";
import { type Act, type Operation, takesIn } from "./constraint.ts";
import { manifestsChangedBy } from "./manifests.ts";
import { type Checkout, entriesUnder, pathMatcher, placeOf } from "./places.ts";

function gitVerbOf({ by: [argv], subcommand }: Effect): string | undefined {
  return argv?.[0] === "git" ? subcommand : undefined;
}

function actOf(effect: Effect): Act | undefined {
  const verb = gitVerbOf(effect);
  if (effect.kind === "run") return manifestsChangedBy(effect).length > 0 ? "change" : undefined;
  if (effect.kind === "delete") return effect.movedTo ? "move" : "delete";
  if (effect.kind === "discard") return verb === "clean" ? "delete" : "change";
  // The discard that comes with `git clean` knows which files would really go.
  if (effect.kind !== "write" || verb === "clean") return undefined;
  return verb === "rm" ? "delete" : "change";
}

function* discarded(effect: Extract<Effect, { kind: "discard" }>, { root, world }: Checkout): Generator<string> {
  const directory = world.files.real(effect.cwd ?? root);
  if (!world.files.kind(directory)) return;
  const lost = effect.kinds.filter((kind) => !effect.saved.includes(kind));
  const namers = effect.only && indexByTarget(effect.only, (target) => target);
  for (const { path, staged, unstaged, untracked } of world.git.unsaved(directory, effect.pathspecs)) {
    const held = { staged, unstaged, untracked: untracked === "plain", ignored: untracked === "ignored" };
    if (lost.some((kind) => held[kind]) && (namers?.(path).some((only) => reaches(only, true, path)) ?? true)) {
      yield path;
    }
  }
}

function* reached(target: Target, recursive: boolean, pattern: string, checkout: Checkout): Generator<string> {
  const { root, world: { files } } = checkout;
  if (target.path === undefined) return;
  if (!target.select) yield target.path;
  if ((!target.select && !recursive) || files.kind(target.path) !== "directory") return;
  const place = placeOf(pattern, checkout);
  if (place !== undefined && files.kind(place) && reaches(target, recursive, place)) yield place;
  for (const path of entriesUnder(isWithin(target.path, root) ? root : target.path, checkout)) {
    if (reaches(target, recursive, path)) yield path;
  }
}

function pathsOf(effect: Effect, pattern: string, checkout: Checkout): Iterable<string> {
  if (effect.kind === "discard") return discarded(effect, checkout);
  if (effect.kind === "delete") return reached(effect.target, effect.recursive, pattern, checkout);
  if (effect.kind !== "write") return manifestsChangedBy(effect).filter((path) => checkout.world.files.kind(path));
  return reached(effect.target, gitVerbOf(effect) === "rm" || effect.recursive === true, pattern, checkout);
}

/** The first path on which the effect breaks the ban. */
export function pathBreach(
  effect: Effect,
  ban: Operation,
  allowed: readonly Operation[],
  checkout: Checkout,
): { act: Act; path: string } | undefined {
  const act = actOf(effect);
  if (act === undefined || ban.on === undefined || !takesIn(ban.act, act)) return undefined;
  const isBanned = pathMatcher(ban.on, checkout);
  const exceptions = allowed.flatMap((operation) =>
    operation.on && takesIn(operation.act, act) ? [pathMatcher(operation.on, checkout, { asAllowed: true })] : []
  );
  for (const path of pathsOf(effect, ban.on, checkout)) {
    if (!exceptions.some((isAllowed) => isAllowed(path)) && isBanned(path)) return { act, path };
  }
  return undefined;
}
