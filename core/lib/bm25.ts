const K1 = 1.2;
const B = 0.75;

export interface Match {
  term: string;
  /** How many of the documents hold the term. */
  holders: number;
  weight: number;
}

/** For each document, the terms of the query that it holds. Its BM25 score is the sum of their weights. */
export function matchesIn(documents: readonly (readonly string[])[], query: ReadonlySet<string>): Match[][] {
  const holding = new Map<string, number>();
  const counted = documents.map((terms) => {
    const counts = new Map<string, number>();
    for (const term of terms) if (query.has(term)) counts.set(term, (counts.get(term) ?? 0) + 1);
    for (const term of counts.keys()) holding.set(term, (holding.get(term) ?? 0) + 1);
    return counts;
  });
  const average = documents.reduce((sum, { length }) => sum + length, 0) / documents.length;
  return counted.map((counts, index) =>
    [...counts].map(([term, count]) => {
      const holders = holding.get(term)!;
      const rarity = Math.log(1 + (documents.length - holders + 0.5) / (holders + 0.5));
      return {
        term,
        holders,
        weight: rarity * count * (K1 + 1) / (count + K1 * (1 - B + B * documents[index]!.length / average)),
      };
    })
  );
}

export function scoreOf(matches: readonly Match[]): number {
  return matches.reduce((sum, { weight }) => sum + weight, 0);
}
