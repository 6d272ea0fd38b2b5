import { attempt } from "../../core/lib/attempt.ts";
import { ancestors, basename, dirname, join, relative, resolve } from "../../core/lib/paths.ts";
import type { Git, Search, UnsavedFile } from "../../core/session/world.ts";
import { checkTime, hasDeadline, WAIT_SECONDS, waitDeadline } from "./deadline.ts";
import { digestOfText } from "./digests.ts";
import { kindOf, readHead, realPath } from "./files.ts";
import { isMergedElsewhere } from "./git-merged.ts";
import { hostEnvironment, hostVariable } from "./host-environment.ts";
import { type Ended, runTimedSync } from "./timed-process.ts";

/** Set when we are started from a git hook; they would point every question at that one repository. */
const REPOSITORY_VARIABLES = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"];

/** They change what our own pathspecs mean. */
const PATHSPEC_VARIABLES = ["LITERAL", "GLOB", "NOGLOB", "ICASE"].map((mode) => `GIT_${mode}_PATHSPECS`);
/** A file monitor may hang, or be wrong about what has changed. */
const GIT_OPTIONS = ["--no-optional-locks", "-c", "core.fsmonitor=", "-c", "core.untrackedCache=false"];
/** Of the shortest limit on a command line, which is Windows's. */
const MAX_ARGUMENT_CHARS = 24_000;

export class GitFailure extends Error {
  constructor(readonly code: number, readonly stderr: string) {
    const lines = stderr.trim().split("\n");
    super(`git failed: ${lines.find((line) => /^(error|fatal):/.test(line)) ?? (lines[0] || `exit code ${code}`)}`);
  }
}

/** The host's environment without the variables that `isDropped` names, and with messages in English. */
export function gitEnvironment(isDropped: (name: string) => boolean): Record<string, string> {
  const inherited = Object.entries(hostEnvironment()).filter(([name]) => !isDropped(name));
  return { PATH: "/usr/local/bin:/usr/bin:/bin", ...Object.fromEntries(inherited), LC_ALL: "C" };
}

function run(args: string[], env: Record<string, string>): Ended {
  if (hasDeadline()) {
    const ended = runTimedSync({ program: "git", args, env, deadline: waitDeadline(), grouped: true });
    if (!ended) throw new Error(`git gave no answer within ${WAIT_SECONDS} seconds`);
    return ended;
  }
  const { code, stdout, stderr } = new Deno.Command("git", { args, env, clearEnv: true, stdin: "null" }).outputSync();
  return { code, output: code === 0 ? stdout : stderr };
}

/** Returns stdout, and throws when git is missing, fails or passes the process's deadline. */
export function gitOutput(
  directory: string,
  args: readonly string[],
  variables: Record<string, string> = {},
): Uint8Array {
  const isDropped = (name: string): boolean => REPOSITORY_VARIABLES.includes(name) || PATHSPEC_VARIABLES.includes(name);
  const env = { ...gitEnvironment(isDropped), ...variables };
  const { code, output } = run([...GIT_OPTIONS, "-C", directory, ...args], env);
  if (code === 0) return output;
  throw new GitFailure(code, new TextDecoder().decode(output));
}

export function runGit(directory: string, args: readonly string[], variables?: Record<string, string>): string {
  return new TextDecoder().decode(gitOutput(directory, args, variables));
}

/** For a question to which git says "no" by failing. */
function answerOf(directory: string, args: readonly string[]): string | undefined {
  return attempt(() => runGit(directory, args).trim()) || undefined;
}

function rootOf(path: string): string | undefined {
  for (const directory of ancestors(path)) {
    if (kindOf(join(directory, ".git")) !== undefined) return directory;
  }
  return undefined;
}

export function gitDirOf(root: string): string {
  const pointer = /^gitdir: (.+)/.exec(readHead(join(root, ".git")) ?? "");
  return pointer ? resolve(root, pointer[1]!.trim()) : join(root, ".git");
}

export function commonDirOf(gitDir: string): string {
  return resolve(gitDir, readHead(`${gitDir}/commondir`)?.trim() ?? ".");
}

/** What the file `HEAD` names in a reftable repository, whose refs only git can read. */
const REFTABLE_STUB = "refs/heads/.invalid";

