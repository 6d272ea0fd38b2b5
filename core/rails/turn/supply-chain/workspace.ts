// What the rest of the repository says about a manifest: which lockfile is its own, and which packages are local.
import { matchesPath } from "../../../lib/glob.ts";
import type { TurnFacts } from "../../stop-rail.ts";
import { type Addition, ecosystemOf } from "./added.ts";

/** The folder of the file, then each one above it, as prefixes: `a/b/`, `a/`, and the empty one. */
function foldersOf(path: string): string[] {
  const names = path.split("/").slice(0, -1);
  return [...names.map((_, index) => `${names.slice(0, index + 1).join("/")}/`).reverse(), ""];
}

function isMember(patterns: readonly string[], manifest: string): boolean {
  const name = manifest.split("/").at(-1);
  return patterns.some((pattern) => matchesPath(`${pattern}/${name}`, manifest)) &&
    !patterns.some((pattern) => pattern.startsWith("!") && matchesPath(pattern.slice(1), manifest));
}

/** A lockfile in a folder above counts only if a workspace there lists the manifest: an example app is on its own. */
export async function lockfilesOf(
  facts: TurnFacts,
  files: ReadonlySet<string>,
  { path, ecosystem }: Addition,
): Promise<string[]> {
  for (const [height, folder] of foldersOf(path).entries()) {
    const lockfiles = ecosystem.lockfiles.map((name) => folder + name).filter((file) => files.has(file));
    if (lockfiles.length === 0) continue;
    if (height === 0) return lockfiles;
    const readers = ecosystem.workspaces ?? {};
    for (const [file, text] of await facts.after(Object.keys(readers).map((name) => folder + name))) {
      try {
        if (isMember(readers[file.slice(folder.length)]!(text), path.slice(folder.length))) return lockfiles;
      } catch {
        facts.warn(`the supply-chain rail cannot tell which lockfile ${path} has: ${file} does not parse.`);
      }
    }
  }
  return [];
}

/** npm and Yarn workspaces ask for a sibling with a plain `*`. */
export async function localNames(
  facts: TurnFacts,
  files: ReadonlySet<string>,
  { ecosystem, dependencies }: Addition,
): Promise<Set<string | undefined>> {
  if (!ecosystem.ownName || dependencies.every(({ pinned }) => pinned)) return new Set();
  const manifests = [...files].filter((path) => ecosystem.manifest.test(path) && ecosystemOf(path));
  return new Set([...(await facts.after(manifests)).values()].map(ecosystem.ownName));
}
