// Rust keeps tests in the file that they test.
import { endOfStatement, linesOf, textOf } from "./lines.ts";
import type { Edit } from "./types.ts";

interface Item {
  text: string;
  name?: string;
  isTest: boolean;
}

const FOR_TESTS = /^#\[(cfg\((all\()?test\b|(\w+::)?test\b)/m;

function itemsIn(path: string, source: string): Item[] {
  const lines = linesOf(path, source);
  const items: Item[] = [];
  for (let [start, at] = [0, 0]; at < lines.length;) {
    const { code, indent } = lines[at]!;
    const isAttribute = code.startsWith("#[") && !/[;{}]$/.test(code.trimEnd());
    at = indent < 0 ? at + 1 : endOfStatement(lines, at);
    if (at < lines.length && (isAttribute || (indent < 0 && start < at - 1))) continue;
    const item = lines.slice(start, at);
    const name = /\b(mod|fn) \w+/.exec(code)?.[0];
    items.push({ text: textOf(item, "raw"), name, isTest: FOR_TESTS.test(textOf(item, "code")) });
    start = at;
  }
  return items;
}

/** Undefined if the file's tests are as they were. */
export function rustTestSides(
  path: string,
  before: string,
  after: string,
): Pick<Edit, "before" | "after" | "earlier"> | undefined {
  const old = itemsIn(path, before).filter(({ isTest }) => isTest);
  const names = new Set(old.map(({ name }) => name).filter(Boolean));
  const { tests = [], rest = [] } = Object.groupBy(
    itemsIn(path, after),
    ({ name, isTest }) => isTest || names.has(name) ? "tests" : "rest",
  );
  const joined = (items: Item[]): string => items.map(({ text }) => text).join("\n").trim();
  if (joined(old) === joined(tests)) return undefined;
  return { before: joined(old), after: joined(tests), earlier: `${joined(rest)}\n\n${joined(old)}\n` };
}
