// A project's files through its snapshots, with paths from the project root.
import { attempt } from "../../core/lib/attempt.ts";
import { isWithin, relative, resolve } from "../../core/lib/paths.ts";
import type { IncomingCommits } from "../../core/undo/incoming.ts";
import type { Change, Snapshots } from "../../core/undo/snapshots.ts";
import type { WorkTree } from "../../core/undo/work-tree.ts";
import { modifiedAt } from "../os/files.ts";
import { git, GitFailure, headOf, runGit } from "../os/git.ts";
import { withScratch } from "../os/setup-files.ts";
import type { Project } from "../session/project.ts";
import { snapshotsOf } from "./index.ts";

const STATUSES: Record<string, Change["status"]> = { A: "added", D: "deleted" };
const TRUNKS = ["main", "master", "trunk", "develop"];

/** Undefined for a project without git. */
export function workTreeOf(project: Project): WorkTree | undefined {
  const snapshots = snapshotsOf(project);
  return snapshots && new GitWorkTree(project, snapshots);
}

class GitWorkTree implements WorkTree {
  constructor(private readonly project: Project, readonly snapshots: Snapshots) {}

  async changes(from: string, to: string): Promise<Change[]> {
    const changed = await this.snapshots.changes(from, to);
    return this.own(changed.map(({ path, status }) => ({ path: resolve(this.snapshots.root, `./${path}`), status })));
  }

  uncommitted(): Change[] {
    return this.own(
      git.unsaved(this.project.root, []).filter(({ untracked }) => untracked !== "ignored").map((file) => ({
        path: file.path,
        status: file.untracked ? "added" : file.staged || file.unstaged ? "modified" : "deleted",
      })),
    );
  }

  async read(tree: string, paths: readonly string[]): Promise<Map<string, string>> {
    const { prefix } = this;
    const texts = await this.snapshots.read(tree, paths.map((path) => prefix + path));
    return prefix ? new Map([...texts].map(([path, text]) => [path.slice(prefix.length), text])) : texts;
  }

  graft(tree: string, paths: readonly string[], source: string): Promise<string> {
    const { prefix } = this;
    return this.snapshots.graft(tree, paths.map((path) => prefix + path), source);
  }

  incoming(from: string, since: number): IncomingCommits | undefined {
    const { root } = this.project;
    const head = headOf(root);
    if (head === undefined || head === from) return undefined;
    // A commit's time is in whole seconds, and one that may be the turn's own is taken to be.
    const newestOld = (...range: string[]): string =>
      runGit(root, ["rev-list", "-1", `--min-age=${Math.floor(since / 1000) - 1}`, ...range, "--"]).trim();
    const gained = newestOld(head, `^${from}`);
    const commit = gained || (newestOld(head) === head ? head : undefined);
    if (commit === undefined) return undefined;
    const differences = (command: string, ...trees: string[]): Map<string, Change["status"]> => {
      const options = ["-r", "-z", "--name-status", "--no-renames", "--relative"];
      const fields = runGit(root, [command, ...options, ...trees, "--"]).split("\0");
      return new Map(fields.flatMap((path, at) => at % 2 ? [[path, STATUSES[fields[at - 1]!] ?? "modified"]] : []));
    };
    return {
      commit,
      isHead: commit === head,
      isStepBack: !gained,
      brought: differences("diff-tree", from, commit),
      edited: differences("diff-index", commit),
    };
  }

  unmerged(since: number): { base?: string; changes: Change[] } {
    const { root } = this.project;
    const ask = (...args: string[]): string[] => runGit(root, args).split("\n").filter(Boolean);
    if (headOf(root) === undefined) {
      return { changes: this.uncommitted().map(({ path }) => ({ path, status: "added" })) };
    }
    const branch = git.branchOf(root) ?? "";
    const existing = (patterns: string[]): string[] => ask("for-each-ref", "--format=%(objectname)", ...patterns);
    const remote = existing(["HEAD", ...TRUNKS].map((name) => `refs/remotes/*/${name}`));
    const trunks = remote.length > 0 || TRUNKS.includes(branch)
      ? remote
      : existing(TRUNKS.map((name) => `refs/heads/${name}`));
    const fork = trunks.length > 0 ? attempt(() => ask("merge-base", "HEAD", ...trunks)[0]) : undefined;
    const older = (): string | undefined =>
      since > 0 ? ask("rev-list", "-1", `--min-age=${Math.floor(since / 1000) - 1}`, "HEAD", "--")[0] : undefined;
    const base = fork ?? older() ?? ask("rev-list", "--max-parents=0", "-1", "HEAD", "--")[0]!;
    const options = ["-z", "--name-status", "--no-renames", "--relative", "--no-ext-diff"];
    const fields = runGit(root, ["diff", ...options, base, "--"]).split("\0");
    const tracked = fields.flatMap((path, at) =>
      at % 2 ? { path, status: STATUSES[fields[at - 1]!] ?? "modified" } : []
    );
    const untracked = runGit(root, ["ls-files", "-z", "--others", "--exclude-standard"]).split("\0").filter(Boolean)
      .map((path) => ({ path, status: "added" as const }));
    const changes = [...tracked, ...untracked].map(({ path, status }) => ({
      path: resolve(root, `./${path}`),
      status,
    }));
    return { base, changes: this.own(changes) };
  }

  readCommitted(paths: readonly string[], commit = "HEAD"): Map<string, string> {
    return new Map(paths.flatMap((path) => {
      const text = attempt(() => runGit(this.project.root, ["cat-file", "blob", `${commit}:./${path}`]));
      return text === undefined ? [] : [[path, text]];
    }));
  }

  hunks(before: string, after: string): Promise<string> {
    return withScratch(this.project.privateDir, (folder) => {
      for (const [name, text] of Object.entries({ before, after })) Deno.writeTextFileSync(`${folder}/${name}`, text);
      const options = ["--no-index", "--no-ext-diff", "--no-textconv", "--no-color", "--text", "--ignore-cr-at-eol"];
      try {
        runGit(folder, ["diff", ...options, "--output=diff", "before", "after"]);
      } catch (error) {
        // It exits with 1 when they differ.
        if (!(error instanceof GitFailure && error.code === 1)) throw error;
      }
      const diff = Deno.readTextFileSync(`${folder}/diff`);
      return Promise.resolve(diff.includes("\n@@") ? diff.slice(diff.indexOf("\n@@") + 1).trimEnd() : "");
    });
  }

  modifiedAt(path: string): number | undefined {
    return modifiedAt(`${this.project.root}/${path}`);
  }

  files(): string[] {
    const listing = runGit(this.project.root, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
    return [...new Set(listing.split("\0").filter(Boolean))];
  }

  /** What leads from the top of the work tree to the project. */
  private get prefix(): string {
    return `${relative(this.snapshots.root, this.project.root)}/`.replace(/^\.\/$/, "");
  }

  private own(changes: readonly Change[]): Change[] {
    const { root, harnessDir } = this.project;
    return changes.filter(({ path }) => isWithin(root, path) && !isWithin(harnessDir, path))
      .map(({ path, status }) => ({ path: relative(root, path), status }));
  }
}
