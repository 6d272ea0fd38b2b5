// File names as git's `-z` lists carry them. A name need not be UTF-8, and must go back to git as it came.
import { decodeExactly } from "../lib/text.ts";

const RAW_BYTE = /[\udc80-\udcff]/u;

/** In a field that is not UTF-8, each high byte becomes a lone surrogate. */
export function splitFields(bytes: Uint8Array): string[] {
  const whole = decodeExactly(bytes);
  if (whole !== undefined) return whole.split("\0").slice(0, -1);
  const fields: string[] = [];
  for (let start = 0, end; (end = bytes.indexOf(0, start)) >= 0; start = end + 1) {
    const field = bytes.subarray(start, end);
    const escaped = (byte: number): string => String.fromCharCode(byte < 0x80 ? byte : 0xdc00 + byte);
    fields.push(decodeExactly(field) ?? Array.from(field, escaped).join(""));
  }
  return fields;
}

export function joinFields(fields: readonly string[]): Uint8Array {
  const encoder = new TextEncoder();
  const text = fields.map((field) => `${field}\0`).join("");
  if (text.isWellFormed()) return encoder.encode(text);
  return Uint8Array.from(
    [...text].flatMap((char) => RAW_BYTE.test(char) ? [char.charCodeAt(0) - 0xdc00] : [...encoder.encode(char)]),
  );
}

/** The folders that lead to a path, outermost first. */
export function foldersOf(path: string): string[] {
  const folders: string[] = [];
  for (let slash = path.indexOf("/"); slash >= 0; slash = path.indexOf("/", slash + 1)) {
    folders.push(path.slice(0, slash));
  }
  return folders;
}

export function isIgnoreFile(path: string): boolean {
  return path === ".gitignore" || path.endsWith("/.gitignore");
}
