import { levenshteinDistance } from "@std/text/levenshtein-distance";

/** The candidate that is the fewest edits away, ignoring case. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const distance = (candidate: string): number =>
    levenshteinDistance(word.slice(0, 80).toLowerCase(), candidate.toLowerCase());
  return candidates.toSorted((a, b) => distance(a) - distance(b))[0];
}
