// Remembers which phrases a text held, without keeping the text: it may hold secrets.
import { shortHash } from "../../../lib/text.ts";

const HASH_CHARS = 8;
/** About 100,000 words. Beyond that, the oldest are forgotten. */
const MAX_PHRASES = 200_000;

/** Quoting and punctuation differ between a page, its JSON and a shell, so only the words are compared. */
function wordsOf(text: string): string[] {
  return text.replace(/\\[nrt]/g, " ").match(/[\p{L}\p{N}_]+/gu) ?? [];
}

function phrasesOf(words: readonly string[], length: number): string[] {
  return words.slice(length - 1).map((_, index) =>
    shortHash(words.slice(index, index + length).join(" ")).slice(0, HASH_CHARS)
  );
}

function unpack(stored: string): string[] {
  return Array.from(
    { length: stored.length / HASH_CHARS },
    (_, index) => stored.slice(index * HASH_CHARS, (index + 1) * HASH_CHARS),
  );
}

export function withPhrases(stored: string, text: string): string {
  const words = wordsOf(text).slice(0, MAX_PHRASES / 2);
  return [...new Set([...unpack(stored), ...phrasesOf(words, 2), ...phrasesOf(words, 3)])].slice(-MAX_PHRASES).join("");
}

function includes(stored: string, hash: string): boolean {
  let at = stored.indexOf(hash);
  while (at >= 0 && at % HASH_CHARS !== 0) at = stored.indexOf(hash, at + 1);
  return at >= 0;
}

/** One word alone proves nothing. */
export function holdsText(stored: string, text: string): boolean {
  const words = wordsOf(text);
  return words.length > 1 && phrasesOf(words, Math.min(words.length, 3)).every((hash) => includes(stored, hash));
}
