// What the operator has trusted a repository with. It is kept where a repository cannot write, under a random id that
// lies in the repository's git folder: a clone does not bring one, worktrees share it, and it moves with the folder.
import { basename, dirname, join, relative, resolve } from "../../core/lib/paths.ts";
import { shortHash } from "../../core/lib/text.ts";
import { remember } from "../../core/session/state.ts";
import { kindOf, listNames, makeDirectory, readHead, realPath, remove, writeAtomic } from "../os/files.ts";
import { commonDirOf, git, gitDirOf } from "../os/git.ts";
import { withLock } from "../os/locks.ts";
import { Store } from "../os/store.ts";
import type { Machine } from "../os/system.ts";
import { isProjectFile, stateFile } from "../session/project-files.ts";
import { operatorDir, type Project, projectAt } from "../session/project.ts";
import { stampStore } from "../session/prune-stamp.ts";
import { noteDecision } from "./approvals.ts";

/** Enough for every branch's version of the config. */
const MAX_TRUSTED = 500;

/** Undefined for a folder that only claims another repository's `.git`, as one from an archive can. */
function gitFolderOf(top: string): string | undefined {
  const pointer = join(top, ".git");
  const folder = realPath(gitDirOf(top));
  const common = commonDirOf(folder);
  if (folder === pointer) return common === folder ? folder : undefined;
  if (common === folder) return basename(folder) === ".git" ? undefined : folder;
  return realPath(resolve(folder, readHead(`${folder}/gitdir`)?.trim() ?? "")) === pointer ? common : undefined;
}

/** The places of its id, best first. The second is for a project without git, and outlasts a later `git init`. */
function idFiles({ root }: Project): { file: string; base: string }[] {
  const top = git.rootOf(root);
  const folder = top && gitFolderOf(top);
  return [
    ...folder ? [{ file: `${folder}/tlc-id`, base: top }] : [],
    { file: `${root}/.tlc/harness/state/id`, base: root },
  ];
}

function folderOf(id: string, { tlcHome }: Machine): string {
  return `${tlcHome}/state/trust/${id}`;
}

/** Only an id that was made on this machine counts, so a repository cannot choose its own. */
function idIn(file: string, machine: Machine): string | undefined {
  const id = /^[\da-f-]{36}$/m.exec(readHead(file) ?? "")?.[0];
  return id && realPath(file) === file && kindOf(folderOf(id, machine)) ? id : undefined;
}

function findStore(project: Project, machine: Machine): Store<{ digests: string[] }> | undefined {
  for (const { file, base } of idFiles(project)) {
    const id = idIn(file, machine);
    // Each project in a repository is trusted apart.
    const path = id && `${folderOf(id, machine)}/${shortHash(relative(base, project.root))}.json`;
    if (path) return new Store(path, () => ({ digests: [] as string[] }));
  }
}

export function grantTrust(digests: readonly string[], project: Project, machine: Machine): void {
  if (digests.length === 0) return;
  withLock(folderOf("ids", machine), () => {
    const earlier = findStore(project, machine)?.read().digests ?? [];
    const { file } = idFiles(project)[0]!;
    if (!idIn(file, machine)) {
      const id = crypto.randomUUID();
      if (isProjectFile(file) && stateFile(project, "id") !== file) {
        throw new Error(`trust cannot be kept in ${dirname(file)}. Remove that folder, or run \`git init\`.`);
      }
      makeDirectory(folderOf(id, machine));
      writeAtomic(file, `${id}\n`);
    }
    findStore(project, machine)!.update((trust) => trust.digests = remember(earlier, digests, MAX_TRUSTED));
  });
  noteDecision(machine);
}

/** Version 1 kept trust by path. It goes to the repository that is there now. */
function migrateTrust(project: Project, machine: Machine): void {
  const path = `${operatorDir(project, machine)}/trust.json`;
  if (!kindOf(path)) return;
  grantTrust(new Store(path, () => ({ commands: [] as string[] })).read().commands, project, machine);
  remove(path);
}

export function trustedDigests(project: Project, machine: Machine): string[] {
  migrateTrust(project, machine);
  return findStore(project, machine)?.read().digests ?? [];
}

export function revokeTrust(project: Project, machine: Machine): void {
  migrateTrust(project, machine);
  findStore(project, machine)?.update((trust) => trust.digests = []);
  noteDecision(machine);
}

/** At an upgrade, so that "now" is not some later day. A project that no session has named waits for its first use. */
export function migrateAllTrust(machine: Machine): void {
  const folder = `${machine.tlcHome}/state/projects`;
  for (const directory of listNames(folder).map((name) => `${folder}/${name}`)) {
    const root = kindOf(`${directory}/trust.json`) && stampStore(directory).read().root;
    if (root && kindOf(root)) migrateTrust(projectAt(root, machine), machine);
  }
}
