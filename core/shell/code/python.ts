// Reduces Python's syntax tree to the forms in syntax.ts.
import { parser } from "@lezer/python";
import type { Call } from "../call.ts";
import { assignment, group, leaf, maybe, type Node, NONE, OPAQUE, pair, unescaped, wrap } from "./syntax.ts";
import { operands, runParsed, split, template, type Tree } from "./tree.ts";

/** One item between commas: `x`, `*x`, `key: x`, `name=x` or `x for y in z`. */
function item(run: Tree[]): Node {
  const [first, second] = run;
  if (run.some(({ type }) => type === "for")) return comprehension(run);
  if (first?.type === "*" || first?.type === "**") return wrap("spread", reduce(second));
  if (second?.text === ":=") return pair("assign", reduce(first), reduce(run[2]));
  if (second?.text === "=") return pair("entry", leaf("text", first!.text), reduce(run[2]));
  return second?.text === ":" ? pair("entry", reduce(first), reduce(run[2])) : reduce(first);
}

function items(trees: Tree[]): Node[] {
  return trees.some(({ type }) => type === "for") ? [comprehension(trees)] : split(trees, ",").map(item);
}

/** With commas it is a tuple. */
function expressions(trees: Tree[] = []): Node {
  return trees.some(({ type }) => type === ",") ? group("list", items(trees)) : item(trees);
}

/** `target in source`, and any conditions after it. */
function loop(trees: Tree[]): Node {
  const [header = [], ...conditions] = split(trees, "if");
  const [target, source] = split(header, "in");
  const binding = pair("assign", expressions(target), wrap("each", expressions(source)));
  return group("block", [binding, ...conditions.flat().map(reduce)]);
}

function comprehension(trees: Tree[]): Node {
  const [result = [], ...loops] = split(trees.filter(({ type }) => type !== "async"), "for");
  return group("block", [...loops.map(loop), group(result[1]?.text === ":" ? "record" : "list", [item(result)])]);
}

function parameter(run: Tree[]): Node {
  const name = reduce(run.find(({ type }) => type === "VariableName"));
  if (run[0]!.type === "**") return wrap("spread", group("record", [name]));
  if (run[0]!.type === "*") return wrap("spread", name);
  return run.at(-2)?.text === "=" ? pair("assign", name, reduce(run.at(-1))) : name;
}

function functionOf({ children }: Tree, body: Node): Node {
  const list = children.find(({ type }) => type === "ParamList")?.children ?? [];
  const parameters = split(list.filter(({ type }) => !"(/)".includes(type)), ",").map(parameter);
  return { kind: "function", parameters, body };
}

function imports({ children }: Tree): Node[] {
  const runs = split(children.filter(({ type }) => !"()".includes(type)), "import");
  const dotted = (trees: Tree[] = []): string => trees.map(({ text }) => text).join("");
  const from = runs.length > 1 && leaf("module", dotted(runs[0]!.slice(1)));
  return split(runs.at(-1) ?? [], ",").map((run) => {
    const [name, alias = name] = split(run, "as").map(dotted);
    const value = from ? pair("member", from, leaf("text", name ?? "")) : leaf("module", name ?? "");
    return pair("assign", leaf("name", alias ?? ""), value);
  });
}

