// Whether a branch's changes reached another branch under other commits, as a squash or a rebase merge leaves them.

const MAX_COMMITS = 300;
const MAX_FILES = 200;
const PATCH = ["-p", "-U0", "--binary", "--no-renames", "--no-color", "--no-ext-diff", "--no-textconv"];
const LOG = ["log", "--no-show-signature", "--format=%x00", "--no-merges", `-${MAX_COMMITS}`, ...PATCH];

/** The lines that a patch adds and removes, without where they lie, which other commits may have shifted. */
function changeOf(patch: string): string {
  return patch.split("\n").filter((line) => line !== "" && !/^(@@|index) /.test(line)).join("\n");
}

/** `run` runs git in the repository. `others` are the revision arguments for every ref but the branch. */
export function isMergedElsewhere(run: (args: string[]) => string, ref: string, others: readonly string[]): boolean {
  const listed = run(["rev-list", "--boundary", "--parents", ref, "--not", ...others]).trim().split("\n");
  const own = listed.filter((line) => line[0] !== "-");
  const forks = listed.filter((line) => line[0] === "-").map((line) => line.slice(1).split(" ")[0]!);
  if (forks.length === 0 || own.length > MAX_COMMITS) return false;
  const base = run(["merge-base", ref, ...forks]).trim();
  const names = run(["diff", "--name-only", "--no-renames", "--no-relative", "-z", base, ref]).split("\0").filter(
    Boolean,
  );
  if (names.length === 0) return false;
  const files = ["--", ...names.slice(0, MAX_FILES).map((name) => `:(top,literal)${name}`)];
  const changesIn = (args: string[]): string[] => run([...LOG, ...args]).split("\0").map(changeOf).filter(Boolean);
  const theirs = new Set(changesIn(["--full-diff", ...others, "--not", ref, ...files]));
  if (theirs.has(changeOf(run(["diff", ...PATCH, base, ref])))) return true;
  // A merge commit may hold changes of its own, which no patch here shows.
  return own.every((line) => line.split(" ").length === 2) &&
    changesIn([ref, "--not", ...others]).every((change) => theirs.has(change));
}
