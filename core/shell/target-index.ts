import { ancestors } from "../lib/paths.ts";
import type { Target } from "./effects.ts";

/** Finds the items whose target is at or above a path, in time that does not grow with the number of others. */
export function indexByTarget<Item>(
  items: readonly Item[],
  targetOf: (item: Item) => Target,
): (path: string) => IteratorObject<Item> {
  const byPath = Map.groupBy(items, (item) => targetOf(item).path);
  return (path) => ancestors(path).flatMap((place) => byPath.get(place) ?? []);
}
