// The declarations in a script: style objects, CSS in template literals, and classes in strings.
import { classDeclarations } from "./classes.ts";
import { blanked, cssDeclarations } from "./stylesheet.ts";
import { childrenOf, kebab, keyOf, type Node, parseScript } from "./syntax.ts";
import type { Declaration } from "./values.ts";

/** In a `themed` object, such as `sx`, a number or a word names a step of the theme. In `art`, nothing is read. */
type Place = "code" | "style" | "themed" | "art";

const STYLE_FUNCTION =
  /^(?:styled\b|(?:css|keyframes|style|globalStyle|styleVariants|createGlobalStyle|injectGlobal|makeStyles|withStyles|createStyles|createUseStyles|StyleSheet\.create|stylex\.create)\s*[(`<])/;
const STYLE_NAME = /^(?:css|styles?)$|Styles?$|_STYLES?$/;
const MAX_DEPTH = 20;

export function scriptDeclarations(text: string, path: string, start = 0): Declaration[] {
  const found: Declaration[][] = [];
  const head = ({ from, to }: Node): string => text.slice(from, Math.min(to, from + 100));

  function placeOf(node: Node, outer: Place): Place {
    switch (outer === "art" ? undefined : node.name) {
      case "JSXElement":
        return /^<(?:motion\.)?svg\b/i.test(head(node)) ? "art" : "code";
      case "JSXAttribute":
      case "Property": {
        const name = keyOf(node, text);
        return name === "sx" ? "themed" : outer === "code" && STYLE_NAME.test(name) ? "style" : outer;
      }
      case "VariableDeclaration": {
        const [, name = "", type = ""] = /^\w+\s+([\w$]+)([^=]*)/.exec(head(node)) ?? [];
        return STYLE_NAME.test(name) || type.includes("CSSProperties") ? "style" : "code";
      }
      case "CallExpression":
      case "TaggedTemplateExpression":
        return STYLE_FUNCTION.test(head(node)) ? "style" : outer;
      default:
        return outer;
    }
  }

  /** Without its quotes. An interpolation becomes a word that means nothing. */
  function contentOf(node: Node, filler = "~"): string {
    const from = node.from + 1;
    const holes = node.getChildren("Interpolation").map((hole) => ({ start: hole.from - from, end: hole.to - from }));
    return blanked(text.slice(from, node.to - 1), holes, filler);
  }

  /** The literals that an expression may come to. */
  function literals(property: string, node: Node | null | undefined, place: Place, depth = 0): Declaration[] {
    if (!node || depth > MAX_DEPTH) return [];
    const at = start + node.from + 1;
    if (node.name === "Number" || (node.name === "UnaryExpression" && node.lastChild?.name === "Number")) {
      return place === "themed" && property !== "font-size" ? [] : [{ property, value: `${head(node)}px`, at: at - 1 }];
    }
    if (node.name === "String" || node.name === "TemplateString") {
      const value = contentOf(node);
      return place === "themed" && /^[a-z]+$/i.test(value) ? [] : [{ property, value, at }];
    }
    const parts = /^(?:Conditional|Parenthesized|Binary)Expression$/.test(node.name) ? childrenOf(node) : [];
    const isChoice = node.name !== "BinaryExpression" || parts[1]?.name === "LogicOp";
    const results = parts.slice(node.name === "ConditionalExpression" ? 1 : 0);
    return isChoice ? results.flatMap((part) => literals(property, part, place, depth + 1)) : [];
  }

  function read(node: Node, place: Place): Declaration[] {
    const at = start + node.from + 1;
    switch (node.name) {
      case "Property":
        return place === "code" ? [] : literals(kebab(keyOf(node, text)), childrenOf(node)[2], place);
      case "AssignmentExpression": {
        const property = /^[\w$.?!]+\.style\.(\w+)\s*=/.exec(head(node))?.[1];
        return property ? literals(kebab(property), node.lastChild, "style") : [];
      }
      case "String":
      case "JSXAttributeValue":
      case "TemplateString": {
        const isCss = place === "style" && node.name !== "String" && node.parent?.name !== "Property";
        return isCss ? cssDeclarations(templateCss(node), at) : classDeclarations(contentOf(node, " "), at);
      }
      default:
        return [];
    }
  }

  /** An interpolation that starts a line is a mixin, and must not hide the declaration that follows it. */
  function templateCss(node: Node): string {
    return contentOf(node).replace(/(?<=^|[\n;{])[ \t]*~+(?=[ \t]*\r?\n)/g, (mixin) => " ".repeat(mixin.length));
  }

  const places: Place[] = ["code"];
  let templates = 0;
  parseScript(text, path).iterate({
    enter({ node }) {
      // Each level of nested templates reads the text of those within it again.
      if (node.name === "TemplateString" && templates === MAX_DEPTH) return false;
      if (node.name === "TemplateString") templates++;
      const place = placeOf(node, places.at(-1)!);
      const declarations = place === "art" ? [] : read(node, place);
      if (declarations.length > 0) found.push(declarations);
      places.push(place);
    },
    leave({ name }) {
      if (name === "TemplateString") templates--;
      places.pop();
    },
  });
  return found.flat();
}
