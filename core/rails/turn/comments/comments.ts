// The comments of a file as a reader counts them: a run of line comments is one, and a directive is none.
import { exemptsWholeComment, isDirective } from "./directives.ts";
import type { Language } from "./languages.ts";
import { findComments, matchFrom } from "./scan.ts";

export interface Comment {
  line: number;
  /** Without markers, and with single spaces. */
  lines: string[];
  isDoc: boolean;
}

interface Run {
  line: number;
  lastLine: number;
  start: number;
  end: number;
  column: number;
  trailing: boolean;
  /** Unset for a block comment. */
  marker?: string;
}

const LINE_MARKER = /^(?:\/\/[/!]?|#|--(?!\[=*\[)-?)/;
const DOC_MARKER = /^(?:\/\*[*!](?!\*)|\/\/[/!](?!\/)|---(?!-))/;
const STATEMENT = /^\s*(?:if|for|while|return|throw|await|try|switch)\b/;
/** A shebang, an optimiser hint, or a compiler's annotation. */
const MACHINE_MARKER = /^(?:#!|\/\*[+#@]|#:)/;

function runsOf(text: string, { forms }: Language): Run[] {
  const runs: Run[] = [];
  let [line, lineStart, newline] = [1, 0, text.indexOf("\n")];
  const advance = (to: number): number => {
    for (; newline >= 0 && newline < to; newline = text.indexOf("\n", lineStart)) {
      [line, lineStart] = [line + 1, newline + 1];
    }
    return line;
  };
  for (const { start, end } of findComments(text, forms)) {
    const first = advance(start);
    const column = start - lineStart;
    const trailing = column > 200 || text.slice(lineStart, start).trim() !== "";
    const head = text.slice(start, Math.min(end, start + 30));
    if (MACHINE_MARKER.test(head)) continue;
    const marker = LINE_MARKER.exec(head)?.[0];
    const last = runs.at(-1);
    const continues = marker && !trailing && last?.marker === marker && last.lastLine === first - 1 &&
      (!last.trailing || last.column === column);
    if (continues) Object.assign(last, { end, lastLine: first });
    else runs.push({ line: first, lastLine: advance(end), start, end, column, trailing, marker });
  }
  return runs;
}

function bare(line: string): string {
  return line.trim().replace(/\*\/$|\]={0,20}\]$/, "").replace(
    /^(?:\/\/+!?|\/\*+!?|\*+|#+|--\[=*\[|--+|=begin|=end)/,
    "",
  )
    .replace(/\s+/g, " ").trim();
}

export function commentsIn(text: string, language: Language): Comment[] {
  return runsOf(text, language).flatMap(({ line, start, end, trailing }) => {
    const source = text.slice(start, end);
    const all = source.split("\n").map(bare);
    const below = matchFrom(/[ \t\r]{0,80}\n([^\r\n]{0,200})/y, text, end)?.[1] ?? "";
    if (all.some(exemptsWholeComment) || below === 'import "C"') return [];
    const isDoc = DOC_MARKER.test(source) ? !STATEMENT.test(below) : !trailing && !!language.documented?.test(below);
    // A directive's reason may wrap, so the rest of the comment goes with it.
    const directive = all.findIndex((text) => isDirective(text) && !(isDoc && text.startsWith("@")));
    const prose = directive < 0 ? all : all.slice(0, directive);
    const lines = prose.filter((text) => /[\p{L}\p{N}]/u.test(text));
    return lines.length === 0 ? [] : [{ line, lines, isDoc }];
  });
}
