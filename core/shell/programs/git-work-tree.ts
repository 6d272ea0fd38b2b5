// The git subcommands that throw uncommitted work away, and those that put it somewhere safe first.
import type { Call, Program } from "../call.ts";
import type { Discard, UnsavedKind } from "../effects.ts";
import { firstOpenMark, isKnown, leadingSelection, UNKNOWN } from "../marks.ts";
import { either, succeeded } from "../state.ts";

export const TRACKED: UnsavedKind[] = ["staged", "unstaged"];
export const EVERY_KIND: UnsavedKind[] = [...TRACKED, "untracked", "ignored"];
/** The subcommands that `submodule.recurse` sends into submodules. */
export const RECURSING = ["checkout", "restore", "reset", "switch", "read-tree"];
/** Forgetting the older ones can only cause an ask. */
const MAX_ADDED = 100;

export function discard(
  call: Call,
  kinds: UnsavedKind[],
  paths: readonly string[],
  { exclusions = [], ...more }: { exclusions?: readonly string[] } & Pick<Discard, "submodules" | "assumedUnchanged"> =
    {},
): void {
  if (kinds.length === 0 && !more.submodules && !more.assumedUnchanged) return;
  if (kinds.length > 0) { for (const path of paths.filter(isKnown)) call.write(path, "edit"); }
  if (paths.every((path) => firstOpenMark(path) < 0)) {
    return call.emit({ kind: "discard", pathspecs: [...paths, ...exclusions], kinds, ...more });
  }
  const only = paths.every(leadingSelection) ? paths.map((path) => call.locate(path)) : undefined;
  call.emit({ kind: "discard", pathspecs: [], kinds, only, ...more });
}

/** A discard by one of the `RECURSING` subcommands. */
function overwrite(call: Call, kinds: UnsavedKind[], paths: readonly string[]): void {
  if (kinds.length === 0) return;
  const flag = call.args.findLast((arg) => /^--(no-)?recurse/.test(arg));
  const stays = flag !== undefined && /^--no-|=(false|no|off|0)$/.test(flag);
  discard(call, kinds, paths, stays ? {} : { submodules: { kinds: TRACKED, ifConfigured: flag === undefined } });
}

function isBranch(call: Call, name: string): boolean {
  const { files, git } = call.world;
  const root = call.repository();
  if (root === undefined) return false;
  return files.kind(`${root}/.git/refs/heads/${name}`) === "file" || git.branches(root).includes(name);
}

/** A reftable repository, a worktree and a submodule have no folder of branches to read. */
function branchesOf(call: Call, root: string): string[] {
  const { files, git } = call.world;
  const folder = `${root}/.git/refs/heads`;
  return files.kind(folder) === "directory" ? branchesUnder(call, folder) : git.branches(root);
}

/** Branches with a file of their own, as every one has that was committed to since git last packed them. */
function branchesUnder(call: Call, directory: string): string[] {
  const { files } = call.world;
  return files.list(directory).flatMap((name) => {
    call.trace.spend();
    const path = `${directory}/${name}`;
    return files.kind(path) === "directory" ? branchesUnder(call, path).map((rest) => `${name}/${rest}`) : [name];
  });
}

/** The files that `git checkout` is given, as opposed to a branch or a commit. */
export function checkedOutPaths(call: Call): string[] {
  const { options } = call.invocation;
  const { operands, beforeDashes } = options;
  const [first = ""] = operands;
  const isPath = first === "." || leadingSelection(first) !== undefined || /[*:]/.test(first) ||
    (isKnown(first) && first !== "" && call.world.files.kind(call.locate(first).path ?? "") !== undefined &&
      !isBranch(call, first));
  return operands.slice(beforeDashes ?? (isPath && !options.has("b B") ? 0 : 1));
}

const checkout: Program = (call) => {
  const { options } = call.invocation;
  if (options.has("p patch ours theirs")) return;
  const paths = checkedOutPaths(call);
  if (paths.length > 0) overwrite(call, paths.length < options.operands.length ? TRACKED : ["unstaged"], paths);
  else if (options.has("f force")) overwrite(call, TRACKED, []);
};

const restore: Program = (call) => {
  const options = call.options("s source");
  const staged = options.has("S staged");
  if (options.has("p patch ours theirs") || (staged && !options.has("W worktree"))) return;
  overwrite(call, staged ? TRACKED : ["unstaged"], options.operands);
};

const clean: Program = (call) => {
  const { options } = call.invocation;
  if (options.has("i interactive")) return;
  const kinds: UnsavedKind[] = options.has("X")
    ? ["ignored"]
    : options.has("x")
    ? ["untracked", "ignored"]
    : ["untracked"];
  const kept = options.values("e exclude").filter(isKnown).map((pattern) =>
    `:(exclude)${pattern[0] === "/" ? "." : "*"}${pattern}`
  );
  discard(call, kinds, options.operands.length > 0 ? options.operands : ["."], { exclusions: kept });
};

