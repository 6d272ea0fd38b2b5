export interface Span {
  start: number;
  end: number;
}

/** Spans that overlap are replaced as one, by what the earliest in the list gives. */
export function replaceSpans<Each extends Span>(
  text: string,
  spans: readonly Each[],
  by: (span: Each) => string,
): string {
  const merged: (Span & { rank: number })[] = [];
  for (const span of spans.map(({ start, end }, rank) => ({ start, end, rank })).sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (!last || span.start >= last.end) merged.push(span);
    else Object.assign(last, { end: Math.max(last.end, span.end), rank: Math.min(last.rank, span.rank) });
  }
  return merged.map(({ start, rank }, at) => text.slice(merged[at - 1]?.end ?? 0, start) + by(spans[rank]!)).join("") +
    text.slice(merged.at(-1)?.end ?? 0);
}
