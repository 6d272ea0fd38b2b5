import { globMatcher, hasWildcard } from "../lib/glob.ts";
import { absolute, basename, isAbsolute } from "../lib/paths.ts";
import type { Call } from "./call.ts";
import { isKnown, UNKNOWN } from "./marks.ts";
import type { Trace } from "./trace.ts";

const MAX_MATCHES = 2000;

export function unescape(pattern: string): string {
  return pattern.replace(/\\(.)/gs, "$1");
}

/** Expands a pattern against the disk, as the shell would. With no match it stays as written. */
export function expandFilenames(pattern: string, cwd: string, trace: Trace, ignoresCase = false): string[] {
  const literal = unescape(pattern);
  if (!hasWildcard(pattern) || !isKnown(pattern) || !(isAbsolute(literal) || isKnown(cwd))) return [literal];
  const { files, places } = trace.world;
  const segments = pattern.split("/");
  let found = [""];
  for (const [index, segment] of segments.entries()) {
    const end = index === segments.length - 1 ? "" : "/";
    if (!hasWildcard(segment)) {
      found = found.map((prefix) => prefix + unescape(segment) + end);
      continue;
    }
    const fits = globMatcher(ignoresCase ? segment.toLowerCase() : segment);
    const matches = ignoresCase ? (name: string): boolean => fits(name.toLowerCase()) : fits;
    const directoryOf = (prefix: string): string => absolute(cwd, prefix || ".");
    // Emptying a shared directory counts as that, not as many small deletes.
    if (segment === "*" && found.some((prefix) => places.scratch.includes(files.real(directoryOf(prefix))))) {
      return [literal];
    }
    const next = found.flatMap((prefix) => {
      const names = trace.namesIn(directoryOf(prefix));
      trace.spend(1 + (names.length >> 5));
      return names.filter((name) => (name[0] !== "." || segment[0] === ".") && matches(name)).sort()
        .map((name) => prefix + name + end);
    });
    if (next.length > MAX_MATCHES) {
      const rest = segments.slice(index + 1);
      if (rest.includes("..")) return [UNKNOWN];
      return found.map((prefix) => {
        const path = files.real(directoryOf(prefix));
        const select = (entry: string): boolean => entry !== path && matches(entry.slice(path.length + 1));
        return [trace.select({ given: prefix + segment, path, select }), ...rest].join("/");
      });
    }
    found = next;
  }
  const existing = hasWildcard(segments.at(-1)!) ? found : found.filter((path) => files.kind(absolute(cwd, path)));
  return existing.length > 0 ? existing : [literal];
}

/** Stands for the visible entries of one name at any depth, if the pattern asks for those. */
export function selectDeep(pattern: string, cwd: string, trace: Trace): string | undefined {
  const [, folder = "./", name] = /^([^*?[]*\/)?\*\*\/([^/]+)$/.exec(pattern) ?? [];
  if (name === undefined || !isKnown(pattern)) return undefined;
  const target = trace.locate(unescape(folder), cwd);
  const matches = globMatcher(name);
  const select = (path: string): boolean =>
    path !== target.path && matches(basename(path)) &&
    (name[0] === "." || !path.slice(target.path!.length).includes("/."));
  return trace.select({ ...target, given: pattern, select });
}

/** A glob that the program expands itself, where `**` spans directories. */
export function expandOwnGlob(call: Call, pattern: string): string[] {
  const [before, after] = pattern.split("**/");
  if (after === undefined) return expandFilenames(pattern, call.state.cwd, call.trace);
  const matches = globMatcher(basename(after.replace(/\/\*\*$/, "")));
  return [
    call.trace.select({ ...call.locate(before || "."), given: pattern, select: (path) => matches(basename(path)) }),
  ];
}
