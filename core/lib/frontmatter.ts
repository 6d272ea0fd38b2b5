// The frontmatter of a markdown rule file: `key: value` lines and flat lists. Not a YAML parser, because a value such
// as `*.md` or `command(a: b)` is a mistake in YAML and what people mean here.
import { splitLines } from "./text.ts";

export interface Item {
  text: string;
  line: number;
}

export interface Field {
  line: number;
  /** The last line of its value. */
  end: number;
  /** One for a scalar, and none for a key with nothing after it. */
  items: Item[];
  isList: boolean;
}

export interface Problem {
  line: number;
  /** The cause, then the fix. */
  message: string;
}

export interface Frontmatter {
  /** By key, as written. */
  fields: Map<string, Field>;
  /** Trimmed, with LF line ends. The whole text when there is no frontmatter. */
  body: string;
  /** Whether the text opens with a `---` line. A file without one has no fields and no problem. */
  found: boolean;
  /** The line that closes it, or zero. */
  end: number;
  problems: Problem[];
}

const CLOSING: Record<string, string> = { '"': '"', "'": "'", "“": "”", "‘": "’" };

function isFence(line: string): boolean {
  return /^-{3,}$/.test(line.trim());
}

/** The positions of the characters that are outside quotes and brackets. A quote opens only at the start of a word. */
function* bare(text: string): Generator<number> {
  let depth = 0;
  let quote: string | undefined;
  for (let at = 0; at < text.length; at++) {
    const char = text[at]!;
    if (quote) {
      if (char === "\\" && quote === '"' && /["\\]/.test(text[at + 1] ?? "")) at++;
      else if (char === quote) quote = undefined;
    } else if (CLOSING[char] && (at === 0 || /[\s,([]/.test(text[at - 1]!))) quote = CLOSING[char];
    else if ("([{".includes(char)) depth++;
    else if (")]}".includes(char)) depth = Math.max(0, depth - 1);
    else if (depth === 0) yield at;
  }
}

function withoutComment(text: string): string {
  for (const at of text.includes("#") ? bare(text) : []) {
    if (text[at] === "#" && (at === 0 || /\s/.test(text[at - 1]!))) return text.slice(0, at).trim();
  }
  return text.trim();
}

function unquoted(text: string): string {
  const closing = CLOSING[text[0] ?? ""];
  if (!closing || text.length < 2 || !text.endsWith(closing)) return text;
  const inner = text.slice(1, -1);
  if (closing === '"') return inner.replace(/\\(["\\])/g, "$1");
  return closing === "'" ? inner.replaceAll("''", "'") : inner;
}

/** Splits `a, "b, c", d(e, f)` into three values, without their quotes. */
export function splitList(text: string): string[] {
  // Every session's start reads the contract's lists, and few have anything to hide a comma in.
  if (!/["'“‘([{]/.test(text)) return text.split(",").map((part) => part.trim()).filter(Boolean);
  const commas = [...bare(text)].filter((at) => text[at] === ",");
  return [-1, ...commas].map((start, index) => unquoted(text.slice(start + 1, commas[index]).trim())).filter(Boolean);
}

function readField(value: string, line: number): Field {
  const isList = value.startsWith("[") && value.endsWith("]");
  const texts = isList ? splitList(value.slice(1, -1)) : [unquoted(value)].filter(Boolean);
  return { line, end: line, isList, items: texts.map((text) => ({ text, line })) };
}

/** `lines` begin at line number `first`. */
function readFields(lines: string[], first: number): Pick<Frontmatter, "fields" | "problems"> {
  const fields = new Map<string, Field>();
  const problems: Problem[] = [];
  /** The field that `- item` lines belong to. */
  let list: Field | undefined;
  for (let index = 0; index < lines.length; index++) {
    const line = first + index;
    const text = withoutComment(lines[index]!.trim());
    if (!text) continue;
    if (text.startsWith("-")) {
      const item = unquoted(text.slice(1).trim());
      if (!list) {
        problems.push({ line, message: "this list item belongs to no key. Put it under a key that has no value" });
      } else if (item) {
        list.isList = true;
        list.end = line;
        list.items.push({ text: item, line });
      }
      continue;
    }
    const colon = text.indexOf(":");
    const key = unquoted(text.slice(0, Math.max(colon, 0)).trim());
    if (!/^[\w.-]+$/.test(key)) {
      problems.push({ line, message: "this line is not `key: value` or `- item`. Start a comment with `#`" });
      continue;
    }
    const parts = [withoutComment(text.slice(colon + 1).trim())];
    if (parts[0]!.startsWith("[") && !parts[0]!.includes("]")) {
      // Formatters spread a long list over several lines.
      while (!parts.at(-1)!.endsWith("]") && index + 1 < lines.length) {
        index++;
        parts.push(withoutComment(lines[index]!.trim()));
      }
      const isClosed = parts.at(-1)!.endsWith("]");
      if (!isClosed) problems.push({ line, message: `the list of \`${key}\` is not closed. Add \`]\`` });
    }
    const value = parts.join(" ");
    const field = { ...readField(value, line), end: first + index };
    const earlier = fields.get(key);
    if (earlier) problems.push({ line, message: `\`${key}\` is also on line ${earlier.line}. Keep one of them` });
    else fields.set(key, field);
    list = value ? undefined : field;
  }
  return { fields, problems };
}

export function readFrontmatter(text: string): Frontmatter {
  const lines = splitLines(text);
  // `trim` also takes off a byte order mark.
  const open = lines.findIndex((line) => line.trim());
  if (!isFence(lines[open] ?? "")) {
    return { fields: new Map(), body: lines.join("\n").trim(), found: false, end: 0, problems: [] };
  }
  const close = lines.findIndex((line, index) => index > open && isFence(line));
  if (close < 0) {
    const message = "the frontmatter is not closed. Add a `---` line after its last field";
    return { fields: new Map(), body: "", found: true, end: 0, problems: [{ line: open + 1, message }] };
  }
  const body = lines.slice(close + 1).map((line) => line.trimEnd()).join("\n").trim();
  return { ...readFields(lines.slice(open + 1, close), open + 2), body, found: true, end: close + 1 };
}
