// Which values a turn added, as against those that it moved, reformatted or left on a line that it edited.
import { declarationsIn } from "./declarations.ts";
import { type Value, valuesOf } from "./values.ts";

export type Use = Value & { path: string; line: number; lineId: number };

/** `lineIds` gives equal lines one number, so that a long line is not compared once for each value on it. */
export function usesIn(path: string, text: string, lineIds: Map<string, number>): Use[] {
  const values = declarationsIn(path, text).flatMap(valuesOf).sort((a, b) => a.at - b.at);
  const lines = text.split("\n");
  let [line, end, lineId] = [0, 0, 0];
  return values.map((value) => {
    if (end <= value.at) {
      while (end <= value.at && line < lines.length) end += lines[line++]!.length + 1;
      const written = lines[line - 1]!.trim();
      lineId = lineIds.get(written) ?? lineIds.size;
      lineIds.set(written, lineId);
    }
    return { ...value, path, line, lineId };
  });
}

/** Cancels equal values one against one, the likeliest pairs first, so that what is left is on the new lines. */
export function addedUses(before: Use[], after: Use[], keyOf: (value: Value) => string): Use[] {
  const places = [
    ({ path, lineId }: Use) => `${path} ${lineId}`,
    ({ lineId }: Use) => lineId,
    ({ path }: Use) => path,
    () => "",
  ];
  let [gone, fresh] = [before, after];
  for (const placeOf of places) {
    const key = (use: Use): string => `${keyOf(use)} ${placeOf(use)}`;
    const pool = Map.groupBy(gone, key);
    fresh = fresh.filter((use) => !pool.get(key(use))?.pop());
    gone = [...pool.values()].flat();
  }
  return fresh;
}
