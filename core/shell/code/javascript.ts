// Reduces the syntax tree of JavaScript or TypeScript to the forms in syntax.ts.
import { parser } from "@lezer/javascript";
import type { Call } from "../call.ts";
import { assignment, group, leaf, maybe, type Node, NONE, OPAQUE, pair, unescaped, wrap } from "./syntax.ts";
import { operands, runParsed, split, template, type Tree } from "./tree.ts";

const MODIFIER = /^(Type|Optional|Privacy|Decorator|Star|(readonly|static|async|get|set|const|let|var|using|await)$)/;

const significant = (trees: Tree[]): Tree[] => trees.filter(({ type }) => !MODIFIER.test(type) && type !== ";");

/** One item between commas: `x`, `...x` or `x = value`. */
function item([first, second, third]: Tree[]): Node {
  if (first?.type === "Spread") return wrap("spread", reduce(second));
  return second?.type === "Equals" ? pair("assign", reduce(first), reduce(third)) : reduce(first);
}

function items({ children }: Tree): Node[] {
  return split(significant(children).filter(({ type }) => !"()[]".includes(type)), ",").map(item);
}

function functionOf({ children }: Tree): Node {
  const [list, last] = [children.find(({ type }) => type === "ParamList"), children.at(-1)];
  const body = last?.type === "Block" ? reduce(last) : wrap("return", reduce(last));
  return { kind: "function", parameters: list ? items(list) : [], body };
}

/** A part of an object, of a class or of a pattern that takes an object apart. */
function property(tree: Tree): Node {
  const parts = significant(tree.children);
  const [first] = parts;
  if (!first || first.type === "Spread") return item(parts);
  const isComputed = first.type === "[";
  const key = isComputed ? reduce(parts[1]) : first.type === "String" ? reduce(first) : leaf("text", first.text);
  const rest = parts.slice(isComputed ? 3 : 1).filter(({ type }) => type !== ":");
  if (rest[0]?.type === "ParamList") return pair("entry", key, functionOf(tree));
  if (tree.type === "PropertyDeclaration") return pair("entry", key, reduce(rest[1]));
  const isShorthand = rest.length === 0 || rest[0]!.type === "Equals";
  return pair("entry", key, item(isShorthand ? [{ ...first, type: "VariableName" }, ...rest] : rest));
}

function imports({ children }: Tree): Node[] {
  const module = leaf("module", children.findLast(({ type }) => type === "String")?.text.slice(1, -1) ?? "");
  return children.flatMap((child) => {
    if (child.type === "VariableDefinition") return pair("assign", reduce(child), module);
    return split(child.type === "ImportGroup" ? child.children.slice(1, -1) : [], ",").map((run) =>
      pair("assign", reduce(run.at(-1)), pair("member", module, leaf("text", run[0]!.text)))
    );
  });
}

function reduce(tree?: Tree): Node {
  if (!tree) return OPAQUE;
  const { type, text, children } = tree;
  const parts = operands(tree);
  const [first, second, third] = parts;
  const child = (wanted: string): Tree | undefined => children.find(({ type }) => type === wanted);
  const named = (value: Node): Node => pair("assign", reduce(child("VariableDefinition")), value);
  switch (type) {
    case "VariableName":
    case "VariableDefinition":
    case "Number":
    case "this":
      return text === "undefined" ? NONE : leaf("name", text);
    case "null":
      return NONE;
    case "String":
    case "TemplateString":
      return template(tree, [1, 1], unescaped, ({ children }) => reduce(children[1]));
    case "ArrayExpression":
    case "ArrayPattern":
      return group("list", items(tree));
    case "ObjectExpression":
    case "ObjectPattern":
    case "ClassBody":
      return group("record", parts.map((part) => part.type === "StaticBlock" ? reduce(part) : property(part)));
    case "MemberExpression":
      return pair("member", reduce(first), child("[") ? reduce(second) : leaf("text", second?.text ?? ""));
    case "CallExpression":
    case "NewExpression": {
      const list = child("ArgList");
      return { kind: "call", callee: reduce(type === "NewExpression" ? second : first), args: list ? items(list) : [] };
    }
    case "TaggedTemplateExpression":
      return { kind: "call", callee: reduce(first), args: [reduce(second)] };
    case "DynamicImport":
      return { kind: "call", callee: leaf("name", "require"), args: [reduce(second)] };
    case "BinaryExpression":
      if (second?.type === "as" || second?.type === "satisfies") return reduce(first);
      return { kind: "operator", sign: second?.text ?? "", left: reduce(first), right: reduce(third) };
    case "InstantiationExpression":
    case "PostfixExpression":
      return second?.text === "++" || second?.text === "--" ? pair("assign", reduce(first), OPAQUE) : reduce(first);
    case "UnaryExpression":
      return group("block", [reduce(second), OPAQUE]);
    case "ConditionalExpression":
      return group("block", [reduce(first), group("either", [reduce(third), reduce(parts[4])])]);
    case "IfStatement":
      return group("block", [reduce(second), group("either", [reduce(third), reduce(parts[4])])]);
    case "CatchClause":
      return maybe(reduce(parts.at(-1)));
    case "SwitchBody":
      return group("block", split(parts, "BreakStatement").map((run) => maybe(group("block", run.map(reduce)))));
    case "AssignmentExpression":
      return group("block", [
        leaf("global", first?.type === "VariableName" ? first.text : ""),
        assignment(reduce(first), second?.text ?? "", reduce(third)),
      ]);
    case "VariableDeclaration":
      return group("block", items(tree).map((node) => node.kind === "name" ? pair("assign", node, NONE) : node));
    case "ImportDeclaration":
      return group("block", imports(tree));
    case "ReturnStatement":
      return wrap("return", second ? reduce(second) : NONE);
    case "ForOfSpec":
    case "ForInSpec": {
      const [target, , source] = significant(parts);
      const keys: Node = { kind: "call", callee: leaf("name", "Object.keys"), args: [reduce(source)] };
      return pair("assign", reduce(target), wrap("each", type === "ForInSpec" ? keys : keys.args[0]!));
    }
    case "ArrowFunction":
    case "FunctionExpression":
      return functionOf(tree);
    case "FunctionDeclaration":
      return named(functionOf(tree));
    case "ClassDeclaration": {
      const base = child("extends") && parts[parts.indexOf(child("extends")!) + 1];
      return named(group("record", [base, child("ClassBody")].map((part) => wrap("spread", reduce(part)))));
    }
    default: {
      // A function can be called above its declaration.
      const rank = ({ type }: Tree): number => type === "FunctionDeclaration" ? 0 : 1;
      return group("block", parts.sort((a, b) => rank(a) - rank(b)).map(reduce));
    }
  }
}

/** Node runs TypeScript too. */
const typescript = parser.configure({ dialect: "ts" });

export function run(call: Call, code: string): void {
  runParsed(call, code, "javascript", typescript, reduce);
}
