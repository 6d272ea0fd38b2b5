// Reduces a source file to the lines that count towards a run.
import { isAuthoredPath, isGenerated } from "../authored.ts";
import { languageOf } from "../comments/languages.ts";
import { findComments } from "../comments/scan.ts";

export interface Line {
  number: number;
  /** Without comments or white space. */
  text: string;
  /** The data lines since the line before. They must match too, but add nothing to a run's length. */
  gap: string;
}

/** A migration has to restate what it replaces, and style sheets repeat by nature. */
const REPEATS_BY_NATURE = /(?:^|\/)(?:migrations?|migrate)\/|\.(?:css|scss|less)$/i;
const IMPORT =
  /^(?:import[\s({"']|from \S+ import |(?:pub )?use [\w\\:]|using [\w .=]+;|#\s?(?:include|import)\b|package |require(?:_relative|_once)?[ (]|export (?:type )?[*{]|\} from |(?:const|let|var|local) [^=]{1,200}= require\b|(?:\w+|\.) "[\w./-]+"$)/;
const STRUCTURE = /^[^\p{L}\p{N}]*(?:(?:end|else|fi|done|esac|then|do|try|finally|break|default)[^\p{L}\p{N}]*)?$/u;
/** A lone name, a `key: value` with no call or assignment, or a row of literals. */
const DATA =
  /^(?:(?:type |\.\.\.)?[\w$.]+(?: as \w+)?,?$|(?:readonly )?[\w$-]+\??:[^(=]*$|\w+=[\w."'-]+,$|[[{(]? ?(?:["']|-?\d)[^(]*$)/;

export function isSource(path: string): boolean {
  return languageOf(path) !== undefined && isAuthoredPath(path) && !REPEATS_BY_NATURE.test(path);
}

function withoutComments(path: string, text: string): string {
  let [code, at] = ["", 0];
  for (const { start, end } of findComments(text, languageOf(path)!.forms)) {
    code += text.slice(at, start) + text.slice(start, end).replace(/[^\n]+/g, "");
    at = end;
  }
  return code + text.slice(at);
}

export function significantLines(path: string, source: string): Line[] {
  if (isGenerated(source)) return [];
  const lines: Line[] = [];
  const hasDocstrings = /\.pyi?$/.test(path);
  let [number, gap, inDocstring] = [0, "", false];
  for (const written of withoutComments(path, source).split("\n")) {
    number++;
    const line = written.trim();
    const togglesDocstring = hasDocstrings && line.split('"""').length % 2 === 0;
    if (togglesDocstring) inDocstring = !inDocstring;
    if (STRUCTURE.test(line) || IMPORT.test(line)) continue;
    const text = line.replace(/\s+/g, "");
    if (inDocstring || togglesDocstring || DATA.test(line)) gap += text;
    else {
      lines.push({ number, text, gap });
      gap = "";
    }
  }
  return lines;
}
