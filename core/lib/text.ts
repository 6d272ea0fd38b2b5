import { attempt } from "./attempt.ts";

// deno-lint-ignore no-control-regex
const UNPRINTABLE = /[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

const SHORT_BYTES = 8192;

/** One line in which terminal escapes and direction marks show as text. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (char) => {
    if (char === "\n") return "\\n";
    return char === "\t" ? " " : `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

export function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).toWellFormed()}…`;
}

/** "a, b, c and 4 more" */
export function listed(items: readonly string[], limit = 5, separator = ", "): string {
  const rest = items.length - limit;
  return items.slice(0, limit).join(separator) + (rest > 0 ? ` and ${rest} more` : "");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Any white space separates: text copied from a web page or a chat often holds a no-break space. */
export function wordsOf(text: string): string[] {
  return text.split(/\s/).filter(Boolean);
}

export function splitLines(text: string): string[] {
  return text.split(/\r\n|\r|\n/);
}

export function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

/** For sorting by code unit, which puts ISO times in order. `localeCompare` would load locale data. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** One word, as a POSIX shell would have to be given it. */
export function quoteWord(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Reads UTF-8 or UTF-16, and drops every leading byte-order mark: some hosts send two. */
export function decodeText(bytes: Uint8Array): string {
  // A hook's few short inputs do not repay starting the decoder.
  if (bytes.length <= SHORT_BYTES) {
    const plain = String.fromCharCode.apply(null, bytes as unknown as number[]);
    if (!/[\x80-\xff]/.test(plain)) return plain;
  }
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  const text = new TextDecoder(encoding).decode(bytes);
  return text[0] === "\uFEFF" ? text.replace(/^\uFEFF+/, "") : text;
}

/** Text that encodes back to the same bytes. Undefined if they are not UTF-8. */
export function decodeExactly(bytes: Uint8Array): string | undefined {
  return attempt(() => new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A short, stable name for a text. It is not collision-proof: use `sha256` where a match grants anything. */
export function shortHash(text: string): string {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let index = 0; index < text.length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x01000193);
    high = Math.imul(high ^ low ^ (high >>> 15), 0x85ebca6b);
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}

export async function sha256(content: string | Uint8Array): Promise<string> {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const digest = await crypto.subtle.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>);
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
