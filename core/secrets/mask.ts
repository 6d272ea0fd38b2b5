// Hides secrets in what a tool gives back, and leaves the rest exactly as it was.
import { secretsIn } from "./find.ts";
import { replaceSpans, type Span } from "./spans.ts";
import type { KnownSecret } from "./values.ts";

/** Below this, a value is hidden only where it stands alone, and only as it is. */
const SHORT = 12;

export interface Hidden {
  name: string;
  file?: string;
  isVariable: boolean;
}

export function maskOf(name: string): string {
  return `[tlc hid ${name.replace(/[^\w .-]/g, "_").slice(0, 60)}]`;
}

export function masksIn(text: string): string[] {
  return text.match(/\[tlc hid [\w .-]{1,60}\]/g) ?? [];
}

/** The part of its base 64 that does not depend on what surrounds it, for each place where it can start. */
function inBase64(value: string): string[] {
  const bytes = new TextEncoder().encode(value);
  return [0, 1, 2].map((skip) => bytes.subarray(skip, bytes.length - (bytes.length - skip) % 3).toBase64());
}

function spellingsOf(value: string): Set<string> {
  const escaped = [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value.toWellFormed())];
  return new Set(value.length < SHORT ? escaped : [...escaped, ...inBase64(value)]);
}

function* placesOf(text: string, value: string): Generator<Span> {
  for (const spelling of spellingsOf(value)) {
    for (let start = text.indexOf(spelling); start >= 0; start = text.indexOf(spelling, start + spelling.length)) {
      const end = start + spelling.length;
      const isInWord = /[a-z\d]/i.test(text[end] ?? "") ||
        /(?<![\\-])[a-z\d]$/i.test(text.slice(Math.max(0, start - 2), start));
      if (value.length >= SHORT || !isInWord) yield { start, end };
    }
  }
}

/** Without `formats`, only the known values are hidden. */
export function mask(
  text: string,
  known: readonly KnownSecret[],
  { formats = true } = {},
): { text: string; hidden: Hidden[] } {
  const spans: (Span & Hidden)[] = [
    ...known.flatMap(({ name, value, file }) =>
      [...placesOf(text, value)].map((span) => ({ ...span, name, file, isVariable: file === undefined }))
    ),
    ...(formats ? secretsIn(text) : []).map(({ name, start, end }) => ({ start, end, name, isVariable: false })),
  ];
  const hidden = new Map<string, Hidden>();
  const masked = replaceSpans(text, spans, ({ name, file, isVariable }) => {
    if (!hidden.has(name)) hidden.set(name, { name, ...file ? { file } : {}, isVariable });
    return maskOf(name);
  });
  return { text: masked, hidden: [...hidden.values()] };
}
