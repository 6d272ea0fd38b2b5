// grep and its kin. A search of a whole directory is a read only of the files that would match.
import { basename, relative } from "../../lib/paths.ts";
import { anyGlobMatches } from "../braced-globs.ts";
import { Call, type Program, type ProgramTable } from "../call.ts";
import type { LineFilter } from "../effects.ts";
import { ANY_LINES, byPattern } from "../lines.ts";
import { derivedFrom, FRESH, isKnown, leadingSelection, replaceSecrets, reworked } from "../marks.ts";
import type { Options } from "../options.ts";
import { contentMatcher, plainMatcher, type RegexSyntax } from "../regex.ts";

function syntaxOf({ name }: Call, options: Options): RegexSyntax {
  if (options.has("F fixed-strings") || name === "fgrep") return "fixed";
  return options.has("E P extended-regexp") || !/^[gz]?grep$/.test(name) ? "extended" : "basic";
}

/** Narrows a list of paths on stdin, where the patterns can be applied exactly. */
export function filterInput(call: Call, patterns: readonly string[], options: Options): string {
  const input = call.stdin ?? "";
  if (options.has("o c only-matching count")) return reworked(input);
  const style = { whole: options.has("x"), ignoresCase: options.has("i ignore-case") };
  const plain = patterns.flatMap((pattern) => plainMatcher(pattern, syntaxOf(call, options), style) ?? []);
  if (plain.length === 0 || plain.length < patterns.length || options.has("w f A B C")) return input;
  const inverts = options.has("v invert-match");
  const keeps = (line: string): boolean => plain.some((matches) => matches(line) ?? !inverts) !== inverts;
  // In a long listing, only the name can hold a file extension.
  const byExtension = patterns.every((pattern) => !pattern.includes("|") && /^[^^]*\.[a-z]/i.test(pattern));
  return input.split("\n").filter(Boolean).flatMap((line) => {
    const name = byExtension && line.startsWith(`${FRESH} `) ? line.replaceAll(`${FRESH} `, "") : line;
    if (!leadingSelection(line)) return !isKnown(name) || keeps(name) ? [line] : [];
    const target = call.locate(line);
    // Programs differ on whether a path under `.` starts with it, so either spelling may be the one printed.
    const root = call.locate(target.given).path === target.path ? target.given.replace(/\/$/, "") : ".";
    const spellings = (inner: string): string[] => root === "." ? [`.${inner}`, inner.slice(1)] : [root + inner];
    const select = (path: string): boolean =>
      (target.select?.(path) ?? true) && spellings(path.slice(target.path?.length)).some(keeps);
    return [call.trace.select({ ...target, select })];
  }).map((line) => `${line}\n`).join("");
}

interface Searcher {
  valued: string;
  isRecursive(options: Options): boolean;
  /** Whether a walk reaches a file. `names` lead from where it starts to the file. */
  visits(path: string, names: readonly string[], options: Options, call: Call): boolean;
}

function linesFound(call: Call, patterns: readonly string[], options: Options): LineFilter {
  const inverts = options.has("v invert-match");
  const isUnsure = options.has("f file z null-data U multiline passthru") ||
    (inverts && options.has("w x S smart-case"));
  if (isUnsure) return ANY_LINES;
  const counts = [
    ...options.values("A B C context after-context before-context"),
    ...call.args.filter((arg) => /^-\d+$/.test(arg)).map((arg) => arg.slice(1)),
  ];
  return byPattern(patterns, {
    syntax: syntaxOf(call, options),
    ignoresCase: options.has("i S ignore-case smart-case") || (call.name === "ag" && !inverts),
    inverts,
    context: Math.max(0, ...counts.map(Number)),
  });
}

