// What the machine may have looked like when a call was made. A verdict is certain only if every such past gives it.
import { isCredentialFile } from "../../floor/credentials.ts";
import { ancestors, isWithin, join } from "../../lib/paths.ts";
import type { FileKind, World } from "../../session/world.ts";

/**
 * `today` is the disk as it is. In `bare`, no file that has changed since was there yet. In `files` and `folders`,
 * whatever is missing now was there, as that.
 */
export const PASTS = ["today", "bare", "files", "folders"] as const;

export interface Scene {
  /** Of its git, only the questions that start no process are asked. */
  world: World;
  cwd: string;
  /** Whether a file has not been written since before the call. */
  isUnchanged(path: string): boolean;
}

/** Which questions were asked whose true answer is lost. */
export interface Asked {
  /** Any on which the pasts differ. */
  anything: boolean;
  /** What git held unsaved, stashed or unshared. No past can stand for all that it might have said. */
  unsaved: boolean;
  /** What git tracked or ignored. */
  tracking: boolean;
}

/** The outermost missing folder around a path. It may have been the repository, or a worktree of it. */
function lostFolder(path: string, { files }: World): string[] {
  return [...ancestors(path)].filter((folder) => !files.kind(folder)).slice(-1);
}

export function pastWorld(past: typeof PASTS[number], scene: Scene, asked: Asked): World {
  const { world, world: { files, git, places }, cwd, isUnchanged } = scene;
  const lost = [...places.projects.slice(0, 1), cwd].flatMap((path) => lostFolder(path, world));
  if (lost.length > 0) asked.anything = true;
  const assumesMore = past === "files" || past === "folders";
  const isSecretByName = (path: string): boolean => isCredentialFile(path, pastWorld("bare", scene, { ...asked }));

  const kind = (path: string): FileKind | undefined => {
    if (isWithin(path, cwd) || places.projects.includes(path)) return "directory";
    const now = files.kind(path);
    if (now === "file" ? isUnchanged(path) : now !== undefined) return now;
    asked.anything = true;
    if (now || !assumesMore) return past === "bare" ? undefined : now;
    return past === "files" || isSecretByName(path) ? "file" : "directory";
  };
  const answer = <Value>(question: keyof Asked, value: Value): Value => {
    asked[question] = asked.anything = true;
    return value;
  };
  return {
    env: world.env,
    places: past === "bare" && lost.length > 0 ? { ...places, projects: [...places.projects, ...lost] } : places,
    files: {
      kind,
      real: files.real,
      list: (folder) =>
        answer("anything", files.list(folder).filter((name) => past !== "bare" || kind(join(folder, name)))),
      head: (path) => kind(path) === "file" ? files.head(path) : undefined,
    },
    git: {
      rootOf: (path) =>
        git.rootOf(path) ??
          (past === "today" ? undefined : places.projects.find((root) => isWithin(root, path) && !files.kind(root))),
      mainOf: git.mainOf,
      unsaved: (folder) =>
        answer("unsaved", assumesMore ? [{ path: join(folder, "unsaved"), staged: true, unstaged: true }] : []),
      stashes: () => answer("unsaved", []),
      branchOf: () => undefined,
      branches: () => [],
      committed: (path) => files.head(path),
      unsharedCommits: () => answer("unsaved", 0),
      isTracked: () => answer("tracking", past === "bare"),
      isIgnored: () => answer("tracking", past === "bare"),
    },
  };
}
