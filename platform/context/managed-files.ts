import { readManaged, withManaged } from "../../core/context/managed-block.ts";
import { escapeGlob } from "../../core/lib/glob.ts";
import { basename, dirname, relative } from "../../core/lib/paths.ts";
import { isLink, makeDirectory, readText, realPath, remove, writeAtomic } from "../os/files.ts";
import { commonDirOf, git, gitDirOf } from "../os/git.ts";
import { rewrite } from "../os/setup-files.ts";
import { now } from "../os/system.ts";
import { whyAstray } from "../session/project-files.ts";
import type { Project } from "../session/project.ts";
import { isTracked } from "../session/tracked.ts";

/** Through the clone's own exclude file, so that no tracked file changes. */
function hideFromGit(path: string): void {
  const root = git.rootOf(dirname(path));
  if (root === undefined) return;
  const file = `${commonDirOf(gitDirOf(root))}/info/exclude`;
  const line = `/${escapeGlob(relative(root, path))}`;
  const text = readText(file) ?? "";
  if (!text.split(/\r?\n/).includes(line)) {
    rewrite(file, `${text}${text === "" || text.endsWith("\n") ? "" : "\n"}${line}\n`);
  }
}

export function hasDrifted(path: string): boolean {
  return readManaged(readText(path) ?? "").drifted;
}

/** Puts `body` in the file's managed block. Returns where the file was saved, if someone had edited the block. */
export function syncManagedFile(project: Project, path: string, header: string, body: string): string | undefined {
  const text = readText(path);
  const managed = readManaged(text ?? "");
  if (body === "" && managed.body === undefined) return undefined;
  const wanted = withManaged(managed, header, body);
  if (wanted === text) return undefined;
  const refused = whyAstray(project.root, realPath(path)) ?? (isLink(path) ? "is a link" : undefined);
  if (refused) throw new Error(`${path} ${refused}`);
  // The block may hold the user's own lessons and rules.
  if (body !== "" && isTracked(project, path)) throw new Error("git tracks it. Run `git rm --cached` on it");
  const backup = managed.drifted ? `${project.privateDir}/backups/${now().getTime()}-${basename(path)}` : undefined;
  if (backup) {
    makeDirectory(dirname(backup));
    writeAtomic(backup, text!);
  }
  if (wanted === undefined) remove(path);
  else {
    if (text === undefined) hideFromGit(path);
    makeDirectory(dirname(path), 0o755);
    rewrite(path, wanted);
  }
  return backup;
}
