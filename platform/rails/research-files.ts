import { attempt } from "../../core/lib/attempt.ts";
import { basename, isWithin, relative, resolve } from "../../core/lib/paths.ts";
import { decodeText } from "../../core/lib/text.ts";
import type { Addition, Content, ResearchFiles, Revision } from "../../core/rails/research-files.ts";
import { kindOf, listNames, lstat, readText, realPath } from "../os/files.ts";
import { git, gitOutput, runGit } from "../os/git.ts";

const MAX_MEGABYTES = 16;
/** No object at all, and the empty file in each of git's hashes. */
const NO_CONTENT = /^(0+$|e69de29bb2d1d643|473a0f4c3be8a936)/;
/** Whatever the user's config says of signatures, the first commit, relative paths or renames. */
const LOG = ["log", "-z", "--raw", "--no-abbrev", "--root", "--no-show-signature", "--no-relative", "--no-follow"];

/** A partial clone would fetch what it lacks. */
const OFFLINE = { GIT_NO_LAZY_FETCH: "1" };

interface Logged {
  commit: string;
  at: number;
  hasParent: boolean;
  entries: { status: string; from: string; to: string; source: string; path: string }[];
}

function ask(root: string, args: readonly string[]): string {
  return runGit(root, args, OFFLINE);
}

function literal(path: string): string {
  return `:(literal)${path}`;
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
  const output = ask(root, [...LOG, "--format=%x01%H %at %P", ...options]);
  return output.split("\x01").slice(1).map((record) => {
    const [head = "", ...fields] = record.split("\0");
    const [commit = "", seconds, parent] = head.split(" ");
    const entries: Logged["entries"] = [];
    for (let at = 0; fields[at]?.trim();) {
      const [, , from = "", to = "", status = ""] = fields[at]!.trim().split(" ");
      const source = fromRoot(fields[at + 1]!);
      at += status.startsWith("R") ? 3 : 2;
      entries.push({ status, from, to, source, path: fromRoot(fields[at - 1]!) });
    }
    return { commit, at: Number(seconds) * 1000, hasParent: Boolean(parent), entries };
  });
}

/** Not by `--follow`, which takes a copy for a rename, and reads every file of the commit to look for one. */
function revisions(root: string, path: string, from = "HEAD"): Revision[] {
  const commits = log(root, ["--no-renames", from, "--", literal(path)]);
  const own = commits.map(({ at }) => ({ path, at, isMove: false }));
  const first = commits.at(-1);
  if (!first?.hasParent) return own;
  const move = log(root, ["-M", "--no-walk", first.commit, "--", `:(top,glob,icase)**/${basename(path)}`])[0]?.entries
    .find((entry) => entry.path === path && entry.status.startsWith("R"));
  if (!move) return own;
  own.at(-1)!.isMove = move.from === move.to;
  return [...own, ...revisions(root, move.source, `${first.commit}~`)];
}

function additions(root: string, folders: readonly string[]): Addition[] {
  const isShallow = ask(root, ["rev-parse", "--is-shallow-repository"]).trim() === "true";
  const options = ["--no-renames", "--full-history", "--topo-order", "--reverse"];
  return log(root, [...options, "HEAD", "--", ...folders.map(literal)]).map(({ commit, hasParent, entries }) => ({
    commit,
    paths: entries.filter(({ from, to }) => NO_CONTENT.test(from) && !NO_CONTENT.test(to)).map(({ path }) => path),
    isCutOff: isShallow && !hasParent,
  }));
}

/** A file that the commit has and the clone lacks is a fault, and not an absent file. */
function textAt(root: string, name: string): string | undefined {
  const id = attempt(() => ask(root, ["rev-parse", "--quiet", "--verify", name]).trim());
  return id && decodeText(gitOutput(root, ["cat-file", "blob", id], OFFLINE));
}

export function researchFiles(root: string): ResearchFiles {
  const names = (command: string, ...args: string[]): string[] =>
    ask(root, [command, "-z", ...args]).split("\0").filter(Boolean);
  const differing = ["-r", "--name-only", "--relative"];
  return {
    read: (path) => read(root, path),
    isEmpty: (path) => isEmpty(`${root}/${path}`),
    textAt: (commit, path) => textAt(root, `${commit}:./${path}`),
    removed: () => names("diff-index", ...differing, "--diff-filter=D", "HEAD", "--"),
    revisions: (path) => revisions(root, path),
    additions: (folders) => additions(root, folders),
    descendants: (commit) => new Set(ask(root, ["rev-list", "--ancestry-path", `${commit}..HEAD`, "--"]).split("\n")),
    addedSince: (commit, folder) =>
      names("diff-tree", ...differing, "-M100%", "--diff-filter=A", commit, "HEAD", "--")
        .filter((path) => folder === "." || path.startsWith(`${folder}/`)),
  };
}
