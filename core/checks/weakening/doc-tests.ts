// Python and Rust can run the examples in their documentation.
import type { Edit } from "./types.ts";

/** Each matches a doc comment, with the name of the item that it documents. */
const PYTHON = /"""(?<=\b(?:def|class) (?<name>\w{1,100})\b[^"]{0,400}""")[^]*?(?:"""|$)/g;
const RUST = /(?:^[ \t]*\/\/[/!].*\n)+(?=(?:[^/]{0,200}?\b(?:fn|struct|enum|trait|mod) (?<name>\w+))?)/gm;
const EXAMPLE = />>> |```/;

/** The file with its earlier examples. Undefined if none of them changed. */
export function docTestSides(
  path: string,
  before: string,
  after: string,
): Pick<Edit, "before" | "after" | "earlier"> | undefined {
  const pattern = path.endsWith(".py") && before.includes(">>> ") ? PYTHON : path.endsWith(".rs") ? RUST : undefined;
  if (!pattern) return undefined;
  const docsIn = (text: string) => Map.groupBy(text.matchAll(pattern), ({ groups }) => groups!.name);
  const old = docsIn(before);
  const examplesOf = (doc: string): string => doc.slice(Math.max(0, doc.search(EXAMPLE)));
  // Namesakes are paired in order, which holds only while there are as many.
  const changed = [...docsIn(after)].flatMap(([name, docs]) =>
    old.get(name)?.length !== docs.length ? [] : docs.map((now, at) => ({ now, was: old.get(name)![at]![0] }))
  ).filter(({ now, was }) => EXAMPLE.test(was) && examplesOf(was) !== examplesOf(now[0]));
  if (changed.length === 0) return undefined;
  const byStart = new Map(changed.map(({ now, was }) => [now.index, was]));
  return {
    before: changed.map(({ was }) => was).join("\n"),
    after: changed.map(({ now }) => now[0]).join("\n"),
    earlier: after.replace(pattern, (doc, _name, start) => byStart.get(start) ?? doc),
  };
}
