// The few forms that every language's code is reduced to before it is evaluated.

export type Node =
  | { kind: "text" | "name" | "module"; text: string }
  /** Until its function ends, assigning to this name changes the outer one. */
  | { kind: "global"; text: string }
  /** A block's value is that of its last part. Of `either`, any one part may run. */
  | { kind: "block" | "either" | "template" | "list" | "record"; parts: Node[] }
  /** `each` is any one item of the value. */
  | { kind: "spread" | "each" | "return"; value: Node }
  /** An `entry` is a keyword argument or a field of a record. */
  | { kind: "assign" | "entry" | "member"; left: Node; right: Node }
  | { kind: "operator"; sign: string; left: Node; right: Node }
  | { kind: "call"; callee: Node; args: Node[] }
  | FunctionNode;

export interface FunctionNode {
  kind: "function";
  parameters: Node[];
  body: Node;
}

export const MAX_NESTING = 400;
export const TOO_DEEP = "its inline code nests too deeply";

export const leaf = (kind: "text" | "name" | "module" | "global", text: string): Node => ({ kind, text });
export const group = (kind: "block" | "either" | "template" | "list" | "record", parts: Node[]): Node => ({
  kind,
  parts,
});
export const wrap = (kind: "spread" | "each" | "return", value: Node): Node => ({ kind, value });
export const pair = (kind: "assign" | "entry" | "member", left: Node, right: Node): Node => ({ kind, left, right });

/** `None` or `null`: no value at all, as opposed to one that we cannot know. */
export const NONE = group("either", []);
export const OPAQUE = group("block", []);

export const maybe = (node: Node): Node => group("either", [node, NONE]);

/** `sign` is that of `=`, `+=` and the like. */
export function assignment(left: Node, sign: string, right: Node): Node {
  return pair("assign", left, sign === "=" ? right : { kind: "operator", sign: sign.slice(0, -1), left, right });
}

export function unescaped(text: string): string {
  return text.replace(
    /\\(x[\da-f]{2}|u[\da-f]{4}|.)/gis,
    (_, escape: string) =>
      escape.length > 1
        ? String.fromCharCode(parseInt(escape.slice(1), 16))
        : { n: "\n", t: "\t", "\n": "" }[escape] ?? escape,
  );
}
