// The folders that a workspace's root lists as its members.
import { globMatcher, matchesPath } from "../../lib/glob.ts";
import { asObject, asTexts } from "../../lib/json.ts";
import type { Folder } from "../../session/folder.ts";

const YAML_LIST = /^packages:[ \t]*(?:#.*)?\n((?:[ \t]*(?:[-#].*)?(?:\n|$))*)/m;
const YAML_INLINE_LIST = /^packages:\s*\[([^\]]*)\]/m;

export function pnpmPatterns(folder: Folder): string[] {
  const text = folder.text("pnpm-workspace.yaml");
  const items = YAML_INLINE_LIST.exec(text)?.[1]?.split(",") ?? YAML_LIST.exec(text)?.[1]?.split("\n") ?? [];
  return items.map((item) => item.replace(/(^|\s)#.*/, "").replace(/^\s*-|["']/g, "").trim()).filter(Boolean);
}

/** As npm, yarn and bun list them. */
export function npmPatterns(folder: Folder): string[] {
  const { workspaces } = folder.json("package.json") ?? {};
  return asTexts(Array.isArray(workspaces) ? workspaces : asObject(workspaces).packages);
}

function* matching(folder: Folder, segments: readonly string[], path: string[]): Generator<[string, Folder]> {
  const [segment, ...rest] = segments;
  if (segment === undefined) return yield [path.join("/"), folder];
  if (segment === "**") yield* matching(folder, rest, path);
  for (const name of folder.names.filter(globMatcher(segment))) {
    const skipped = name === "node_modules" || (name.startsWith(".") && !segment.startsWith("."));
    const child = skipped ? undefined : folder.child(name);
    if (child) yield* matching(child, segment === "**" ? segments : rest, [...path, name]);
  }
}

/** By path from `root`, in the order of the patterns. A pattern that starts with `!` leaves folders out. */
export function membersOf(root: Folder, patterns: readonly string[], manifest: string): Map<string, Folder> {
  const excluded = patterns.filter((pattern) => pattern.startsWith("!")).map((pattern) => pattern.slice(1));
  const found = patterns.filter((pattern) => !pattern.startsWith("!"))
    .flatMap((pattern) => [...matching(root, pattern.split("/").filter((name) => name && name !== "."), [])]);
  return new Map(
    found.filter(([path, folder]) => folder.has(manifest) && !excluded.some((pattern) => matchesPath(pattern, path))),
  );
}

export function nodeMembers(root: Folder): Map<string, Folder> {
  return membersOf(root, [...pnpmPatterns(root), ...npmPatterns(root)], "package.json");
}