function searcher({ valued, isRecursive, visits }: Searcher): Program {
  return (call) => {
    const options = call.options(`e f m A B C regexp file max-count context after-context before-context ${valued}`);
    const operands = [...options.operands];
    const patterns = options.has("e f regexp file files") ? options.values("e regexp") : operands.splice(0, 1);
    const listsFiles = options.has("l L files files-with-matches files-without-match");
    const namesOnly = options.has("o only-matching") &&
      patterns.every((pattern) => /^\^(\[[^\]]{1,20}\]|\\w)\\?[*+]=?$/.test(pattern));
    const concealed = listsFiles || namesOnly || options.has("q c quiet silent count");
    const only = linesFound(call, patterns, options);
    const walks = isRecursive(options) && (operands.length > 0 || call.stdin === undefined);
    if (operands.length === 0 && !walks) {
      if (concealed) call.concealInput();
      const output = filterInput(call.narrowInput(only), patterns, options);
      return concealed ? replaceSecrets(output) : output;
    }
    const anyLine = patterns.length === 0 || options.has("v L invert-match files-without-match");
    const isFixed = syntaxOf(call, options) === "fixed";
    const regexes = isFixed ? patterns.map((text) => text.replace(/[^\w\s]/g, "\\$&")) : patterns;
    const matches = anyLine ? undefined : contentMatcher(regexes, options.has("i S ignore-case smart-case"));
    const walkOf = (root: string): ((path: string) => boolean) | undefined => {
      if (!walks) return undefined;
      let start: string | undefined;
      return (path) => visits(path, relative(start ??= call.locate(root).path ?? "/", path).split("/"), options, call);
    };
    const roots = operands.length > 0 ? operands : ["."];
    const content = roots.map((root) => call.read(root, { recursive: walkOf(root), lines: [only], concealed })).join(
      "",
    );
    if (!listsFiles) return concealed ? derivedFrom(content) : reworked(content);
    return roots.map((root) => {
      const recursive = walkOf(root);
      const select = (path: string): boolean => {
        const text = recursive?.(path) === false ? undefined : call.world.files.head(path);
        return text !== undefined && (matches?.(text) ?? true);
      };
      return `${call.trace.select({ ...call.locate(root), select })}\n`;
    }).join("");
  };
}

function isIgnored(path: string, { world: { git } }: Call): boolean {
  return git.rootOf(path) !== undefined && git.isIgnored(path);
}

/** Tracked files, unless it is told to look at others. */
export const gitGrep: Program = (call) => {
  const options = call.options("e f m A B C");
  const operands = options.operands.slice(options.has("e f") ? 0 : 1);
  const globs = operands.filter((operand) => operand.includes("*") && operand[0] !== ":");
  const excluded = operands.flatMap((operand) => /^:(?:[!^]|\(exclude\))(.+)/.exec(operand)?.[1] ?? []);
  const args = call.args.filter((arg) => !globs.includes(arg) && !(arg[0] === ":" && operands.includes(arg)));
  return searcher({
    valued: "max-depth threads",
    isRecursive: () => true,
    visits(path, names) {
      if (names.some((name) => anyGlobMatches(excluded, name))) return false;
      if (globs.length > 0 && globs.length === operands.length && !anyGlobMatches(globs, basename(path))) return false;
      if (!options.has("no-index untracked")) return call.repository() !== undefined && call.world.git.isTracked(path);
      const skipsIgnored = options.has("no-index")
        ? options.has("exclude-standard")
        : !options.has("no-exclude-standard");
      return !(skipsIgnored && isIgnored(path, call));
    },
  })(new Call("grep", args, call.state, { ...call.frame, stdin: undefined }, call.shell, call.invocation));
};

export const SEARCHERS: ProgramTable = {
  "grep egrep fgrep ggrep zgrep": searcher({
    valued: "d D include exclude exclude-dir exclude-from label",
    isRecursive: (options) => options.has("r R recursive dereference-recursive") || options.value("d") === "recurse",
    visits: (path, names, options) =>
      !anyGlobMatches(options.values("exclude"), basename(path)) &&
      !names.slice(0, -1).some((name) => anyGlobMatches(options.values("exclude-dir"), name)) &&
      (!options.has("include") || anyGlobMatches(options.values("include"), basename(path))),
  }),
  "rg ag ack": searcher({
    valued: "g t T r M j E d glob iglob type type-not replace max-columns max-depth sort color",
    isRecursive: () => true,
    // These skip hidden and ignored files unless told otherwise, or a glob names them.
    visits(path, names, options, call) {
      const globs = options.values("g glob iglob");
      const wanted = globs.filter((glob) => glob[0] !== "!");
      const unwanted = globs.filter((glob) => glob[0] === "!").map((glob) => glob.slice(1).replace(/\/\**$/, ""));
      if (names.some((name) => anyGlobMatches(unwanted, name))) return false;
      if (names.length > Number(options.value("d max-depth") ?? Infinity)) return false;
      if (wanted.length > 0) return anyGlobMatches(wanted, basename(path));
      if (options.has("t type")) return false;
      const level = call.args.filter((arg) => /^-\w+$/.test(arg)).join("").split("u").length - 1;
      const seesAll = level > (call.name === "rg" ? 1 : 0) || call.name === "ack";
      if (names.some((name) => name[0] === ".") && !seesAll && !options.has(". hidden")) return false;
      return seesAll || options.has("u no-ignore no-ignore-vcs unrestricted") || !isIgnored(path, call);
    },
  }),
};
