// The ways in which a comment or a literal can end.
import { type Form, matchFrom, type Scan } from "./scan.ts";

type End = NonNullable<Form["end"]>;

const PAIRS: Record<string, string> = { "(": ")", "[": "]", "{": "}", "<": ">" };

export function lineEnd({ text }: Scan, from: number): number {
  const at = text.indexOf("\n", from);
  return at < 0 ? text.length : at;
}

export function until(closer: string | ((opened: RegExpExecArray) => string)): End {
  return ({ text }, from, opened) => {
    const wanted = typeof closer === "string" ? closer : closer(opened);
    const at = text.indexOf(wanted, from);
    return at < 0 ? text.length : at + wanted.length;
  };
}

export function textEnd({ text }: Scan): number {
  return text.length;
}

/** Ends with what opened it. `embeds` starts code inside it, such as `${`. */
export function quoted({ lines = false, raw = false, embeds = "" } = {}): End {
  return ({ text, code }, from, [quote]) => {
    for (let at = from; at < text.length;) {
      if (embeds && text.startsWith(embeds, at)) at = code(at + embeds.length, embeds.endsWith("(") ? ")" : "}");
      else if (text.startsWith(quote, at)) return at + quote.length;
      else if (text[at] === "\n" && !lines) return at;
      else at += text[at] !== "\\" || raw ? 1 : text[at + 1] === "\r" ? 3 : 2;
    }
    return text.length;
  };
}

export function nestedBlock({ text }: Scan, from: number): number {
  const marks = /\/\*|\*\//g;
  let at = from;
  for (let open = 1; open > 0; at = marks.lastIndex) {
    const mark = matchFrom(marks, text, at);
    if (!mark) return text.length;
    open += mark[0] === "/*" ? 1 : -1;
  }
  return at;
}

export function regexLiteral({ text }: Scan, from: number): number {
  let inClass = false;
  for (let at = from; at < text.length; at++) {
    const char = text[at];
    if (char === "\\") at++;
    else if (char === "\n" || (char === "/" && !inClass)) return at + 1;
    else if (char === "[" || char === "]") inClass = char === "[";
  }
  return text.length;
}

/** The opener's first group is the word that ends it. */
export function heredoc(scan: Scan, from: number, [, word]: RegExpExecArray): number {
  for (let at = lineEnd(scan, from); at < scan.text.length;) {
    const end = lineEnd(scan, at + 1);
    if (/^\s*([\w-]+)\s*(?:$|[;,)\]])/.exec(scan.text.slice(at + 1, end))?.[1] === word) return end;
    at = end;
  }
  return scan.text.length;
}

/** Ruby's `%w[...]` and its kin. */
export function delimited({ text }: Scan, from: number): number {
  const opener = text[from - 1]!;
  const closer = PAIRS[opener] ?? opener;
  for (let at = from, open = 1; at < text.length; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === closer && --open === 0) return at + 1;
    else if (text[at] === opener) open++;
  }
  return text.length;
}

/** C#'s `@"..."`, in which a quote is doubled. */
export function verbatim({ text }: Scan, from: number): number {
  let at = text.indexOf('"', from);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at < 0 ? text.length : at + 1;
}

/** A whole JSX element. Only what stands in braces is code. */
export function jsxElement(scan: Scan, from: number): number {
  const { text, code } = scan;
  let tag: "opening" | "closing" | undefined = "opening";
  let open = 0;
  let typeArguments = 0;
  for (let at = from; at < text.length;) {
    const char = text[at++]!;
    if (char === "{") at = code(at, "}");
    else if (!tag) tag = char !== "<" ? undefined : text[at] === "/" ? "closing" : "opening";
    else if (char === '"' || char === "'") at = text.indexOf(char, at) + 1 || text.length;
    else if (char === "/" && text[at] === "/") at = lineEnd(scan, at);
    else if (char === "/" && text[at] === "*") at = nestedBlock(scan, at + 1);
    else if (char === "<") typeArguments++;
    else if (char === ">" && typeArguments > 0) typeArguments--;
    else if (char === ">") {
      open += tag === "closing" ? -1 : text[at - 2] === "/" ? 0 : 1;
      if (open <= 0) return at;
      tag = undefined;
    }
  }
  return text.length;
}