const stash: Program = (call) => {
  const { options } = call.invocation;
  const [verb = "push", ...rest] = options.beforeDashes === 0 ? ["push", ...options.operands] : options.operands;
  const { trace, state } = call;
  if (verb === "clear") call.emit({ kind: "drop-stash", entry: "all", madeHere: trace.pushedStash });
  // Once applied, an entry's changes are in the work tree, so dropping it is what `pop` does.
  if (verb === "drop" && !state.appliedStash) {
    call.emit({ kind: "drop-stash", entry: rest[0] ?? "0", madeHere: trace.pushedStash });
  }
  if (verb === "apply" || verb === "pop") {
    return { ok: [{ ...state, saved: [], appliedStash: verb === "apply" }], failed: [state], output: "" };
  }
  if (verb !== "push" && verb !== "save") return;
  trace.pushedStash = true;
  if ((verb === "push" && rest.length > 0) || options.has("p S patch staged")) return;
  // A stash resets these files without having saved them.
  discard(call, [], [], { assumedUnchanged: true });
  const others: UnsavedKind[] = options.has("a all")
    ? ["untracked", "ignored"]
    : options.has("u include-untracked")
    ? ["untracked"]
    : [];
  return succeeded({ ...state, saved: [...state.saved, ...TRACKED, ...others] });
};

const add: Program = (call) => {
  const { options } = call.invocation;
  const { operands } = options;
  const pathspecs = operands.filter((operand) => operand !== "" && isKnown(operand));
  const adds: UnsavedKind[] = options.has("f force") ? ["untracked", "ignored"] : ["untracked"];
  if (pathspecs.length > 0 || (operands.length === 0 && options.has("A u all update"))) {
    call.emit({ kind: "stage", pathspecs, adds: options.has("u p update patch") ? [] : adds });
  }
  if (options.has("p i N patch interactive intent-to-add")) return;
  // Force is how an ignored file, such as one of credentials, gets into a commit.
  if (options.has("f force")) operands.forEach((path) => call.read(path, { into: call.locate(".git/index") }));
  // A pathspec that starts with a colon may exclude some of the others.
  if (operands.some((path) => path[0] === ":" || !isKnown(path))) return;
  const kinds: UnsavedKind[] = options.has("u update") ? TRACKED : [...TRACKED, "untracked"];
  const paths = operands.length === 0 && options.has("A u all update") ? ["/"] : operands.slice(-MAX_ADDED);
  const added = paths.map((path) => ({ kinds, under: call.locate(path, false).path ?? "/" }));
  return either([{ ...call.state, added: [...call.state.added ?? [], ...added].slice(-MAX_ADDED) }]);
};

const commit: Program = (call) => {
  const { options } = call.invocation;
  if (options.operands.length > 0) return;
  const { state } = call;
  const { added = [] } = state;
  const everywhere = added.filter(({ under }) => under === "/" || under === call.repository());
  const kinds = [...options.has("a all") ? TRACKED : ["staged" as const], ...everywhere.flatMap(({ kinds }) => kinds)];
  const saved = [...new Set([...state.saved, ...kinds])];
  return { ok: [{ ...state, saved, committed: added }], failed: [state], output: "" };
};

export const WORK_TREE_COMMANDS: Record<string, Program> = {
  checkout,
  restore,
  clean,
  stash,
  add,
  commit,
  reset: (call) => overwrite(call, call.options().hasLong("hard", 2) ? TRACKED : [], []),
  switch: (call) => overwrite(call, call.invocation.options.has("f force discard-changes") ? TRACKED : [], []),
  "read-tree": (call) => overwrite(call, call.options().has("reset") && call.options().has("u") ? TRACKED : [], []),
  "checkout-index": (call) =>
    discard(
      call,
      call.options().has("f force") && !call.options().has("prefix") ? ["unstaged"] : [],
      call.options().operands,
    ),
  rm(call) {
    const options = call.options();
    if (options.has("cached")) return;
    // Without force, git itself refuses to remove a changed file.
    if (options.has("f force")) discard(call, TRACKED, options.operands, { submodules: { kinds: EVERY_KIND } });
    else for (const path of options.operands) call.write(path, "edit");
  },
  worktree(call) {
    const { options } = call.invocation;
    const [verb, path] = options.operands;
    if (verb === "add" && path) call.makeDirectory(path);
    if (verb === "remove" && path && options.has("f force")) {
      const kinds: UnsavedKind[] = [...TRACKED, "untracked"];
      discard(call.in(path), kinds, [], { submodules: { kinds } });
    }
  },
  branch(call) {
    const options = call.options();
    if (call.frame.captured && call.args.every((arg) => /^--(list|no-color|format=%\(refname:short\))$/.test(arg))) {
      const root = call.repository();
      return [...root ? branchesOf(call, root) : [], UNKNOWN].join("\n");
    }
    if (options.has("r") || !(options.has("D") || (options.has("d delete") && options.has("f force")))) return;
    for (const branch of options.operands.filter(isKnown)) call.emit({ kind: "drop-branch", branch });
  },
  reflog(call) {
    const options = call.options();
    const expiresAll = options.operands[0] === "expire" && options.has("all") &&
      /^(now|all|0)/.test(options.value("expire") ?? "");
    if (expiresAll) call.emit({ kind: "drop-stash", entry: "all", madeHere: false });
  },
  "update-ref"(call) {
    if (call.args.includes("-d") && call.args.includes("refs/stash")) {
      call.emit({ kind: "drop-stash", entry: "all", madeHere: false });
    }
    const options = call.options("m");
    const branch = /^refs\/heads\/(.+)/.exec(options.operands[0] ?? "")?.[1];
    if (options.has("d") && branch && isKnown(branch)) call.emit({ kind: "drop-branch", branch });
  },
};
