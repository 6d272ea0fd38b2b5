// Picks the calls, strings and assignments out of code that has no parser here: Ruby, Perl, PHP, or broken syntax.
import { LimitExceeded } from "../trace.ts";
import { group, leaf, MAX_NESTING, type Node, OPAQUE, pair, TOO_DEEP, wrap } from "./syntax.ts";
import { type Dialect, isWord, tokenize } from "./tokens.ts";

/** Ruby and Perl calls that are commonly written with no brackets. */
const BARE_CALLS = /^(rm_rf|rm_r|rm_f|rmtree|remove_tree|unlink|system)$/;

export function parseLoosely(code: string, dialect: Dialect, depth = 0): Node {
  const tokens = tokenize(code, dialect);
  let at = 0;
  const is = (...words: string[]): boolean => isWord(tokens[at], ...words);

  /** What stands side by side between two commas is all run, and has the value of the first. */
  function items(end: number): Node[] {
    const found: Node[] = [];
    for (let startsItem = true; at < end;) {
      if (tokens[at]!.kind === "symbol" && tokens[at]!.closes === undefined) {
        startsItem ||= is(",");
        at++;
        continue;
      }
      found.push(startsItem ? expression() : wrap("spread", group("block", [expression(), group("list", [])])));
      startsItem = false;
    }
    return found;
  }

  function bracketed(): Node[] {
    const end = tokens[at++]!.closes!;
    const found = items(end);
    at = end + 1;
    return found;
  }

  function expression(): Node {
    if (++depth > MAX_NESTING) throw new LimitExceeded(TOO_DEEP);
    let left = chain();
    while (is("+", "/", ".", "%")) left = { kind: "operator", sign: tokens[at++]!.text, left, right: chain() };
    if (left.kind === "name" && is("=", "in", "of")) {
      const isLoop = tokens[at++]!.text !== "=";
      left = pair("assign", left, isLoop ? wrap("each", expression()) : expression());
    }
    depth--;
    return left;
  }

  function primary(): Node {
    const token = tokens[at];
    if (token?.closes !== undefined) return group("list", bracketed());
    if (!token || token.kind === "symbol") return OPAQUE;
    at++;
    if (!token.template) return leaf(token.kind === "name" ? "name" : "text", token.text);
    const parts = token.text.replace(/\$ENV\{(\w+)\}/g, "{ENV.$1}").split(/[$#]?\{([^{}]{1,200})\}/);
    return group("template", parts.map((part, at) => at % 2 ? parseLoosely(part, dialect, depth) : leaf("text", part)));
  }

  function chain(): Node {
    for (let node = primary();;) {
      const [last, next] = [tokens[at - 1], tokens[at + 1]];
      if (next?.kind === "name" && (is(".") ? next.text[0] !== "$" : is("{") && last?.text === "$ENV")) {
        at += is(".") ? 2 : 3;
        node = pair("member", node, leaf("text", next.text));
      } else if (is("[")) node = pair("member", node, group("block", bracketed()));
      else if (is("(")) node = { kind: "call", callee: node, args: bracketed() };
      else if (last?.kind === "name" && BARE_CALLS.test(last.text) && tokens[at] && tokens[at]!.kind !== "symbol") {
        return { kind: "call", callee: node, args: [expression()] };
      } else return node;
    }
  }

  const found = items(tokens.length);
  return found.length === 1 ? found[0]! : group("list", found);
}