/** Starts a process only in a reftable repository. */
export function headOf(path: string): string | undefined {
  const root = rootOf(path);
  if (root === undefined) return undefined;
  const commit = (text: string | undefined): string | undefined => /^[0-9a-f]{40,64}\b/.exec(text ?? "")?.[0];
  const gitDir = gitDirOf(root);
  const head = readHead(`${gitDir}/HEAD`);
  const ref = /^ref: (.+)/.exec(head ?? "")?.[1];
  if (ref === undefined) return commit(head);
  if (ref === REFTABLE_STUB) return answerOf(root, ["rev-parse", "--quiet", "--verify", "HEAD"]);
  const common = commonDirOf(gitDir);
  return commit(
    readHead(`${common}/${ref}`) ??
      readHead(`${common}/packed-refs`)?.split("\n").find((line) => line.endsWith(` ${ref}`)),
  );
}

export function branchOf(path: string): string | undefined {
  const root = rootOf(path);
  if (root === undefined) return undefined;
  const named = /^ref: (.+)/.exec(readHead(`${gitDirOf(root)}/HEAD`) ?? "")?.[1];
  const ref = named === REFTABLE_STUB ? answerOf(root, ["symbolic-ref", "--quiet", "HEAD"]) : named;
  return /^refs\/heads\/(.+)/.exec(ref ?? "")?.[1];
}

function mainOf(root: string): string {
  const linked = gitDirOf(root);
  if (linked === join(root, ".git")) return root;
  const worktrees = dirname(realPath(linked));
  if (basename(worktrees) !== "worktrees") return root;
  const common = dirname(worktrees);
  return basename(common) === ".git" ? dirname(common) : common;
}

/** The entries that a command prints for these pathspecs. The agent's own git may be told to ignore their case. */
function listing(directory: string, command: readonly string[], pathspecs: readonly string[]): string[] {
  const variables = { GIT_ICASE_PATHSPECS: hostVariable("GIT_ICASE_PATHSPECS") ?? "0" };
  return runGit(directory, [...command, "-z", "--", ...pathspecs], variables).split("\0").filter(Boolean);
}

function reported(root: string, directory: string, pathspecs: readonly string[], options: string[]): UnsavedFile[] {
  const status = ["status", "--porcelain", "--no-renames", "--untracked-files=all", "--ignored=matching", ...options];
  return listing(directory, status, pathspecs).map((entry) => {
    const [index, tree] = entry;
    const path = resolve(root, `./${entry.slice(3)}`);
    if (index === "?" || index === "!") {
      return { path, staged: false, unstaged: false, untracked: index === "?" ? "plain" : "ignored" };
    }
    // Bringing back a deleted file loses nothing.
    return { path, staged: index !== " " && index !== "D", unstaged: tree !== " " && tree !== "D" };
  });
}

interface IndexEntry {
  path: string;
  id: string;
  mode: string;
  hiddenBy: UnsavedFile["hiddenBy"];
}

const SUBMODULE_MODE = "160000";
const LINK_MODE = "120000";

/** The submodules and the flagged files. */
function specialEntries(root: string, directory: string, pathspecs: readonly string[]): IndexEntry[] {
  const entries = listing(
    directory,
    ["ls-files", "-v", "--stage", "--full-name"],
    pathspecs.length ? pathspecs : [":/"],
  );
  return entries.filter((entry) => !/^[HM] 1[02]0/.test(entry)).map((entry) => {
    const [tag = "", mode = "", id = ""] = entry.split(" ", 3);
    const hiddenBy = /s/i.test(tag) ? "skip-worktree" : /[hm]/.test(tag) ? "assume-unchanged" : undefined;
    return { path: resolve(root, `./${entry.slice(entry.indexOf("\t") + 1)}`), id, mode, hiddenBy };
  });
}

/** The files whose content does not hash to what the index holds. */
function differing(root: string, entries: readonly IndexEntry[], options: readonly string[]): IndexEntry[] {
  let chars = 0;
  const batches = Map.groupBy(entries, ({ path }) => Math.floor((chars += path.length + 3) / MAX_ARGUMENT_CHARS));
  return [...batches.values()].flatMap((batch) => {
    const ids = lines(root, ["hash-object", ...options, "--", ...batch.map(({ path }) => relative(root, path))]);
    return batch.filter(({ id }, at) => id !== ids[at]);
  });
}

