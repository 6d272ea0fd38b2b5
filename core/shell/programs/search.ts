// grep and its kin. A search of a whole directory is a read only of the files that would match.
import { matchesGlob } from "../../lib/glob.ts";
import { basename } from "../../lib/paths.ts";
import type { Call, Program, ProgramTable } from "../call.ts";
import { derivedFrom, FRESH, isKnown, leadingSelection } from "../marks.ts";
import type { Options } from "../options.ts";
import { contentMatcher, plainMatcher, type RegexSyntax } from "../regex.ts";

function syntaxOf({ name }: Call, options: Options): RegexSyntax {
  if (options.has("F fixed-strings") || name === "fgrep") return "fixed";
  return options.has("E P extended-regexp") || !/^[gz]?grep$/.test(name) ? "extended" : "basic";
}

/** Narrows a list of paths on stdin, where the patterns can be applied exactly. */
export function filterInput(call: Call, patterns: readonly string[], options: Options): string {
  const input = call.stdin ?? "";
  if (options.has("o c only-matching count")) return derivedFrom(input);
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
  /** Whether a walk reaches a file of this name. */
  visits(name: string, options: Options): boolean;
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
    const walks = isRecursive(options) && (operands.length > 0 || call.stdin === undefined);
    if (operands.length === 0 && !walks) {
      if (concealed) call.concealInput();
      return filterInput(call, patterns, options);
    }
    const anyLine = patterns.length === 0 || options.has("v L invert-match files-without-match");
    const isFixed = syntaxOf(call, options) === "fixed";
    const regexes = isFixed ? patterns.map((text) => text.replace(/[^\w\s]/g, "\\$&")) : patterns;
    const matches = anyLine ? undefined : contentMatcher(regexes, options.has("i S ignore-case smart-case"));
    const recursive = walks ? (path: string): boolean => visits(basename(path), options) : undefined;
    const roots = operands.length > 0 ? operands : ["."];
    const content = roots.map((root) => call.read(root, { recursive, matches, concealed })).join("");
    if (!listsFiles) return derivedFrom(content);
    return roots.map((root) => {
      const select = (path: string): boolean => {
        const text = recursive?.(path) === false ? undefined : call.world.files.head(path);
        return text !== undefined && (matches?.(text) ?? true);
      };
      return `${call.trace.select({ ...call.locate(root), select })}\n`;
    }).join("");
  };
}

function matchesAny(globs: readonly string[], name: string): boolean {
  return globs.some((glob) => matchesGlob(basename(glob), name));
}

export const SEARCHERS: ProgramTable = {
  "grep egrep fgrep ggrep zgrep": searcher({
    valued: "d D include exclude exclude-dir exclude-from label",
    isRecursive: (options) => options.has("r R recursive"),
    visits: (name, options) =>
      !matchesAny(options.values("exclude"), name) &&
      (!options.has("include") || matchesAny(options.values("include"), name)),
  }),
  "rg ag ack": searcher({
    valued: "g t T r M j E d glob iglob type type-not replace max-columns max-depth sort color",
    isRecursive: () => true,
    // Dotenv files are both hidden and ignored, and these programs skip either unless told otherwise.
    visits(name, options) {
      const globs = options.values("g glob iglob");
      const wanted = globs.filter((glob) => glob[0] !== "!");
      if (matchesAny(globs.filter((glob) => glob[0] === "!").map((glob) => glob.slice(1)), name)) return false;
      if (wanted.length > 0) return matchesAny(wanted, name);
      return !options.has("t type") && (name[0] !== "." || options.has("u no-ignore no-ignore-vcs unrestricted"));
    },
  }),
};
