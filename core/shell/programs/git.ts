// git's own options, and the subcommands that print things or touch a remote.
import { basename } from "../../lib/paths.ts";
import type { Call, Program, ProgramTable } from "../call.ts";
import type { UnsavedKind } from "../effects.ts";
import { FRESH, HISTORY, isKnown, UNKNOWN } from "../marks.ts";
import { words } from "../options.ts";
import { succeeded } from "../state.ts";
import { mv } from "./files.ts";
import { isSharedBranch } from "./forge.ts";
import { configureHooks, HOOK_MANAGERS, noteSkippedHooks } from "./git-hooks.ts";
import { submodule } from "./git-submodule.ts";
import { packed, reversePatch } from "./git-undo.ts";
import { RECURSING, WORK_TREE_COMMANDS } from "./git-work-tree.ts";
import { runShellCode } from "./shells.ts";

const push: Program = (call) => {
  const options = call.options("o repo push-option receive-pack exec");
  if (options.has("n dry-run")) return;
  const refspecs = options.operands.slice(1);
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

const rewriteAll: Program = (call) => {
  if (!call.options().has("analyze dry-run version")) call.hazard("rewrites-history", "rewrites every commit");
};

/** Stands for the uncommitted files of these kinds: the only listed files whose loss matters. */
function listing(call: Call, pathspecs: readonly string[], kinds: readonly UnsavedKind[]): string {
  const target = call.locate(".");
  let listed: Set<string> | undefined;
  const select = (path: string): boolean => {
    listed ??= new Set(
      call.world.git.unsaved(target.path!, pathspecs.filter(isKnown))
        .filter((file) =>
          kinds.includes(file.untracked === "ignored" ? "ignored" : file.untracked ? "untracked" : "unstaged")
        )
        .map((file) => file.path),
    );
    return listed.has(path);
  };
  return `${call.trace.select({ ...target, given: "the listed files", select })}\n`;
}

const show: Program = (call) => {
  for (const operand of call.options().operands) {
    const file = /^[^:]*:(.+)/.exec(operand)?.[1];
    if (file) call.read(file);
  }
  return HISTORY;
};

const diff: Program = (call) => {
  const options = call.options("diff-filter");
  if (options.has("name-only")) {
    return listing(call, options.operands.slice(options.beforeDashes ?? Infinity), ["unstaged"]);
  }
  if (options.has("no-index")) return options.operands.forEach((file) => call.read(file));
  if (!call.frame.captured || options.has("cached staged R")) return;
  const { operands, beforeDashes = operands.length } = options;
  const paths = operands.filter((operand, index) =>
    index >= beforeDashes || call.world.files.kind(call.locate(operand).path ?? "")
  );
  const revisions = operands.filter((operand) => !paths.includes(operand));
  if (revisions.length < 2 && !/\.\.|\^!/.test(revisions[0] ?? "")) {
    return packed("patch", listing(call, paths, ["unstaged"]));
  }
};

const apply: Program = (call) => {
  const options = call.options("p C include exclude directory");
  if (!options.has("R reverse") || options.has("check cached stat numstat summary include")) return;
  reversePatch(call, call.contentOf(options.operands[0] ?? "-"));
};

const archive: Program = (call) => {
  const options = call.options("o output format prefix remote");
  const content = options.has("prefix remote")
    ? UNKNOWN
    : packed("archive", listing(call, options.operands.slice(1), ["unstaged"]));
  const file = options.value("o output");
  return file === undefined ? content : call.write(file, "replace", content);
};

const SUBCOMMANDS: Record<string, Program> = {
  ...WORK_TREE_COMMANDS,
  push,
  "filter-branch": rewriteAll,
  "filter-repo": rewriteAll,
  config: configureHooks,
  show,
  "cat-file": show,
  diff,
  apply,
  archive,
  mv,
  "ls-files"(call) {
    const options = call.options("x X exclude");
    const others: UnsavedKind[] = options.has("i ignored")
      ? ["ignored"]
      : options.has("exclude-standard")
      ? ["untracked"]
      : ["untracked", "ignored"];
    return listing(
      call,
      options.operands,
      options.has("o others") ? others : options.has("d deleted") ? [] : ["unstaged"],
    );
  },
  "rev-parse"(call) {
    const root = call.repository();
    const answers: Record<string, string> = {
      "--show-toplevel": "",
      "--git-dir": "/.git",
      "--absolute-git-dir": "/.git",
      "--git-common-dir": "/.git",
    };
    const asked = call.args.find((arg) => Object.hasOwn(answers, arg));
    if (asked) return root ? succeeded(call.state, `${root}${answers[asked]}\n`) : UNKNOWN;
    return call.args.every((arg) => /^(--short.*|HEAD)$/.test(arg)) ? `${FRESH}\n` : UNKNOWN;
  },
  clone(call) {
    const [url = "", directory] = call.options("b o c branch depth origin filter reference").operands;
    call.makeDirectory(directory ?? basename(url).replace(/\.git$/, ""));
  },
  submodule,
};

const git: Program = (outer) => {
  const options = outer.options("C c git-dir work-tree namespace config-env", { stopAtOperand: true });
  const settings = options.values("c config-env");
  const alias = settings.find((setting) => setting.startsWith(`alias.${options.operands[0]}=`))?.replace(/^[^=]*=/, "");
  const [subcommand = "", ...args] = alias ? [...words(alias), ...options.operands.slice(1)] : options.operands;
  if (alias?.startsWith("!")) return runShellCode(outer, alias.slice(1));
  if (args[0] === "-h" || args[0] === "--help") return;
  const recurse = settings.findLast((setting) => /^submodule\.recurse(=|$)/i.test(setting));
  if (recurse && RECURSING.includes(subcommand)) {
    args.unshift(/=(false|no|off|0|)$/i.test(recurse) ? "--no-recurse-submodules" : "--recurse-submodules");
  }
  const call = [...options.values("C"), ...options.values("work-tree")].reduce(
    (inner, directory) => inner.in(directory),
    outer.with({ args }),
  );
  noteSkippedHooks(call, subcommand, settings);
  const result = Object.hasOwn(SUBCOMMANDS, subcommand) ? SUBCOMMANDS[subcommand]!(call) : undefined;
  // `-C` moves git alone, so what a subcommand saved or changed there says nothing about the shell's directory.
  return typeof result === "object" && call.state !== outer.state ? result.output : result;
};

export const GIT_PROGRAMS: ProgramTable = { git, "git-filter-repo bfg": rewriteAll, ...HOOK_MANAGERS };
