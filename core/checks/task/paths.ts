// The paths that a plan names. They start at the project root.
import { matchesPath } from "../../lib/glob.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import { alternatives } from "../../shell/braced-globs.ts";
import type { Task } from "./task.ts";

export function normalPattern(pattern: string): string {
  return pattern.trim().replace(/^`(.*)`$/, "$1").replaceAll("\\", "/").replace(/^(\.\/)+(?=.)/, "");
}

export function whyNoPattern(pattern: string): string | undefined {
  const shown = `"${excerpt(pattern, 60)}"`;
  if (pattern.startsWith("!")) return `${shown} is an exception, and paths take none. List what is allowed`;
  if (/^(~|[a-z]:)?\/|(^|\/)\.\.(\/|$)/i.test(pattern)) {
    return `${shown} does not start at the project's root. Write it from there`;
  }
  return pattern === "" || /[\n\r]/.test(pattern) ? `${shown} is not a path` : undefined;
}

/** A route folder such as `[id]` is a name, not a pattern. */
export function covers(pattern: string, path: string): boolean {
  return alternatives(pattern).some((each) => matchesPath(each.replace(/[[(?]/g, "\\$&"), path));
}

export function isInPaths({ paths }: Pick<Task, "paths">, path: string): boolean {
  return paths.length === 0 || paths.some((pattern) => covers(pattern, path));
}

/** Whether anything in the folder could be among the paths. */
export function mayHoldPaths({ paths }: Pick<Task, "paths">, folder: string): boolean {
  const depth = folder === "." ? 0 : folder.split("/").length;
  return paths.flatMap(alternatives).some((pattern) => covers(pattern.split("/").slice(0, depth).join("/"), folder));
}
