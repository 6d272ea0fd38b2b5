// Narrowing for JSON that someone else wrote.
import { attempt } from "./attempt.ts";

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function asObjects(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.map(asObject) : [];
}

/** An empty string counts as absent: hosts send one for a value they do not have. */
export function asText(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function asCount(value: unknown): number {
  return typeof value === "number" && value > 0 ? value : 0;
}

export function asTexts(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => asText(item) !== undefined) : [];
}

export function parseObject(text: string): JsonObject | undefined {
  const value: unknown = attempt(() => JSON.parse(text));
  return isObject(value) ? value : undefined;
}

/** Closes the strings and brackets of a JSON object that was cut off, giving up its last member if that is needed. */
export function salvageObject(text: string): JsonObject | undefined {
  const closers: string[] = [];
  let inString = false;
  let lastComma = { at: 0, open: 0 };
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (inString) {
      if (char === "\\") at++;
      else if (char === '"') inString = false;
    } else if (char === '"') inString = true;
    else if (char === "{" || char === "[") closers.push(char === "{" ? "}" : "]");
    else if (char === "}" || char === "]") {
      closers.pop();
      if (closers.length === 0) return parseObject(text.slice(0, at + 1));
      lastComma = { at: at + 1, open: closers.length };
    } else if (char === ",") lastComma = { at, open: closers.length };
  }
  const close = (open: number): string => closers.slice(0, open).reverse().join("");
  const whole = inString ? `${text.slice(0, -6)}${text.slice(-6).replace(/\\(u\w{0,3})?$/, "")}"` : text;
  return parseObject(whole + close(closers.length)) ?? parseObject(text.slice(0, lastComma.at) + close(lastComma.open));
}

/** A JSONC file that is empty, or holds only comments. */
export function holdsNothing(text: string): boolean {
  return text.split("\n").every((line) => /^(\/\/|$)/.test(line.trim()));
}
