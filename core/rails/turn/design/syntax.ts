// Syntax trees of JavaScript and TypeScript. Nothing is ever run.
import { parser } from "@lezer/javascript";

export type Tree = ReturnType<typeof parser.parse>;
export type Node = Tree["topNode"];

const PARSERS = { ts: parser.configure({ dialect: "ts" }), tsx: parser.configure({ dialect: "ts jsx" }) };

/** In a `.ts` file, `<T>` is a type and never an element. */
export function parseScript(text: string, path: string): Tree {
  return PARSERS[/\.[cm]?ts$/.test(path) ? "ts" : "tsx"].parse(text);
}

export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (!child.name.endsWith("Comment")) children.push(child);
  }
  return children;
}

export function keyOf(property: Node, text: string): string {
  const { from, to } = property.firstChild ?? property;
  return text.slice(from, Math.min(to, from + 200)).replace(/^["']|["']$/g, "");
}

/** `fontSize` is `font-size`. */
export function kebab(name: string): string {
  return name.replace(/(?<=[a-z\d])[A-Z]/g, "-$&").toLowerCase();
}
