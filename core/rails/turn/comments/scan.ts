// Finds the comments in a source text, given the forms that its language has.

export interface Span {
  start: number;
  end: number;
}

export interface Scan {
  text: string;
  /** Reads embedded code, and returns the position after the bracket that closes it. */
  code(from: number, closer: "}" | ")"): number;
}

/** A comment, or something that can hide a comment's marker. */
export interface Form {
  open: RegExp;
  /** Where it ends, if not with `open`. One left unclosed takes all it searched, so that no text is read twice. */
  end?(scan: Scan, from: number, opened: RegExpExecArray): number;
  comment?: boolean;
}

const MAX_DEPTH = 200;
const compiled = new WeakMap<readonly Form[], { any: RegExp; each: RegExp[] }>();

function compile(forms: readonly Form[]): { any: RegExp; each: RegExp[] } {
  if (!compiled.has(forms)) {
    const sources = forms.map(({ open }) => open.source);
    const each = sources.map((source) => new RegExp(source, "y"));
    compiled.set(forms, { any: new RegExp([...sources, "[{}()]"].join("|"), "g"), each });
  }
  return compiled.get(forms)!;
}

/** The next match of a global pattern, or the match at `from` of a sticky one. */
export function matchFrom(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

export function findComments(text: string, forms: readonly Form[]): Span[] {
  const { any, each } = compile(forms);
  const spans: Span[] = [];
  const scan: Scan = { text, code };
  let depth = 0;

  function skipForm(start: number): number | undefined {
    for (const [index, form] of forms.entries()) {
      const opened = matchFrom(each[index]!, text, start);
      if (!opened) continue;
      const from = start + opened[0].length;
      const end = form.end?.(scan, from, opened) ?? from;
      if (form.comment) spans.push({ start, end });
      return end;
    }
  }

  function code(from: number, closer?: "}" | ")"): number {
    if (depth >= MAX_DEPTH) return text.length;
    depth++;
    const opener = closer && (closer === "}" ? "{" : "(");
    let at = from;
    for (let open = 1; open > 0;) {
      const found = matchFrom(any, text, at);
      if (!found) {
        at = text.length;
        break;
      }
      const isBracket = found[0].length === 1 && "{}()".includes(found[0]);
      at = Math.max(found.index + 1, isBracket ? 0 : skipForm(found.index) ?? 0);
      if (found[0] === opener) open++;
      else if (found[0] === closer) open--;
    }
    depth--;
    return at;
  }

  code(0);
  return spans;
}
