// The declarations of CSS, SCSS and Less.
import { languageOf } from "../comments/languages.ts";
import { findComments, type Span } from "../comments/scan.ts";
import { classDeclarations } from "./classes.ts";
import type { Declaration } from "./values.ts";

/** Strings, addresses and interpolations. One left open ends with its line, so that no text is read twice. */
const OPAQUE = /"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|\burl\((?!\s{0,20}["'])[^)\n]*\)?|[#@]\{[^}\n]*\}?/gi;
const PROPERTY = /^\s*((?:--|[$@])?[\p{L}\d_*\\./-]{1,200})\s*:/u;
const TAILWIND_IMPORT = /^\s*@import\s+(?:url\()?["']tailwindcss(?:\/theme(?:\.css)?)?["']/;

/** Keeps every other character at its position. */
export function blanked(text: string, spans: readonly Span[], filler = " "): string {
  let from = 0;
  const parts = spans.map(({ start, end }) => {
    const part = text.slice(from, start) + filler.repeat(Math.min(end, text.length) - start);
    from = end;
    return part;
  });
  return parts.join("") + text.slice(from);
}

/** `start` is where the text begins in its file. Importing Tailwind's theme is given as the property `@import`. */
export function cssDeclarations(text: string, start = 0): Declaration[] {
  const code = blanked(text, findComments(text, languageOf("any.scss")!.forms));
  const plain = code.replace(OPAQUE, (found) => "_".repeat(found.length));
  const declarations: Declaration[] = [];
  const blocks: string[] = [];
  let from = 0;
  for (const { 0: end, index } of `${plain};`.matchAll(/[;{}]/g)) {
    const statement = plain.slice(from, index);
    const at = start + from;
    const named = PROPERTY.exec(statement);
    if (end === "{") blocks.push(statement.trim().slice(0, 200));
    else if (named) {
      const [{ length }, name] = [named[0], named[1]!];
      const property = /^(?:--|[$@])/.test(name) ? name : name.toLowerCase();
      declarations.push({ property, value: statement.slice(length), at: at + length, block: blocks.at(-1) });
    } else if (/^\s*@apply\s/.test(statement)) {
      for (const declaration of classDeclarations(statement, at)) declarations.push(declaration);
    } else if (TAILWIND_IMPORT.test(code.slice(from, index))) {
      declarations.push({ property: "@import", value: "tailwindcss", at });
    }
    if (end === "}") blocks.pop();
    from = index + 1;
  }
  return declarations;
}
