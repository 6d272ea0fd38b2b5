// Changes that only add tests, and so cannot make an earlier test pass. Any doubt means that the earlier checks run.
import { isTestFile } from "../changes.ts";
import { blocksIn } from "./blocks.ts";
import { endOfStatement, type Line, linesOf, namesIn, textOf, without } from "./lines.ts";
import { markerFinder } from "./markers.ts";
import type { Edit } from "./types.ts";

const IMPORT = /^\s*(import\b|from \S+ import\b|use \w|(const|let|var) [^=]{1,300}= require\()/;
const KEYWORDS = new Set("import from use const let var require type as super crate".split(" "));
const DIRECTIVE = /^\s*\/\/[/!]|go:build|\+build|@(jest|vitest)-environment/;
/** These reach beyond the file that holds them. */
const REACHES_OUT = [
  /\b(_?exit|Exit|exitCode|TestMain|func init|setattr|sys\.(modules|path)|pytest_plugins|__test__|globals\(\)|global \w)/,
  /\b(require\.cache|defineProperty|Object\.assign|prototype\.\w+ ?=|only\b)/,
  /\.start\(\)|\bsinon\.|^\s*[\w.]+ = func\(|^(before|after)(Each|All)?\(/m,
];
const MOCKS = /\b(vi|jest|mock)\.(mock|doMock|module|method|spyOn|stub\w+)\(/;

function splitImports(lines: readonly Line[]): { imports: string[]; rest: Line[] } {
  const [imports, rest]: [string[], Line[]] = [[], []];
  for (let at = 0; at < lines.length;) {
    const isImport = IMPORT.test(lines[at]!.code);
    const end = isImport ? endOfStatement(lines, at) : at + 1;
    if (isImport) imports.push(textOf(lines.slice(at, end), "text").trim());
    else if (lines[at]!.indent >= 0 || DIRECTIVE.test(lines[at]!.raw)) rest.push(lines[at]!);
    at = end;
  }
  return { imports, rest };
}

function reachesOut(added: readonly Line[], imports: readonly string[]): boolean {
  const shared = new Set([...imports.flatMap(namesIn), "global", "globalThis"]);
  const code = textOf(added, "code");
  return REACHES_OUT.some((pattern) => pattern.test(code)) ||
    added.some((line) => shared.has(/^\s*(\w+)[.[][^=(]{1,200}=(?!=)/.exec(line.code)?.[1] ?? ""));
}

/** No name that the earlier code uses can now mean something else. */
function onlyWidens(before: readonly string[], after: readonly string[], used: ReadonlySet<string>): boolean {
  const [old, now] = [without(before, after), without(after, before)];
  const [oldNames, newNames] = [old.flatMap(namesIn), now.flatMap(namesIn)];
  const aliases = (statements: string[]): string[] => statements.join("\n").match(/\b\w+(?: as |: )\w+/g) ?? [];
  return without(oldNames, newNames).length === 0 && without(aliases(old), aliases(now)).length === 0 &&
    without(newNames, oldNames).every((name) => KEYWORDS.has(name) || !used.has(name)) &&
    !now.some((statement) => /^import ["']|import \*$/.test(statement));
}

export function onlyAddsTests({ path, role, status, before, after }: Edit): boolean {
  if (role === "data") return status === "added" && !/mocks|\.snap|\.ambr|__init__/.test(path);
  // An empty text may be one that could not be read.
  if (role !== "test" || status === "deleted" || (status === "modified" && after === "")) return false;
  const lines = linesOf(path, after);
  if (status === "added" || (before === "" && path.endsWith(".rs"))) {
    // A helper may take the place of a module that earlier tests import.
    return (isTestFile(path) || !path.endsWith(".py")) && !/(^|\/)(index|setup)\./.test(path) &&
      !reachesOut(lines, splitImports(lines).imports);
  }
  const oldLines = linesOf(path, before);
  const known = new Set(blocksIn(path, oldLines).map(({ key }) => key));
  const added = new Set(blocksIn(path, lines).filter(({ key }) => !known.has(key)).flatMap((block) => block.lines));
  const [old, now] = [splitImports(oldLines), splitImports(lines.filter((line) => !added.has(line)))];
  const addedText = textOf([...added], "raw");
  return textOf(old.rest, "raw") === textOf(now.rest, "raw") &&
    onlyWidens(old.imports, now.imports, new Set(namesIn(textOf(old.rest, "code")))) &&
    !reachesOut([...added], now.imports) && !MOCKS.test(addedText) && !markerFinder(path)?.(addedText).length;
}
