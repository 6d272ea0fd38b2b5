// The globs that search tools take, where `{a,b}` is either.
import { matchesGlob } from "../lib/glob.ts";
import { basename } from "../lib/paths.ts";

const MAX_GLOBS = 256;

export function alternatives(glob: string): string[] {
  const globs = [glob];
  for (let at = 0; at < globs.length;) {
    // Too many to try, so it may match anything.
    if (globs.length > MAX_GLOBS || glob.length > 4096) return ["*"];
    const each = globs[at]!;
    const group = /\{([^{}]*)\}/.exec(each);
    if (!group) at++;
    else globs.splice(at, 1, ...group[1]!.split(",").map((option) => each.replace(group[0], () => option)));
  }
  return globs;
}

/** Only the last part of each glob is compared. */
export function anyGlobMatches(globs: readonly string[], name: string): boolean {
  return globs.flatMap(alternatives).some((glob) => matchesGlob(basename(glob), name));
}

/** Hosts split a list at spaces, and at commas outside braces. */
export function splitGlobs(list: string): string[] {
  const globs = [""];
  let depth = 0;
  for (const char of list) {
    depth += char === "{" ? 1 : char === "}" ? -1 : 0;
    if (/\s/.test(char) || (char === "," && depth <= 0)) globs.push("");
    else globs[globs.length - 1] += char;
  }
  return globs.filter(Boolean);
}
