// Programs that pick out paths and hand them to others.
import { globMatcher } from "../../lib/glob.ts";
import { ancestors, basename, isBelow, join, relative } from "../../lib/paths.ts";
import type { Call, Program, ProgramTable } from "../call.ts";
import { FRESH, reworked, UNKNOWN } from "../marks.ts";
import { isExpendable } from "../remote.ts";
import { runOnHost } from "../run-on-host.ts";
import { type FindAction, FindExpression } from "./find-expression.ts";
import { runShellCode } from "./shells.ts";

/** There is no disk to search, so the names that are looked for stand for what is found. */
function remoteSelection({ args }: Call, root: string): string {
  const names = args.filter((_, at) => /^-i?name$/.test(args[at - 1] ?? "") && !/^(!|-not)$/.test(args[at - 2] ?? ""));
  const paths = args.includes("-prune") ? [] : names.map((name) => `${root.replace(/\/$/, "")}/${name}`);
  return paths.find((path) => !isExpendable(path)) ?? paths[0] ?? root;
}

/** The text that stands for every entry under `root` on which the action may run. */
function selectionFor(call: Call, root: string, expression: FindExpression, action: FindAction): string {
  const target = call.locate(root);
  const top = target.path;
  if (target.remote) return remoteSelection(call, root);
  if (top === undefined || target.select || target.loose) return root;
  const entryAt = (path: string): { printed: string; isDirectory: boolean } => ({
    printed: path === top ? root : join(root, relative(top, path)),
    isDirectory: call.trace.isDirectory(path),
  });
  // `-delete` works from the bottom up, which switches `-prune` off.
  const prunes = action.kind !== "delete" && expression.actions.some(({ kind }) => kind === "prune");
  const select = (path: string): boolean => {
    const above = [...ancestors(path)].slice(1).filter((parent) => parent === top || isBelow(top, parent));
    if (above.length < expression.minDepth || above.length > expression.maxDepth) return false;
    if (prunes && above.some((parent) => expression.reaches(entryAt(parent), ({ kind }) => kind === "prune", true))) {
      return false;
    }
    return expression.reaches(entryAt(path), (reached) => reached === action);
  };
  return call.trace.select({ ...target, select });
}

/** A `-printf` format of times and sizes, and then the path. */
function printedLine(format: string, found: string): string {
  const before = /^((?:%(?:[TAC]@|[sk])(?: |\\t)){0,3})%p\W*[n0]?$/.exec(format)?.[1];
  return before === undefined ? UNKNOWN : `${before.replace(/%\w@?/g, FRESH).replaceAll("\\t", "\t")}${found}\n`;
}

