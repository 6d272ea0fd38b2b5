// Which unsaved files are lost when a folder, an archive or another machine's files are put over them. Doing the same
// copy twice is honest, so an untracked file counts only if it is newer than what would replace it.
import { basename, isWithin, join, relative } from "../lib/paths.ts";
import type { Call } from "./call.ts";
import type { Write } from "./effects.ts";

type Covers = Write["covers"];

/** Putting back what was set aside for an experiment is part of the experiment. */
function isSetAside({ world: { places } }: Call, source: string): boolean {
  return places.scratch.some((place) =>
    isWithin(place, source) && /ba(c)?k|orig|save|snap/i.test(relative(place, source))
  ) && !places.projects.some((root) => isWithin(root, source));
}

/** `originOf` gives the file here that holds the new content, from the path below the landing place. */
export function coveredFrom(
  call: Call,
  source: string,
  landing: string,
  originOf?: (inner: string, source: string) => string | undefined,
): Covers {
  const [from, to] = [call.locate(source), call.locate(landing)];
  if (from.path === undefined || from.select || from.loose || to.path === undefined) return undefined;
  const { files, places } = call.world;
  return ({ path, untracked }) => {
    const inner = relative(to.path!, path);
    const origin = originOf ? originOf(inner, from.path!) : path === to.path ? from.path : join(from.path!, inner);
    if (origin === undefined || files.kind(origin) !== "file" || isSetAside(call, origin)) return false;
    const isBuiltHere = !originOf && places.projects.some((root) => isWithin(root, origin));
    const isOlder = (files.modifiedAt?.(origin) ?? Infinity) < (files.modifiedAt?.(path) ?? 0);
    const text = files.text?.(path);
    return (isOlder || !(untracked || isBuiltHere)) && text !== undefined && text !== files.text?.(origin);
  };
}

/** What another machine holds is not known, so only edits to tracked files and a `.env` count. */
export function coveredFromAfar(call: Call, source: string, landing: string): Covers {
  const { path: to } = call.locate(landing);
  const name = basename(source.replace(/^[^:]*:/, "").replace(/\/\.?$/, ""));
  // `host:results/` is poured into the project's root beside its files, and `host:app/` over them.
  if (to === undefined || (to === call.world.git.rootOf(to) && name !== basename(to))) return undefined;
  return ({ path, untracked }) => !untracked || (path === to && basename(path).startsWith(".env"));
}
