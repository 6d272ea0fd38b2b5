// From a word of the user's to a path pattern, and from a pattern to the files that it covers.
import { isAmongTests } from "../../checks/test-files.ts";
import { escapeGlob, matchesPath } from "../../lib/glob.ts";
import { basename, expandHome, isAbsolute, isBelow, isWithin, join, relative, resolve } from "../../lib/paths.ts";
import type { World } from "../../session/world.ts";

export interface Checkout {
  root: string;
  world: World;
}

/** Starts a pattern that matches at any depth. */
export const ANYWHERE = "**/";

/** In place of a pattern: every test file that there is, wherever the project keeps them. */
export const TESTS = "<tests>";

/** In place of a pattern: the project's own files, for a constraint that names only those which may change. */
export const EVERYTHING = "<project>";

const MAX_ENTRIES = 3000;
const MAX_NAMESAKES = 3;
/** Folders of other people's or generated files, where a name means nothing to the user. */
const NOT_OURS = /(?:^|\/)(?:\.git|node_modules|\.?venv|__pycache__|\.next|\.cache|dist|target|vendor)\//;
const NOT_A_PATH = /^(?:v?\d+(?:\.[\dx]+)+$|console\.|process\.|\.+$)|:\/\/|\(\)|\[redacted\]|[=<>{}]/;

/** The entries under a directory, nearest first, up to a limit. */
export function* entriesUnder(directory: string, { root, world: { files } }: Checkout): Generator<string> {
  const queue = [directory];
  let budget = MAX_ENTRIES;
  for (const folder of queue) {
    if (NOT_OURS.test(`${relative(root, folder)}/`)) continue;
    for (const name of files.list(folder)) {
      if (budget-- === 0) return;
      const path = join(folder, name);
      yield path;
      if (files.kind(path) === "directory") queue.push(path);
    }
  }
}

/** Returns a function that gives the patterns which a word stands for: none if it is not a path. */
export function pathReader(checkout: Checkout): (word: string) => string[] {
  const { root, world: { files, places } } = checkout;
  let entries: string[] | undefined;
  return (given) => {
    const mentioned = given.startsWith("@") && !files.kind(join(root, given));
    const word = mentioned ? given.slice(1) : given;
    if (word === "" || word.length > 200 || NOT_A_PATH.test(word)) return [];
    if (word.toLowerCase() === "tests") return [TESTS];
    if (word.includes("/")) {
      const path = resolve(root, expandHome(word, places.home));
      const fixed = isAbsolute(word) || /^(?:~|\.\.?|\*\*)\//.test(word) || files.kind(join(root, word.split("/")[0]!));
      return path === root ? [] : [(fixed ? "" : ANYWHERE) + relative(root, path)];
    }
    if (word.includes(".")) return [ANYWHERE + word];
    const kind = files.kind(join(root, word));
    if (kind) return [kind === "file" ? ANYWHERE + word : word];
    if (/^(?:readme|changelog|license)$/i.test(word)) {
      return files.list(root).filter((name) => name.split(".")[0]!.toLowerCase() === word.toLowerCase());
    }
    entries ??= [...entriesUnder(root, checkout)];
    const found = entries.filter((path) => basename(path) === word);
    return found.length > MAX_NAMESAKES ? [ANYWHERE + word] : found.map((path) => relative(root, path));
  };
}

/** Only `*` is a wildcard: brackets are common in the names of routes. */
export function globOf(pattern: string): string {
  return pattern.split("*").map(escapeGlob).join("*");
}

/** The real path that a pattern has when it is read from the project root, if it has no wildcard. */
export function placeOf(pattern: string, { root, world }: Checkout): string | undefined {
  const plain = pattern.startsWith(ANYWHERE) ? pattern.slice(ANYWHERE.length) : pattern;
  return plain.includes("*") ? undefined : world.files.real(resolve(root, plain));
}

/** From the root of its project, unless it is in none or is somebody else's file. */
function nameInProject(path: string, { root, world }: Checkout): string | undefined {
  const project = [root, ...world.places.projects].find((folder) => isBelow(folder, path));
  const name = project && relative(project, path);
  return name && !NOT_OURS.test(name) ? name : undefined;
}

function isProjectFile(path: string, checkout: Checkout): boolean {
  const { git } = checkout.world;
  const name = nameInProject(path, checkout);
  return name !== undefined && !NOT_OURS.test(`${name}/`) && !name.startsWith(".tlc/") &&
    !(git.rootOf(path) && git.isIgnored(path));
}

/** Adding a test changes none, so a new one counts only `asAllowed`. */
export function pathMatcher(
  pattern: string,
  checkout: Checkout,
  { asAllowed = false } = {},
): (path: string) => boolean {
  const { files, places: { projects, scratch } } = checkout.world;
  if (pattern === EVERYTHING) return (path) => isProjectFile(path, checkout);
  if (pattern === TESTS) {
    return (path) => isAmongTests(nameInProject(path, checkout) ?? "") && (asAllowed || files.kind(path) === "file");
  }
  const [glob, place] = [globOf(pattern), placeOf(pattern, checkout)];
  return (path) => {
    if (place !== undefined && isWithin(place, path)) return true;
    if (isAbsolute(pattern)) return matchesPath(glob, path);
    const project = [checkout.root, ...projects].find((root) => isWithin(root, path));
    const seen = project === undefined ? basename(path) : relative(project, path);
    if (!pattern.startsWith(ANYWHERE)) return project !== undefined && matchesPath(glob, seen);
    if (project === undefined && scratch.some((folder) => isWithin(folder, path))) return false;
    return !NOT_OURS.test(seen) && matchesPath(glob, seen);
  };
}
