// Which program a command runs, which of its subcommands, and whether it is only a dry run.
import { basename } from "../lib/paths.ts";
import { Options, type OptionStyle, words } from "./options.ts";

export interface Invocation {
  /** `git -C app push origin` gives `push`. Empty if there is none. */
  subcommand: string;
  /** For git, the subcommand's options. For any other program, its own. */
  options: Options;
  /** It only describes itself, or says what it would do. */
  dryRun: boolean;
}

/** Options with a value that may come before the subcommand of gh, docker or a package manager. */
const BEFORE_SUBCOMMAND = {
  valued: "C c R repo prefix cwd dir filter workspace namespace context",
  stopAtOperand: true,
};
const BEFORE_GIT_SUBCOMMAND = { valued: "C c git-dir work-tree namespace config-env attr-source", stopAtOperand: true };

/** `dry` names a program's dry-run options beside `--dry-run` and `--help`. */
type Syntax = OptionStyle & { dry?: string };

/** By program, or by program and subcommand. A key may hold several, separated by commas. */
const SYNTAXES: Record<string, Syntax> = {
  "git commit": {
    valued: "m F C c t message file author date reuse-message reedit-message fixup squash template trailer",
    attached: "uS",
  },
  "git merge": { valued: "m F s X message file", attached: "S" },
  "git tag": { valued: "m F u message file trailer" },
  "git stash": { valued: "m message" },
  "git push": { dry: "n", valued: "o repo push-option receive-pack exec" },
  "git checkout,git worktree": { valued: "b B orphan reason" },
  "git switch": { valued: "c C create force-create orphan" },
  "git clean": { dry: "n", valued: "e exclude" },
  "git add,git rm,git mv": { dry: "n" },
  "git apply": { dry: "check stat numstat summary", valued: "p C include exclude directory" },
  "git filter-repo,git-filter-repo": { dry: "h analyze version" },
  // What follows their first operand is a value, or another command.
  "git config,git submodule": { stopAtOperand: true },
  "gh pr,glab mr": { dry: "h", valued: "R t b B H F repo title subject body body-file base head" },
  "gh,glab": { dry: "h", valued: "X R t b m H f F q method repo title body body-file header field raw-field jq" },
  "kubectl,oc": {
    dry: "h",
    valued: `n l f k o c namespace selector filename kustomize output container context kubeconfig cluster user
      grace-period timeout field-selector`,
  },
  rsync: { dry: "n list-only", valued: "e f rsh exclude include filter exclude-from files-from" },
  patch: { valued: "p i d o input directory output" },
  tlc: { dry: "h check" },
};
const SYNTAX_OF = new Map(
  Object.entries(SYNTAXES).flatMap(([keys, syntax]) => keys.split(",").map((key) => [key, syntax])),
);

/** Their `-h` is help. Elsewhere it may be a host, or halt. */
const SHORT_HELP =
  /^(git|npm|pnpm|yarn|bun|deno|cargo|uv|poetry|go|bundle|composer|pre-commit|prek|lefthook|husky|overcommit)$/;

/** The long options that matter, which git accepts under any unambiguous beginning. */
const GIT_LONG_OPTIONS: Record<string, string> = {
  push: "force force-with-lease force-if-includes delete mirror prune all no-verify dry-run",
  switch: "force force-create discard-changes",
  checkout: "force patch ours theirs",
  restore: "staged worktree source patch",
  reset: "hard",
  clean: "force dry-run interactive exclude",
  branch: "delete force",
  rm: "force cached dry-run",
  add: "force all update dry-run",
  stash: "all include-untracked",
  worktree: "force",
  submodule: "force",
  "checkout-index": "force",
  "read-tree": "reset",
  reflog: "expire all",
};

function spelledOut(subcommand: string, args: string[]): string[] {
  if (!Object.hasOwn(GIT_LONG_OPTIONS, subcommand)) return args;
  const end = args.indexOf("--");
  return args.map((arg, at) => {
    const given = end < 0 || at < end ? /^--([\w-]+)/.exec(arg)?.[1] : undefined;
    const names = given ? words(GIT_LONG_OPTIONS[subcommand]!).filter((name) => name.startsWith(given)) : [];
    return names.length === 1 ? arg.replace(given!, names[0]!) : arg;
  });
}

/** Git's own options, and the subcommand with its arguments, after any alias that those options define. */
export function splitGit(
  args: readonly string[],
): { own: Options; subcommand: string; args: string[]; alias?: string } {
  const own = new Options(args, BEFORE_GIT_SUBCOMMAND);
  const [name = "", ...rest] = own.operands;
  const alias = own.values("c").findLast((setting) => setting.startsWith(`alias.${name}=`))?.replace(/^[^=]*=/, "");
  const [subcommand = "", ...given] = alias ? [...words(alias), ...rest] : own.operands;
  return { own, subcommand: subcommand === "stage" ? "add" : subcommand, args: spelledOut(subcommand, given), alias };
}

function isDryRun(args: readonly string[], options: Options, dry: string): boolean {
  // In a word such as `-Xtheirs`, the h is no option.
  const given = (name: string): boolean => options.has(name) && (name !== "h" || args.includes("-h"));
  if (given("help") || /^(--version|-V|\/\?)$/.test(args.length === 1 ? args[0]! : "")) return true;
  if (options.has("dry-run")) {
    return !options.has("no-dry-run") && !/^(false|none)$/.test(options.value("dry-run") ?? "");
  }
  // `git apply --stat --apply` does both.
  return words(dry).some(given) && !options.has("no-dry-run apply");
}

export function invocationOf([program = "", ...given]: readonly string[]): Invocation {
  const name = program.toLowerCase();
  const git = name === "git" ? splitGit(given) : undefined;
  const args = git?.args ?? given;
  const [subcommand = ""] = git ? [git.subcommand] : new Options(args, BEFORE_SUBCOMMAND).operands;
  const syntax = SYNTAX_OF.get(`${name} ${subcommand}`) ?? SYNTAX_OF.get(name) ?? (git && {});
  // An unknown program may hand on what follows `--`, as in `npm test -- --help`.
  const options = new Options(syntax ? args : args.filter((arg) => arg !== "--"), syntax);
  const describesItself = syntax ? git?.own.has("help version") : args.at(-1) === "--version" || args.includes("-help");
  const dry = `${syntax?.dry ?? ""} ${SHORT_HELP.test(name) ? "h" : ""}`;
  return { subcommand, options, dryRun: describesItself || isDryRun(args, options, dry) };
}

/** `/usr/bin/python3.12`, `mkfs.ext4`, `git.exe` and Homebrew's `gcp` are python, mkfs, git and cp. */
export function programName(path: string): string {
  // To zsh, `=rm` is the path of rm.
  const name = basename(path).replace(/^=(?=\w)|\.(exe|cmd)$/gi, "");
  return /^(python|pypy|perl|ruby|php)[\d.]*$|^(mkfs)\.|^g(cp|mv|ln|cat|dd|sed|tee|head|tail|shred|truncate|chmod|chown)$/
    .exec(name)?.slice(1).find(Boolean) ?? name;
}
