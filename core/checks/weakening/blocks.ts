// The tests and suites in a file.
import { endOfStatement, type Line, linesOf } from "./lines.ts";

export interface Block {
  path: string;
  name: string;
  /** Its name after those of its suites. */
  key: string;
  isSuite: boolean;
  /** With its decorators and attributes. */
  lines: Line[];
  suite?: Block;
}

const MAX_DEPTH = 12;
const HEAD_CHARS = 400;
const CALL = /^(?:await )?(?:Deno\.|t\.|RSpec\.)?[xf]?(it|test|specify|describe|context|suite)((?:\.\w+){0,4}) ?[("]/;
const NOT_A_TEST = /\.(before|after|use|extend|set|step|slow|configure|info)/;
const TITLE = /(["'`])((?:\\.|(?!\1).){1,200})\1/;
const COMPUTED_TITLE = /^[\w. ]{1,60}\( ?([\w.[\]()]{1,80}), /;
const NAMED =
  /^(?:(?:async )?def (test\w*)|func (?:\([^)]*\) )?((?:Test(?!Main\()|Example|Fuzz|test(?=\w*\(\)))\w*)\(|public function (test\w*))/;
const CLASS = /^class (\w*Test\w*)/;
const DECORATOR = /^(@|#\[|\[(Fact|Theory|Test|InlineData))/;
const TEST_ATTRIBUTE = /^(#\[(\w+::)?(rs)?test|@(Parameterized)?Test\b|\[(Fact|Theory|Test))/;
const FUNCTION = /(\w+)(?:<[^(]*>)?\(/;

function headAt(lines: readonly Line[], at: number, isMarked: boolean): Pick<Block, "name" | "isSuite"> | undefined {
  const code = lines[at]!.code.trimStart().slice(0, HEAD_CHARS);
  const named = NAMED.exec(code)?.slice(1).find(Boolean) ?? (isMarked ? FUNCTION.exec(code)?.[1] : undefined);
  if (named) return { name: named, isSuite: false };
  const suite = CLASS.exec(code)?.[1];
  if (suite) return { name: suite, isSuite: true };
  const [, word, modifiers] = CALL.exec(code) ?? [];
  if (!word || NOT_A_TEST.test(modifiers!)) return undefined;
  const hasArguments = /each|for|If/.test(modifiers!);
  const head = lines.slice(at, hasArguments ? endOfStatement(lines, at) : at + 2)
    .map(({ text }) => text.trim().slice(0, HEAD_CHARS)).join(" ");
  // The title of `test.each(rows)("title")` follows the rows.
  const titled = hasArguments ? head.slice(Math.max(0, head.search(/[)`]\( ?["'`]/) + 1)) : head;
  const computed = hasArguments ? undefined : COMPUTED_TITLE.exec(head)?.[1];
  const name = computed
    ? `\${${computed}}`
    : TITLE.exec(titled.slice(0, HEAD_CHARS))?.[2]?.replace(/\\(.)/g, "$1") ?? code.slice(0, 80);
  return { name, isSuite: /describe|context|suite/.test(word + modifiers) };
}

/** A test from its head on. */
export function withoutDecorators(lines: readonly Line[]): readonly Line[] {
  let at = 0;
  while (at < lines.length && (lines[at]!.indent < 0 || DECORATOR.test(lines[at]!.code.trim()))) {
    at = lines[at]!.indent < 0 ? at + 1 : endOfStatement(lines, at);
  }
  return at < lines.length ? lines.slice(at) : lines;
}

/** A test inside a test is part of it. */
export function blocksIn(path: string, lines: readonly Line[]): Block[] {
  const blocks: Block[] = [];
  const open: { block: Block; end: number }[] = [];
  let decorated: number | undefined;
  let isMarked = false;
  for (let at = 0; at < lines.length; at++) {
    if (lines[at]!.indent < 0) continue;
    const code = lines[at]!.code.trim();
    if (DECORATOR.test(code)) {
      decorated ??= at;
      isMarked ||= TEST_ATTRIBUTE.test(code);
      if (!/\bfn /.test(code)) {
        at = endOfStatement(lines, at) - 1;
        continue;
      }
    }
    while (open.length > 0 && open.at(-1)!.end <= at) open.pop();
    const head = open.length < MAX_DEPTH ? headAt(lines, at, isMarked) : undefined;
    const start = decorated ?? at;
    [decorated, isMarked] = [undefined, false];
    if (!head) continue;
    const [end, suite] = [endOfStatement(lines, at), open.at(-1)?.block];
    const key = suite ? `${suite.key} > ${head.name}` : head.name;
    const block = { ...head, path, key, suite, lines: lines.slice(start, end) };
    blocks.push(block);
    if (head.isSuite) open.push({ block, end });
    else at = end - 1;
  }
  return blocks;
}

export function testsIn(path: string, source: string): Block[] {
  return blocksIn(path, linesOf(path, source)).filter(({ isSuite }) => !isSuite);
}