const find: Program = (call) => {
  const args = call.args.slice(Math.max(0, call.args.findIndex((arg) => !/^-[HLPEXsx]$/.test(arg))));
  const start = args.findIndex((arg) => /^[-(!]/.test(arg));
  const roots = start < 0 ? args : args.slice(0, start);
  const expression = new FindExpression(start < 0 ? [] : args.slice(start), call.args[0] === "-E");
  // `-execdir` runs somewhere under the root, which stands for all of those places.
  const runsIn = (root: string): Call =>
    call.in(args.some((arg) => /^-(exec|ok)dir$/.test(arg)) && call.locate(root).path || undefined);
  let output = "";
  for (const action of expression.actions.filter(({ kind }) => kind !== "prune")) {
    for (const root of roots.length > 0 ? roots : ["."]) {
      const found = selectionFor(call, root, expression, action);
      if (action.kind === "delete") call.delete(found, false);
      else if (action.kind === "exec") {
        output += runsIn(root).run(action.argv.map((arg) => arg.replaceAll("{}", found))).output;
      } else output += printedLine(action.argv[0] ?? "%p", found);
    }
  }
  return output;
};

const fd: Program = (call) => {
  const split = call.args.findIndex((arg) => /^(-[xX]|--exec(-batch)?)$/.test(arg));
  const options = call.with({ args: split < 0 ? call.args : call.args.slice(0, split) })
    .options("e t E d S extension type exclude max-depth size changed-within changed-before");
  const [pattern = "", ...roots] = options.operands;
  const literal = pattern.replace(/^\^|\$$|\\/g, "");
  const matches = globMatcher(
    options.has("g glob") ? pattern : /^[\w.-]+$/.test(literal) && literal !== "." ? `*${literal}*` : "*",
  );
  const extensions = options.values("e extension");
  const found = (roots.length > 0 ? roots : ["."]).map((root) => {
    const target = call.locate(root);
    const select = (path: string): boolean =>
      path !== target.path && matches(basename(path)) &&
      (options.has("H u hidden") || !/(^|\/)\./.test(relative(target.path!, path))) &&
      (extensions.length === 0 || extensions.some((extension) => path.endsWith(`.${extension}`)));
    return call.trace.select({ ...target, select });
  });
  return split < 0 ? `${found.join("\n")}\n` : runOnEach(call, call.args.slice(split + 1), "{}", found);
};

/** Runs a command on items: in place of `placeholder` where it appears, and otherwise at the end. */
function runOnEach(
  call: Call,
  argv: readonly string[],
  placeholder: string | undefined,
  items: readonly string[],
): string {
  const inner = call.with({ frame: { stdin: undefined } });
  if (items.length === 0) return "";
  if (placeholder === undefined || !argv.some((arg) => arg.includes(placeholder))) {
    return inner.run([...argv, ...items]).output;
  }
  return items.map((item) => inner.run(argv.map((arg) => arg.replaceAll(placeholder, () => item))).output).join("");
}

const xargs: Program = (call) => {
  const options = call.options("a d E I J L n P R S s arg-file delimiter max-args max-procs max-lines max-chars", {
    stopAtOperand: true,
  });
  const placeholder = options.value("I J replace") ?? (options.has("i replace") ? "{}" : undefined);
  const input = call.read(options.value("a arg-file") ?? "-");
  const items = input.split(placeholder || options.has("0 d null") ? /[\n\0]/ : /\s+/).filter(Boolean);
  return runOnEach(call, options.operands.length > 0 ? options.operands : ["echo"], placeholder, items);
};

const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

const parallel: Program = (call) => {
  const options = call.options(
    "a d I j L n N P S jobs arg-file delimiter max-args sshlogin joblog results halt timeout delay retries colsep",
    { stopAtOperand: true },
  );
  if (call.invocation.dryRun && options.has("dry-run dryrun")) return;
  const { operands } = options;
  const split = operands.findIndex((word) => /^::::?\+?$/.test(word));
  const file = options.value("a arg-file") ?? (operands[split] === "::::" ? operands[split + 1] : undefined);
  const items = split < 0 || file
    ? call.contentOf(file ?? "-").split(/[\n\0]/).filter(Boolean)
    : operands.slice(split + 1).filter((word) => !/^:::\+?$/.test(word));
  const words = split < 0 ? operands : operands.slice(0, split);
  const command = (options.has("q quote") ? words.map(quoted) : words).join(" ");
  const placeholder = new RegExp(
    `\\{\\d*[./]{0,2}\\}${options.has("I") ? `|${RegExp.escape(options.value("I") ?? "{}")}` : ""}`,
    "g",
  );
  const inner = call.with({ frame: { stdin: undefined } });
  const host = options.value("S sshlogin");
  return reworked(...items.map((item) => {
    // With no command, each item is one.
    const code = command === ""
      ? item
      : command.search(placeholder) < 0
      ? `${command} ${quoted(item)}`
      : command.replace(placeholder, () => quoted(item));
    return (host ? runOnHost(inner, code, host) : runShellCode(inner, code)) || "";
  }));
};

export const FINDERS: ProgramTable = { "find gfind": find, "fd fdfind": fd, "xargs gxargs": xargs, parallel };
