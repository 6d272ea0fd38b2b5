// The git subcommands that commit, push, make a branch or move HEAD.
import type { Call, Program } from "../call.ts";
import { isSharedBranch } from "../code/forge-api.ts";
import type { Message } from "../effects.ts";
import { isKnown } from "../marks.ts";
import { checkedOutPaths } from "./git-work-tree.ts";

function messagesOf(call: Call, kind: Message["kind"]): Message[] {
  const { options } = call.invocation;
  return [
    { kind, paragraphs: [...options.values("m message"), ...options.values("F file").map((file) => call.input(file))] },
    ...options.values("trailer").map((trailer): Message => ({ kind: "trailer", paragraphs: [trailer] })),
  ];
}

function branchIn(refspec: string): string | undefined {
  const name = refspec.replace(/^\+/, "").split(":").at(-1)!.replace(/^refs\/heads\//, "");
  return name === "@" ? "HEAD" : isKnown(name) && !name.includes("*") ? name : undefined;
}

const push: Program = (call) => {
  const { options } = call.invocation;
  const [remote = "origin", ...refspecs] = options.operands;
  const implied = options.has("all branches mirror") ? "*" : options.has("tags") ? "refs/tags/" : "HEAD";
  const refs = (refspecs.length > 0 ? refspecs : [implied]).map((refspec) => ({
    branch: branchIn(refspec),
    forced: refspec[0] === "+" || options.has("f force force-with-lease") || options.hasLong("mirror", 3),
  }));
  const all = refspecs.length > 0 ? refspecs.some((refspec) => /(^|heads\/)\*$/.test(refspec)) : implied === "*";
  call.emit({ kind: "push", remote, refs, ...all && { all } });

  const deleted = options.has("d delete")
    ? refspecs
    : refspecs.filter((spec) => spec[0] === ":").map((spec) => spec.slice(1));
  const shared = deleted.find(isSharedBranch);
  if (options.has("f force") || refspecs.some((spec) => spec[0] === "+")) {
    call.hazard("rewrites-history", "overwrites the remote's history without checking for other people's commits");
  } else if (options.hasLong("mirror", 3)) {
    call.hazard("rewrites-history", "overwrites and deletes every ref on the remote");
  } else if (options.has("prune") && (options.has("all") || refspecs.some((spec) => spec.endsWith("heads/*")))) {
    call.hazard("rewrites-history", "deletes every branch on the remote that is not also here");
  } else if (shared) call.hazard("rewrites-history", `deletes the shared branch ${shared}`);
};

function newBranch(call: Call, branch: string | undefined): void {
  // A local copy of somebody else's branch is not new, and has to take their name.
  if (branch && !call.invocation.options.operands.some((start) => start.endsWith(`/${branch}`))) {
    call.emit({ kind: "new-branch", branch });
  }
}

/** `git branch -f` and its kin leave behind the commits that the new place does not have. */
function moveBranch(call: Call, branch: string | undefined, movedTo = "HEAD"): void {
  if (branch && isKnown(branch + movedTo) && !call.frame.remote) call.emit({ kind: "drop-branch", branch, movedTo });
}

const moveHead = (call: Call): void => call.emit({ kind: "move-head" });

const switchBranch: Program = (call) => {
  const { options } = call.invocation;
  const created = options.value("b B c C create force-create orphan");
  const [start] = options.operands;
  const name = created ?? start;
  moveBranch(call, options.value("B C force-create"), start);
  newBranch(call, created);
  if (name !== undefined) {
    call.emit({ kind: "switch-branch", branch: isKnown(name) && name !== "-" ? name : undefined });
  }
  // A new branch at the same commit is no move.
  if (start !== undefined && start !== "HEAD") moveHead(call);
};

export const HISTORY_COMMANDS: Record<string, Program> = {
  commit: (call) => call.emit({ kind: "commit", messages: messagesOf(call, "commit message") }),
  tag: (call) => call.emit({ kind: "message", messages: messagesOf(call, "tag message") }),
  merge(call) {
    call.emit({ kind: "message", messages: messagesOf(call, "commit message") });
    moveHead(call);
  },
  push,
  rebase: moveHead,
  "cherry-pick": moveHead,
  revert: moveHead,
  pull: moveHead,
  am: moveHead,
  reset(call) {
    const { operands, beforeDashes = 1 } = call.invocation.options;
    if (operands.length <= beforeDashes && operands.some((operand) => !/^(HEAD|\.)$/.test(operand))) moveHead(call);
  },
  switch: switchBranch,
  checkout: (call) => checkedOutPaths(call).length > 0 ? undefined : switchBranch(call),
  worktree(call) {
    const { options } = call.invocation;
    moveBranch(call, options.value("B"), options.operands[2]);
    newBranch(call, options.value("b B"));
  },
  "update-ref"(call) {
    const options = call.options("m");
    const [ref = "", movedTo] = options.operands;
    if (movedTo && !options.has("d")) moveBranch(call, /^refs\/heads\/(.+)/.exec(ref)?.[1], movedTo);
  },
  branch(call) {
    const { options } = call.invocation;
    const onlyCreates = call.args.every((arg) => /^(?!-)|^(-[fqt]|--(force|quiet|track|no-track))$/.test(arg));
    const { operands } = options;
    if (options.has("m M c C move copy")) {
      if (options.has("M C f force")) moveBranch(call, operands.at(-1), operands.at(-2));
      newBranch(call, operands.at(-1));
    } else if (onlyCreates) {
      if (options.has("f force")) moveBranch(call, operands[0], operands[1]);
      newBranch(call, operands[0]);
    }
  },
};
