// The declarations in HTML and its templates: style blocks, scripts, and the attributes of tags.
import { matchFrom } from "../comments/scan.ts";
import { classDeclarations } from "./classes.ts";
import { scriptDeclarations } from "./script.ts";
import { cssDeclarations } from "./stylesheet.ts";
import type { Declaration } from "./values.ts";

const OPENING = /<!--|\{\{!--|\{\{--|\{#\s|<%#|<([a-z][\w:.-]*)/gi;
const COMMENT_ENDS: Record<string, string> = { "<!--": "-->", "{{!--": "--}}", "{{--": "--}}", "<%#": "%>" };
/** One attribute, one stray character, or the end of the tag. A value left open takes the rest of the text. */
const IN_TAG = /([^\s"'=<>]+)(?:\s{0,20}=\s{0,20}("[^"]*"?|'[^']*'?|\{[^}]*\}?))?|=>|>|\S/g;
const BOUND_STYLE = /^(?::|v-bind:|x-bind:)style$|^\[ngStyle\]$/;

function attributeDeclarations(name: string, value: string, at: number): Declaration[] {
  if (name.toLowerCase() === "style") return cssDeclarations(value, at);
  if (name.startsWith("style:")) return [{ property: name.slice("style:".length), value, at }];
  const prefix = "const style = ";
  if (BOUND_STYLE.test(name)) return scriptDeclarations(prefix + value, "bound.ts", at - prefix.length);
  return /class/i.test(name) ? classDeclarations(value, at) : [];
}

export function markupDeclarations(text: string): Declaration[] {
  const found: Declaration[][] = [];
  for (let at = 0, opening; (opening = matchFrom(OPENING, text, at));) {
    at = opening.index + opening[0].length;
    const tag = opening[1]?.toLowerCase();
    if (tag === undefined) {
      const end = text.indexOf(COMMENT_ENDS[opening[0]] ?? "#}", at);
      at = end < 0 ? text.length : end;
      continue;
    }
    for (let part; (part = matchFrom(IN_TAG, text, at));) {
      const [whole, name, value] = part;
      at = part.index + whole.length;
      if (whole === ">") break;
      if (value && tag !== "svg") found.push(attributeDeclarations(name!, value.slice(1, -1), at - value.length + 1));
    }
    if (!["style", "script", "svg", "textarea"].includes(tag) || text[at - 2] === "/") continue;
    const end = matchFrom(new RegExp(`</${tag}`, "gi"), text, at)?.index ?? text.length;
    if (tag === "style") found.push(cssDeclarations(text.slice(at, end), at));
    if (tag === "script") found.push(scriptDeclarations(text.slice(at, end), "embedded.ts", at));
    at = end;
  }
  return found.flat();
}