function string(tree: Tree): Node {
  const [opening = "", prefix = "", quote = "'"] = /^(\w*)("""|'''|.)/.exec(tree.text) ?? [];
  const literal = (text: string): string => {
    const plain = tree.type === "String" ? text : text.replace(/([{}])\1/g, "$1");
    return /r/i.test(prefix) ? plain : unescaped(plain);
  };
  const field = (field: Tree): Node => {
    const [value = OPAQUE, ...rest] = operands(field).map(reduce);
    return group("block", [...rest, value]);
  };
  return template(tree, [opening.length, quote.length], literal, field);
}

/** A class is the record of what its body assigns. */
function fields(node: Node): Node[] {
  if (node.kind === "block") return node.parts.flatMap(fields);
  if (node.kind !== "assign" || node.left.kind !== "name") return [node];
  return [pair("entry", leaf("text", node.left.text), node.right)];
}

function reduce(tree?: Tree): Node {
  if (!tree) return OPAQUE;
  const { type, text, children } = tree;
  const [first, second, third] = children;
  const inside = children.slice(1, -1);
  const named = (value: Node): Node =>
    pair("assign", reduce(children.find(({ type }) => type === "VariableName")), value);
  switch (type) {
    case "VariableName":
    case "Number":
      return leaf("name", text);
    case "None":
      return NONE;
    case "String":
    case "FormatString":
      return string(tree);
    case "ContinuedString":
      return group("template", children.map(reduce));
    case "ArrayExpression":
    case "TupleExpression":
    case "SetExpression":
      return group("list", items(inside));
    case "DictionaryExpression":
      return group("record", items(inside));
    case "MemberExpression":
      return pair("member", reduce(first), second?.text === "." ? leaf("text", third?.text ?? "") : reduce(second));
    case "CallExpression":
      return { kind: "call", callee: reduce(first), args: items(second?.children.slice(1, -1) ?? []) };
    case "BinaryExpression":
      return { kind: "operator", sign: second?.text ?? "", left: reduce(first), right: reduce(children.at(-1)) };
    case "UnaryExpression":
    case "Slice":
      return group("block", [...children.map(reduce), OPAQUE]);
    case "ConditionalExpression":
      return group("block", [reduce(third), group("either", [reduce(first), reduce(children[4])])]);
    case "AssignStatement": {
      const sides = split(children.filter(({ type }) => type !== "TypeDef"), "=").map(expressions);
      return sides.reduceRight((value, target) => pair("assign", target, value), sides.pop() ?? OPAQUE);
    }
    case "NamedExpression":
      return pair("assign", reduce(first), reduce(third));
    case "UpdateStatement":
      return assignment(reduce(first), second?.text ?? "", expressions(children.slice(2)));
    case "ImportStatement":
      return group("block", imports(tree));
    case "ScopeStatement":
      return group("block", operands(tree).slice(1).map(({ text }) => leaf("global", text)));
    case "ReturnStatement":
      return wrap("return", second ? expressions(children.slice(1)) : NONE);
    case "YieldStatement":
      return wrap("return", group("list", items(children.slice(1))));
    case "IfStatement": {
      const bodies = children.filter(({ type }) => type === "Body").map(reduce);
      const tests = children.filter(({ type }) => type !== "Body").map(reduce);
      return group("block", [...tests, group("either", children.at(-2)?.type === "else" ? bodies : [...bodies, NONE])]);
    }
    case "TryStatement": {
      const isHandler = (at: number): boolean => !/^(try|finally)$/.test(children[at - 1]?.type ?? "try");
      return group(
        "block",
        children.map((child, at) => child.type === "Body" && isHandler(at) ? maybe(reduce(child)) : reduce(child)),
      );
    }
    case "MatchClause":
      return maybe(group("block", children.map(reduce)));
    case "ForStatement": {
      const body = children.findIndex(({ type }) => type === "Body");
      const header = children.slice(first?.type === "async" ? 2 : 1, body);
      return group("block", [loop(header), ...children.slice(body).map(reduce)]);
    }
    case "WithStatement":
      return group(
        "block",
        children.map((child, at) =>
          children[at + 1]?.type === "as" ? pair("assign", reduce(children[at + 2]), reduce(child)) : reduce(child)
        ),
      );
    case "LambdaExpression":
      return functionOf(tree, wrap("return", reduce(children.at(-1))));
    case "FunctionDefinition":
      return named(functionOf(tree, reduce(children.at(-1))));
    case "ClassDefinition": {
      const bases = items(children.find(({ type }) => type === "ArgList")?.children.slice(1, -1) ?? []);
      return named(group("record", [...bases.map((base) => wrap("spread", base)), ...fields(reduce(children.at(-1)))]));
    }
    default:
      return type.endsWith("ComprehensionExpression")
        ? comprehension(inside)
        : group("block", operands(tree).map(reduce));
  }
}

export function run(call: Call, code: string): void {
  runParsed(call, code, "python", parser, reduce);
}
