import { attempt } from "../../core/lib/attempt.ts";
import { isWithin, relative, resolve } from "../../core/lib/paths.ts";
import { decodeText } from "../../core/lib/text.ts";
import type { Addition, Content, ResearchFiles, Revision } from "../../core/rails/research-files.ts";
import { kindOf, listNames, lstat, readText, realPath } from "../os/files.ts";
import { git, gitOutput, runGit } from "../os/git.ts";

const MAX_MEGABYTES = 16;
/** No object at all, and the empty file in each of git's hashes. */
const NO_CONTENT = /^(0+$|e69de29bb2d1d643|473a0f4c3be8a936)/;
/** Whatever the user's config says of signatures, the first commit or relative paths. */
const LOG = ["log", "-z", "--raw", "--no-abbrev", "--root", "--no-show-signature", "--no-relative"];

interface Logged {
  commit: string;
  at: number;
  hasParent: boolean;
  entries: { status: string; from: string; to: string; path: string }[];
}

function read(root: string, path: string): Content {
  const real = realPath(resolve(root, `./${path}`));
  if (!isWithin(realPath(root), real)) return { unread: "leads out of the project" };
  const kind = kindOf(real);
  if (kind !== "file") return kind && { unread: "is not a file" };
  if (lstat(real)!.size > MAX_MEGABYTES * 2 ** 20) return { unread: `is over ${MAX_MEGABYTES} MB` };
  const text = attempt(() => readText(real));
  if (text === undefined) return { unread: "cannot be read" };
  if (text.startsWith("version https://git-lfs")) return { unread: "is a Git LFS pointer" };
  return text.includes("\0") || text.startsWith("%PDF-") ? { unread: "is not text" } : { text };
}

function isEmpty(path: string): boolean {
  const info = lstat(path);
  return info?.isDirectory ? listNames(path).length === 0 : !info?.size;
}

function log(root: string, options: readonly string[]): Logged[] {
  const top = git.rootOf(root)!;
  const fromRoot = (path: string): string => {
    const absolute = resolve(top, `./${path}`);
    return isWithin(root, absolute)
      ? relative(root, absolute)
      : "../".repeat(relative(top, root).split("/").length) + path;
  };
  const output = runGit(root, ["--literal-pathspecs", ...LOG, "--format=%x01%H %at %P", ...options]);
  return output.split("\x01").slice(1).map((record) => {
    const [head = "", ...fields] = record.split("\0");
    const [commit = "", seconds, parent] = head.split(" ");
    const entries: Logged["entries"] = [];
    for (let at = 0; fields[at]?.trim();) {
      const [, , from = "", to = "", status = ""] = fields[at]!.trim().split(" ");
      at += /^[RC]/.test(status) ? 3 : 2;
      entries.push({ status, from, to, path: fromRoot(fields[at - 1]!) });
    }
    return { commit, at: Number(seconds) * 1000, hasParent: Boolean(parent), entries };
  });
}

function revisions(root: string, path: string): Revision[] {
  const all = log(root, ["--follow", "HEAD", "--", path]).flatMap(({ at, entries }) =>
    entries.map(({ status, path }) => ({ status, path, at, isMove: status === "R100" }))
  );
  // git follows a copy too, but a copied protocol begins an experiment of its own.
  const copy = all.findIndex(({ status }) => status.startsWith("C"));
  return copy < 0 ? all : all.slice(0, copy + 1);
}

function additions(root: string, folders: readonly string[]): Addition[] {
  const isShallow = runGit(root, ["rev-parse", "--is-shallow-repository"]).trim() === "true";
  const options = ["--no-renames", "--no-follow", "--full-history", "--topo-order", "--reverse"];
  return log(root, [...options, "HEAD", "--", ...folders]).map(({ commit, hasParent, entries }) => ({
    commit,
    paths: entries.filter(({ from, to }) => NO_CONTENT.test(from) && !NO_CONTENT.test(to)).map(({ path }) => path),
    isCutOff: isShallow && !hasParent,
  }));
}

export function researchFiles(root: string): ResearchFiles {
  const names = (command: string, ...args: string[]): string[] =>
    runGit(root, ["--literal-pathspecs", command, "-z", ...args]).split("\0").filter(Boolean);
  const differing = ["-r", "--name-only", "--relative"];
  return {
    read: (path) => read(root, path),
    isEmpty: (path) => isEmpty(`${root}/${path}`),
    textAt: (commit, path) => attempt(() => decodeText(gitOutput(root, ["cat-file", "blob", `${commit}:./${path}`]))),
    removed: () => names("diff-index", ...differing, "--diff-filter=D", "HEAD", "--"),
    revisions: (path) => revisions(root, path),
    additions: (folders) => additions(root, folders),
    descendants: (commit) =>
      new Set(runGit(root, ["rev-list", "--ancestry-path", `${commit}..HEAD`, "--"]).split("\n")),
    addedSince: (commit, folder) =>
      names("diff-tree", ...differing, "-M", "--diff-filter=A", commit, "HEAD", "--")
        .filter((path) => folder === "." || path.startsWith(`${folder}/`)),
  };
}
