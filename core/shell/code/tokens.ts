// Enough of any language to tell strings and comments from calls.
import { unescaped } from "./syntax.ts";

export type Dialect = "python" | "javascript" | "script";

export interface Token {
  kind: "string" | "name" | "symbol";
  text: string;
  /** Set for a string that has `{…}` or `${…}` fields. */
  template?: boolean;
  /** For an opening bracket, the index of its partner. */
  closes?: number;
}

/** Whether it is one of these keywords or symbols, and not a string that holds one. */
export function isWord(token: Token | undefined, ...words: string[]): boolean {
  return token !== undefined && token.kind !== "string" && words.includes(token.text);
}

function stringEnd(code: string, from: number, quote: string): number {
  // An apostrophe in a regular expression must not swallow the rest of the program.
  const oneLine = quote === '"' || quote === "'";
  let at = from;
  while (at < code.length && !code.startsWith(quote, at) && !(oneLine && code[at] === "\n")) {
    at += code[at] === "\\" ? 2 : 1;
  }
  return at;
}

export function tokenize(code: string, dialect: Dialect): Token[] {
  const tokens: Token[] = [];
  const open: Token[] = [];
  // The start of a string with its prefix, a name, or a symbol.
  const pattern = /([a-zA-Z]{0,2})("""|'''|["'`])|([\w$]+)|=>|[=!<>]=+|::|\S|\n[ \t]*/g;
  for (let match = pattern.exec(code); match; match = pattern.exec(code)) {
    const [text, prefix = "", quote, name] = match;
    const comment = dialect === "javascript"
      ? /^\/[/*]/.exec(code.slice(match.index, match.index + 2))?.[0]
      : text === "#"
      ? "#"
      : undefined;
    if (comment) {
      const end = code.indexOf(comment === "/*" ? "*/" : "\n", match.index);
      pattern.lastIndex = end < 0 ? code.length : end;
    } else if (quote) {
      const end = stringEnd(code, pattern.lastIndex, quote);
      const body = code.slice(pattern.lastIndex, end);
      tokens.push({
        kind: "string",
        text: /r/i.test(prefix) ? body : unescaped(body),
        template: /f/i.test(prefix) || quote === "`" || (dialect === "script" && quote === '"'),
      });
      pattern.lastIndex = end + quote.length;
    } else if (text[0] === "\n") {
      const continues = dialect === "python"
        ? open.length > 0
        : /^\.\w/.test(code.slice(pattern.lastIndex, pattern.lastIndex + 2));
      if (!continues) tokens.push({ kind: "symbol", text: "\n" });
    } else {
      const token: Token = { kind: name ? "name" : "symbol", text: text === "::" ? "." : text };
      if (!name && "([{".includes(text)) open.push(token);
      else if (!name && ")]}".includes(text) && open.length > 0) open.pop()!.closes = tokens.length;
      tokens.push(token);
    }
  }
  for (const token of open) token.closes = tokens.length;
  return tokens;
}
