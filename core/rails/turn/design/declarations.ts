// The declarations of a file in any format that has them.
import { markupDeclarations } from "./markup.ts";
import { formatOf } from "./paths.ts";
import { scriptDeclarations } from "./script.ts";
import { cssDeclarations } from "./stylesheet.ts";
import type { Declaration } from "./values.ts";

/** Most scripts have none of these, and need no parsing. */
const SIGN_OF_STYLE = /style|css|keyframes|injectGlobal|\bsx\b|-\[|\[[a-z-]{1,30}:/i;

export function declarationsIn(path: string, text: string): Declaration[] {
  switch (formatOf(path)) {
    case "stylesheet":
      return cssDeclarations(text);
    case "markup":
      return markupDeclarations(text);
    case "script":
      return SIGN_OF_STYLE.test(text) ? scriptDeclarations(text, path) : [];
    default:
      return [];
  }
}
