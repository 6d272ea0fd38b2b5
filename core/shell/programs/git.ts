// git's own options, and the subcommands that print things or apply a patch.
import { basename } from "../../lib/paths.ts";
import type { Call, Program, ProgramTable } from "../call.ts";
import type { UnsavedKind } from "../effects.ts";
import { FRESH, HISTORY, isKnown, UNKNOWN } from "../marks.ts";
import { succeeded } from "../state.ts";
import { splitGit } from "../subcommand.ts";
import { mv } from "./files.ts";
import { HISTORY_COMMANDS } from "./git-history.ts";
import { configureHooks, HOOK_MANAGERS, noteSkippedHooks } from "./git-hooks.ts";
import { submodule } from "./git-submodule.ts";
import { packed, reversePatch } from "./git-undo.ts";
import { RECURSING, WORK_TREE_COMMANDS } from "./git-work-tree.ts";
import { gitGrep } from "./search.ts";
import { runShellCode } from "./shells.ts";

const rewriteAll: Program = (call) => {
  if (!call.invocation.dryRun) call.hazard("rewrites-history", "rewrites every commit");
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
  const { options } = call.invocation;
  const [file = "-"] = options.operands;
  const reversed = options.has("R reverse");
  call.in(options.value("directory")).emit({ kind: "patch", input: call.input(file), format: "unified", reversed });
  if (reversed && !options.has("cached include")) reversePatch(call, call.contentOf(file));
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
  "filter-branch": rewriteAll,
  "filter-repo": rewriteAll,
  config: configureHooks,
  show,
  grep: gitGrep,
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
  const { own, subcommand, args, alias } = splitGit(outer.args);
  if (alias?.startsWith("!")) return runShellCode(outer, alias.slice(1));
  if (outer.invocation.dryRun) return;
  const settings = own.values("c config-env");
  const recurse = settings.findLast((setting) => /^submodule\.recurse(=|$)/i.test(setting));
  if (recurse && RECURSING.includes(subcommand)) {
    args.unshift(/=(false|no|off|0|)$/i.test(recurse) ? "--no-recurse-submodules" : "--recurse-submodules");
  }
  const inRepository = own.values("C").reduce((inner, directory) => inner.in(directory), outer.with({ args }));
  const call = inRepository.in(own.value("work-tree"));
  noteSkippedHooks(call, settings);
  if (Object.hasOwn(HISTORY_COMMANDS, subcommand)) HISTORY_COMMANDS[subcommand]!(inRepository);
  const result = Object.hasOwn(SUBCOMMANDS, subcommand) ? SUBCOMMANDS[subcommand]!(call) : undefined;
  // `-C` moves git alone, so what a subcommand saved or changed there says nothing about the shell's directory.
  return typeof result === "object" && call.state !== outer.state ? result.output : result;
};

export const GIT_PROGRAMS: ProgramTable = { git, "git-filter-repo bfg": rewriteAll, ...HOOK_MANAGERS };
