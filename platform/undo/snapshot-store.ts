// The private git directory that holds a work tree's snapshots. Its objects are shared by all the
// worktrees of a repository, and lie in the main checkout's store: their home.
import { ancestors, dirname } from "../../core/lib/paths.ts";
import { joinFields, splitFields } from "../../core/undo/names.ts";
import { waitDeadline } from "../os/deadline.ts";
import { makeDirectory, readHead, remove, unlessMissing, writeAtomic } from "../os/files.ts";
import { gitEnvironment, GitFailure } from "../os/git.ts";
import { takeLock } from "../os/locks.ts";
import { Store } from "../os/store.ts";
import { IS_WINDOWS } from "../os/system.ts";
import { gitOutput, isRepositoryVariable, OutOfTime } from "./run-git.ts";

const CONFIG = `[core]
repositoryformatversion = 0
filemode = ${!IS_WINDOWS}
symlinks = ${!IS_WINDOWS}
protectNTFS = ${IS_WINDOWS}
longpaths = true
precomposeunicode = true
compression = 1
logAllRefUpdates = false
excludesFile = /dev/null
attributesFile = /dev/null
[include]
path = borrowed
[gc]
packRefs = false
writeCommitGraph = false
[pack]
threads = 1
windowMemory = 32m
[repack]
writeBitmaps = false
updateServerInfo = false
`;

/** This file outranks every `.gitattributes`, so content is stored and restored byte for byte. */
const ATTRIBUTES = "* -text -eol -filter -ident -working-tree-encoding\n";

export interface Options {
  input?: Uint8Array;
  /** In place of the store's own. */
  index?: string;
  workTree?: string;
  /** Without the objects on loan. Git would not store again what it finds there, and would touch the lender's files. */
  own?: boolean;
}

export function snapshotDirectory(privateDir: string): string {
  return `${privateDir}/snapshots`;
}

/** The store of the project whose private folder has this name. */
export function storeBeside(directory: string, name: string): string {
  return snapshotDirectory(`${dirname(dirname(directory))}/${name}`);
}

export function homeOf(directory: string): string {
  const name = readHead(`${directory}/home`);
  return name ? storeBeside(directory, name) : directory;
}

/** Until the store has copied the blobs of its first `tree`, it reads them from the user's `objects`. */
export function loanIn(directory: string): Store<{ objects: string; tree: string; triedAt: number; tries: number }> {
  return new Store(`${directory}/loan.json`, () => ({ objects: "", tree: "", triedAt: 0, tries: 0 }));
}

/** Written by hand: `git init` would cost a process and copy the user's template hooks. */
function createAt(directory: string): void {
  for (const name of ["objects/pack", "refs", "info"]) makeDirectory(`${directory}/${name}`);
  writeAtomic(`${directory}/config`, CONFIG);
  writeAtomic(`${directory}/info/attributes`, ATTRIBUTES);
  writeAtomic(`${directory}/HEAD`, "ref: refs/heads/none\n");
}

/** One operation's use of the store: every step of it shares the deadline. */
export class SnapshotStore {
  readonly deadline: number;
  readonly hostEnv: Record<string, string> = gitEnvironment(isRepositoryVariable);

  constructor(readonly directory: string, readonly root: string, seconds: number) {
    this.deadline = Math.min(Date.now() + seconds * 1000, waitDeadline());
  }

  /** The same store and deadline, for paths that start at the root of the file system. */
  get outer(): SnapshotStore {
    return new SnapshotStore(this.directory, [...ancestors(this.root)].at(-1)!, (this.deadline - Date.now()) / 1000);
  }

  path(name: string): string {
    return `${this.directory}/${name}`;
  }

  get home(): string {
    return homeOf(this.directory);
  }

  get lender(): string {
    return loanIn(this.directory).read().objects;
  }

  /** None of the user's configuration applies, so none of their programs runs. */
  env({ own }: Pick<Options, "own">): Record<string, string> {
    const { directory } = this;
    const lender = own ? "" : this.lender;
    return {
      ...this.hostEnv,
      HOME: directory,
      XDG_CONFIG_HOME: directory,
      GIT_CONFIG_GLOBAL: "/dev/null",
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_DIR: directory,
      GIT_OBJECT_DIRECTORY: `${this.home}/objects`,
      // Quoted, since a colon would split it.
      ...lender && { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(lender) },
    };
  }

  git(args: readonly string[], { input, index, workTree = this.root, own }: Options = {}): Promise<Uint8Array> {
    const env = { ...this.env({ own }), GIT_WORK_TREE: workTree, GIT_INDEX_FILE: index ?? this.path("index") };
    return gitOutput(args, { cwd: workTree, env, input, deadline: this.deadline });
  }

  /** To be run with `own`. */
  get writeTree(): string[] {
    return this.lender ? ["write-tree", "--missing-ok"] : ["write-tree"];
  }

  async fields(args: readonly string[], options?: Options): Promise<string[]> {
    return splitFields(await this.git(args, options));
  }

  async line(args: readonly string[], options?: Options): Promise<string> {
    return new TextDecoder().decode(await this.git(args, options)).trim();
  }

  /** Those of the paths that the ignore rules match, tracked or not. */
  async ignored(paths: readonly string[], workTree?: string): Promise<string[]> {
    if (paths.length === 0) return [];
    try {
      // The prefix keeps a leading colon from being read as pathspec magic.
      const input = joinFields(paths.map((path) => `./${path}`));
      // With no index, git cannot take a stub for a submodule.
      const options = { input, workTree, index: this.path("no-index") };
      const matched = await this.fields(["check-ignore", "--no-index", "-z", "--stdin"], options);
      return matched.map((path) => path.slice(2));
    } catch (error) {
      if (error instanceof GitFailure && error.code === 1) return [];
      throw error;
    }
  }

  create(): void {
    for (const directory of new Set([this.directory, this.home])) createAt(directory);
  }

  async locked<Value>(action: () => Promise<Value>): Promise<Value> {
    const lock = await takeLock(`${this.directory}.lock`, this.deadline - Date.now());
    if (!lock) throw new OutOfTime();
    try {
      return await action();
    } finally {
      lock.close();
    }
  }

  /** Lends the lock's holder an unused path. What a killed holder left behind goes with it. */
  async withScratch<Value>(action: (path: string) => Promise<Value>): Promise<Value> {
    makeDirectory(this.path("scratch"));
    try {
      return await action(this.path(`scratch/${Deno.pid}-${Math.random().toString(36).slice(2)}`));
    } finally {
      remove(this.path("scratch"), { recursive: true });
    }
  }

  /**
   * Runs a command that writes the index on a private name for it, and then renames that into place. So a git that
   * was killed, or that outlived its parent, holds no `index.lock` of ours.
   */
  changeIndex(args: readonly string[], input?: Uint8Array): Promise<string> {
    const index = this.path("index");
    return this.withScratch(async (staged) => {
      duplicate(index, staged);
      const output = await this.line(args, { input, index: staged, own: true });
      unlessMissing(() => Deno.renameSync(staged, index));
      return output;
    });
  }
}

/** Keeps the modification time, by which git tells which files may have changed unseen within one second. */
function duplicate(from: string, to: string): void {
  try {
    Deno.linkSync(from, to);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return;
    const mtime = Deno.statSync(from).mtime ?? 1;
    Deno.copyFileSync(from, to);
    Deno.utimeSync(to, mtime, mtime);
  }
}