function hiddenEdits(root: string, entries: readonly IndexEntry[]): UnsavedFile[] {
  // A sparse checkout flags the files that it leaves out.
  const present = entries.filter(({ path, mode, hiddenBy }) => {
    checkTime();
    return hiddenBy && mode !== LINK_MODE && kindOf(path) === "file";
  });
  // A file may have been committed before the rule that now converts its line ends.
  return differing(root, differing(root, present, []), ["--no-filters"])
    .map(({ path, hiddenBy }) => ({ path, staged: false, unstaged: true, hiddenBy }));
}

function entersSubmodules(root: string, { submodules }: Search): boolean {
  if (submodules !== "if-configured") return submodules;
  return lines(root, ["config", "--type=bool", "--default=false", "--get", "submodule.recurse"])[0] === "true";
}

function unsaved(directory: string, pathspecs: readonly string[], search?: Search): UnsavedFile[] {
  const root = rootOf(directory);
  if (root === undefined) return [];
  if (!search) return reported(root, directory, pathspecs, []);
  const entries = specialEntries(root, directory, pathspecs);
  const submodules = new Set(
    entries.flatMap(({ path, mode }) => mode === SUBMODULE_MODE && kindOf(join(path, ".git")) ? [path] : []),
  );
  const own = reported(root, directory, pathspecs, ["--ignore-submodules=dirty"]).flatMap((file) => {
    if (!submodules.has(file.path)) return [file];
    // It is at another commit, which is at risk only if its repository lies in its folder.
    const repository = join(file.path, ".git");
    return kindOf(repository) === "directory" ? [{ ...file, path: repository, submodule: file.path }] : [];
  });
  const entered = submodules.size > 0 && entersSubmodules(root, search) ? [...submodules] : [];
  const inner = entered.flatMap((submodule) =>
    unsaved(submodule, [], { submodules: true }).map((file) => ({ submodule, ...file }))
  );
  return [...own, ...hiddenEdits(root, entries), ...inner];
}

function lines(directory: string, args: readonly string[]): string[] {
  return rootOf(directory) === undefined ? [] : runGit(directory, args).split("\n").filter(Boolean);
}

function unsharedCommits(directory: string, branch: string, kept?: string): number {
  const ref = `refs/heads/${branch}`;
  if (!lines(directory, ["for-each-ref", "--format=%(refname)%(upstream)", ref]).includes(ref)) return 0;
  const tip = kept && answerOf(directory, ["rev-parse", "--verify", "-q", "--end-of-options", `${kept}^{commit}`]);
  const others = [`--exclude=${branch}`, "--branches", "--remotes", "--tags", ...tip ? [tip] : []];
  const { length } = lines(directory, ["rev-list", ref, "--not", ...others]);
  return length > 0 && attempt(() => isMergedElsewhere((args) => runGit(directory, args), ref, others)) ? 0 : length;
}

function digestIn(version: "index" | "HEAD", path: string): string | undefined {
  const object = `${version === "HEAD" ? version : ":0"}:./${basename(path)}`;
  return attempt(() => digestOfText(runGit(dirname(path), ["cat-file", "blob", object])));
}

export function isIgnored(path: string): boolean {
  const existing = [...ancestors(dirname(path))].find((directory) => kindOf(directory) === "directory") ?? "/";
  return answerOf(existing, ["check-ignore", "--", `./${relative(existing, path)}`]) !== undefined;
}

export const git: Git = {
  rootOf,
  mainOf,
  branchOf,
  branches: (directory) => lines(directory, ["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"]),
  unsaved,
  stashes: (directory) => lines(directory, ["stash", "list"]),
  committed: (path) => answerOf(dirname(path), ["cat-file", "blob", `HEAD:./${basename(path)}`]),
  isTracked: (path) =>
    kindOf(path) === "file" && lines(dirname(path), ["ls-files", "--", `:(literal)${basename(path)}`]).length > 0,
  isIgnored,
  digestIn,
  unsharedCommits,
};
