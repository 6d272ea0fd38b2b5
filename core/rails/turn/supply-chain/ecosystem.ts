// What the rail needs to know about one kind of manifest.
import { valueAt } from "../../../config/keys.ts";
import { asTexts } from "../../../lib/json.ts";

export interface Dependency {
  name: string;
  /** The version or source, as written. */
  spec: string;
  pinned: boolean;
  /** Nothing is fetched for it here: a path, a workspace member, a peer. */
  exempt?: boolean;
  /** Adding it leaves the lockfile as it was. */
  unlocked?: boolean;
}

export interface Ecosystem {
  /** Manifests that share a registry can pass a dependency between them. */
  registry: string;
  /** Tested against the path. */
  manifest: RegExp;
  lockfiles: readonly string[];
  /** Throws on a manifest that does not parse. */
  read(text: string): Dependency[];
  /** The files that make a folder a workspace, each with a reader of its member patterns. */
  workspaces?: Record<string, (text: string) => string[]>;
  /** The name that a manifest gives its own package, where siblings depend on it with no mark of being local. */
  ownName?(text: string): string | undefined;
  /** Where a lockfile does not record who asked: its name, and the text that shows it has the dependency already. */
  alreadyLocked?: { lockfile: string; entry(dependency: Dependency): string };
}

/** The patterns of a Cargo or uv workspace table, with `!` before those that it excludes. */
export function members(workspace: unknown): string[] {
  return [
    ...asTexts(valueAt(workspace, "members")),
    ...asTexts(valueAt(workspace, "exclude")).map((path) => `!${path}`),
  ];
}
