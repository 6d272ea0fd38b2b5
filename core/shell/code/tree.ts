// What Python and JavaScript share: running a Lezer parser within bounds, and what to do about syntax errors.
import type { parser as python } from "@lezer/python";
import type { Call } from "../call.ts";
import { LimitExceeded } from "../trace.ts";
import { evaluate } from "./evaluate.ts";
import { parseLoosely } from "./loose.ts";
import { group, leaf, MAX_NESTING, type Node, TOO_DEEP } from "./syntax.ts";
import type { Dialect } from "./tokens.ts";

export interface Tree {
  type: string;
  text: string;
  from: number;
  children: Tree[];
}

/** A parser's move costs far less than a step of the analysis. */
const STEPS_A_MOVE = 0.25;

/** Leaves out punctuation. */
export function operands({ children }: Tree): Tree[] {
  return children.filter(({ type }) => /^\w/.test(type));
}

/** The runs of trees between separators, which are given by type or by text. */
export function split(trees: readonly Tree[], separator: string): Tree[][] {
  const runs: Tree[][] = [[]];
  for (const tree of trees) {
    tree.type === separator || tree.text === separator ? runs.push([]) : runs.at(-1)!.push(tree);
  }
  return runs.filter((run) => run.length > 0);
}

/** A string literal with fields. `start` and `end` are the lengths of its quotes. */
export function template(
  { text, from, children }: Tree,
  [start, end]: [number, number],
  literal: (text: string) => string,
  field: (tree: Tree) => Node,
): Node {
  const parts: Node[] = [];
  for (const child of children.filter(({ type }) => type === "FormatReplacement" || type === "Interpolation")) {
    parts.push(leaf("text", literal(text.slice(start, child.from - from))), field(child));
    start = child.from - from + child.text.length;
  }
  return group("template", [...parts, leaf("text", literal(text.slice(start, -end)))]);
}

/** The whole lines that these statements touch, with neighbours joined. */
function linesOf(statements: Iterable<Tree>, code: string): string[] {
  const spans: [number, number][] = [];
  for (const { from, text } of statements) {
    const [last, to] = [spans.at(-1), from + text.length];
    if (last && to <= last[1]) continue;
    const [start, end] = [code.lastIndexOf("\n", from) + 1, code.indexOf("\n", to) + 1 || code.length];
    if (last && start <= last[1]) last[1] = end;
    else spans.push([start, end]);
  }
  return spans.map((span) => code.slice(...span));
}

export function runParsed(
  call: Call,
  code: string,
  dialect: Dialect,
  parser: typeof python,
  reduce: (tree: Tree) => Node,
): void {
  const parse = parser.startParse(code);
  let parsed;
  while (!(parsed = parse.advance())) call.trace.spend(STEPS_A_MOVE);
  const open: Tree[] = [{ type: "", text: "", from: 0, children: [] }];
  const broken = new Set<Tree>();
  parsed.iterate({
    enter({ name, type, from, to }) {
      if (name.endsWith("Comment")) return false;
      if (open.length > MAX_NESTING) throw new LimitExceeded(TOO_DEEP);
      const tree = { type: name, text: code.slice(from, to), from, children: [] };
      open.at(-1)!.children.push(tree);
      open.push(tree);
      if (type.isError) broken.add(open[2] ?? tree);
    },
    leave: () => void open.pop(),
  });
  // The interpreter may accept what the parser does not, and a tree mended round an error can lose a call.
  evaluate(
    call,
    group("block", [
      reduce(open[0]!.children[0]!),
      ...linesOf(broken, code).map((lines) => parseLoosely(lines, dialect)),
    ]),
  );
}
