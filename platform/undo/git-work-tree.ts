// A project's files through its snapshots, with paths from the project root.
import { attempt } from "../../core/lib/attempt.ts";
import { isWithin, relative, resolve } from "../../core/lib/paths.ts";
import type { IncomingCommits } from "../../core/undo/incoming.ts";
import type { Change, Snapshots } from "../../core/undo/snapshots.ts";
import type { WorkTree } from "../../core/undo/work-tree.ts";
import { modifiedAt } from "../os/files.ts";
import { git, headOf, runGit } from "../os/git.ts";
import type { Project } from "../session/project.ts";
import { snapshotsOf } from "./index.ts";

const STATUSES: Record<string, Change["status"]> = { A: "added", D: "deleted" };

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

  readCommitted(paths: readonly string[], commit = "HEAD"): Map<string, string> {
    return new Map(paths.flatMap((path) => {
      const text = attempt(() => runGit(this.project.root, ["cat-file", "blob", `${commit}:./${path}`]));
      return text === undefined ? [] : [[path, text]];
    }));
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
